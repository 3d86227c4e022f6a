"""A whole scene in one file: balls that bounce. Run it as `python docs/example/bounce.py bounce`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from diorama.cli.main import main
from diorama.compute.backend import Backend
from diorama.graphics.batches import Crowd, Prop
from diorama.graphics.camera import Camera
from diorama.graphics.canvas import Canvas
from diorama.graphics.light import Light
from diorama.graphics.model import build_model
from diorama.graphics.panels import Row, panel
from diorama.graphics.stage import Stage
from diorama.scenes.contract import Scene, Simulation, View
from diorama.scenes.input import Binding
from diorama.scenes.registry import SCENES
from diorama.settings import Count, Settings

KERNELS, MODELS = (Path(__file__).resolve().with_suffix(suffix) for suffix in (".cu", ".toml"))


class BounceSettings(Settings):
    balls: Count = Field(400, ge=1, le=100_000, description="how many balls")
    bounciness: float = Field(0.95, ge=0, le=1, description="the share of its speed that a ball keeps")


class BounceSimulation(Simulation):
    def __init__(self, settings: BounceSettings, backend: Backend) -> None:
        module = backend.load(KERNELS)
        self.backend, self.settings, self.steps = backend, settings, 0
        self.step_seconds = module.reals["STEP_SECONDS"]
        self.balls = backend.empty(settings.balls, module.structs["Ball"].dtype)
        self._drop, self._fall = module.kernel("drop"), module.kernel("fall")
        self.drop()

    def drop(self) -> None:
        self._drop(len(self.balls), self.settings.seed, self.balls)

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            self._fall(len(self.balls), self.settings.bounciness, self.balls)
        self.steps += steps

    def metrics(self) -> dict[str, Any]:
        return {"highest": float(self.balls.get()["position"][:, 1].max())}

    def state(self) -> Iterable[np.ndarray]:
        return [self.balls.get()]


class BounceView(View):
    def __init__(self, stage: Stage, simulation: BounceSimulation, camera: Camera) -> None:
        self._stage, self._simulation, self._camera = stage, simulation, camera
        self._show = stage.backend.load(KERNELS).kernel("show")
        self._floor = Prop(stage, build_model(MODELS, group="floor"))
        self._crowd = Crowd(stage, [build_model(MODELS, group="ball")], capacity=len(simulation.balls))

    def draw(self) -> None:
        stage, balls = self._stage, self._simulation.balls
        with stage.bridge.writing(self._crowd):
            self._show(len(balls), balls, stage.lens(self._camera), self._crowd.record)
        stage.begin(self._camera, Light())
        with stage.shadows(centre=(0, 1, 0), radius=6):
            self._crowd.cast_shadows()
        with stage.timed("floor and balls"):
            self._floor.draw()
            self._crowd.draw()

    def annotate(self, canvas: Canvas) -> None:
        panel(canvas, "top left", "Bounce", [Row("balls in view", f"{self._crowd.counts[0]:,}")])


class BounceScene(Scene):
    summary = "balls that bounce"
    settings_class = BounceSettings
    keys = (Binding("drop the balls again", {"enter": lambda scene: scene.simulation.drop()}, hint="drop"),)

    def __init__(self, settings: BounceSettings, backend: Backend) -> None:
        self._simulation = BounceSimulation(settings, backend)
        self.camera = Camera(target=np.array([0, 0.5, 0]), distance=12)

    @property
    def simulation(self) -> BounceSimulation:
        return self._simulation

    def create_view(self, stage: Stage) -> View:
        return BounceView(stage, self._simulation, self.camera)


if __name__ == "__main__":
    SCENES["bounce"] = "__main__:BounceScene"
    raise SystemExit(main())

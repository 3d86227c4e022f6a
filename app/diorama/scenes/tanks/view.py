"""Draws a battle. One kernel places every tank, tracer and puff of smoke, straight into GL's buffers."""

import moderngl
import numpy as np

from diorama.graphics.batches import STROKE, Bins, Crowd, Pen
from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import packed
from diorama.graphics.model import build_model
from diorama.graphics.shader import InstancedArray
from diorama.graphics.stage import Stage
from diorama.resources import ASSETS
from diorama.scenes.contract import View
from diorama.scenes.tanks import hud
from diorama.scenes.tanks.board import PAINTS
from diorama.scenes.tanks.labels import draw_flags, draw_numbers
from diorama.scenes.tanks.landscape import Landscape, evening, grain_texture
from diorama.scenes.tanks.scene import TanksScene

_SPRITES = ("SCORCH", "GLOW", "RING", "SMOKE", "FIRE")  # `SpriteBin` in moment.cuh
_MOST_MODELS = 30_000  # tanks never overlap, so no more than this can be large enough on the screen to need one
_MOST_COARSE_SHADOWS = 2500
_MOST_BEACONS = 150


class TanksView(View):
    def __init__(self, stage: Stage, scene: TanksScene) -> None:
        self._stage, self._scene = stage, scene
        backend, board, tanks = stage.backend, scene.board, scene.simulation.field.tanks
        self._module = module = backend.load("tanks/show.cu")
        self._take_stock, self._show = module.kernel("take_stock"), module.kernel("show_tanks", grain=2048)

        plots = np.zeros(tanks, module.structs["Plot"].dtype)
        plots["spot"], plots["size"] = board.spots, board.sizes
        plots["paint"] = np.resize([packed(paint) for paint in PAINTS], tanks)
        self._plots = backend.upload(plots)
        self._labels = backend.empty(module.constants["MOST_LABELS"], module.structs["Label"].dtype)
        self._counters = backend.zeros(module.constants["COUNTERS"], np.int32)

        model, levels = ASSETS / "tanks" / "tank.toml", range(module.constants["LEVELS"])
        near = min(tanks, _MOST_MODELS)
        self._meshes = Crowd(stage, [build_model(model, k, part) for part in ("hull", "turret") for k in levels], near)
        effects, sprite = min(64 * tanks, 2 * _MOST_MODELS), module.structs["Sprite"].dtype
        self._strokes = Bins(stage, [tanks, tanks, min(effects, 8192), effects, near, 2 * near], STROKE)
        self._sprites = Bins(stage, [near, effects, min(effects, 1024), effects, effects], sprite)

        self._pen, self._grain = Pen(stage), grain_texture(stage.gl)
        self._landscape = Landscape(stage, board, self._grain)
        kinds = {name: module.constants[name] for name in _SPRITES}
        shaders = [stage.shader("tanks/sprite.vert", "tanks/sprite.frag", KIND=k, **kinds) for k in kinds.values()]
        self._sprite_arrays = [(shader, InstancedArray(shader, shader.vertex_array(), sprite)) for shader in shaders]

    def _place_everything(self) -> None:
        stage, scene, battle = self._stage, self._scene, self._scene.simulation
        constants = self._module.constants
        survivors = battle.survivors(battle.steps)  # before the buffers are mapped: it may have to decide the game
        with stage.bridge.writing(self._meshes, self._strokes, self._sprites):
            moment = self._module.structs["Moment"](
                lens=stage.lens(scene.camera),
                round=battle.steps,
                progress=scene.progress,
                seconds=scene.seconds % 3600,
                detail=1.0 if stage.full_quality else 0.8,
                half_board=scene.board.half_size,
                tanks=battle.field.tanks,
                full_health=battle.field.health,
                followed=-1 if scene.followed is None else scene.followed,
                winner=-1 if battle.winner is None else battle.winner,
                beacons=survivors <= min(battle.field.tanks / 5, _MOST_BEACONS),
                outcome_colours=[packed(colour) for _, colour in hud.OUTCOMES],
                plots=self._plots,
                last_round=battle.game.last_round,
                health=battle.health,
                shots=battle.shots,
                struck=battle.struck,
                counters=self._counters,
                labels=self._labels,
                meshes=self._meshes.record,
                strokes=self._strokes.record,
                sprites=self._sprites.record,
            )
            self._counters.clear()
            self._take_stock(battle.field.tanks, moment)
            self._show(battle.field.tanks, moment)
            # Read now: later, this would wait for GL to finish the frame.
            counters = self._counters.get().tolist()
            self._shots_in_view, labels = counters[constants["SHOTS_IN_VIEW"]], counters[constants["LABELS"]]
            self._labelled = self._labels[: labels if labels <= len(self._labels) else 0].get()  # all, or none
            self._followed_shot = None if scene.followed is None else battle.shots[scene.followed :][:1].get()[0]
            battle.standings()

    def draw(self) -> None:
        stage, camera, bins = self._stage, self._scene.camera, self._module.constants
        self._place_everything()
        stage.begin(camera, evening(camera), background=False)
        centre = camera.target + camera.forward * (1, 0, 1) * 0.3 * camera.distance
        stage.gl.enable(moderngl.CULL_FACE)
        with stage.shadows(centre * (1, 0, 1), 0.8 * camera.distance + 3):
            self._meshes.cast_shadows(
                [k for k, count in enumerate(self._meshes.counts) if count < _MOST_COARSE_SHADOWS]
            )
            self._landscape.cast_shadows(camera)
        with stage.timed("tanks"):
            self._meshes.draw()
        with stage.timed("landscape"):
            self._landscape.draw(camera)
        stage.gl.disable(moderngl.CULL_FACE)
        with stage.timed("fire and smoke"), stage.blending():
            for kind, (shader, array) in enumerate(self._sprite_arrays):
                shader.set(grain=self._grain)
                array.render(*self._sprites.rows(kind), moderngl.TRIANGLE_STRIP, vertices=8)
        with stage.timed("tracers and bars"):
            for name in ("WRECK_DOTS", "DOTS", "TRACERS", "LIGHTS", "BAR_BACKS", "BARS"):
                self._pen.draw(self._strokes.rows(bins[name]), depth_test=name in ("TRACERS", "LIGHTS"))

    def annotate(self, canvas: Canvas) -> None:
        landed = self._module.reals["IMPACT"] <= self._scene.progress < 1
        draw_numbers(canvas, self._scene, self._labelled, landed)
        tracers = min(self._module.constants["MOST_TRACERS"] / max(self._shots_in_view, 1), 1.0)
        hud.draw_panels(canvas, self._scene, self._followed_shot, tracers)
        draw_flags(canvas, self._scene, self._followed_shot)

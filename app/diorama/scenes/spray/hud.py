"""The spray scene's panels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from diorama.graphics.canvas import Canvas
from diorama.graphics.colour import rgba
from diorama.graphics.panels import Row, bar, panel
from diorama.graphics.theme import ACCENT, DIM, Box
from diorama.scenes.spray.simulation import SpraySimulation
from diorama.scenes.spray.trial import Trial

if TYPE_CHECKING:
    from diorama.scenes.spray.scene import SprayScene

_BAR = 5.0  # points high


def _progress(canvas: Canvas, below: Box, share: float) -> None:
    bar(canvas, Box(below.x, below.bottom - _BAR, below.width, _BAR), share)


def draw_counts(canvas: Canvas, simulation: SpraySimulation) -> None:
    plan, counts = simulation.plan, simulation.counts
    rows = [Row(name, f"{getattr(counts, name):,}") for name in ("created", "hit", "missed", "airborne")]
    for name, stage in simulation.bench.engine.metrics().get("stages", {}).items():
        threads = f"{stage['threads']} thread" + "s" * (stage["threads"] > 1)
        rows.append(Row(name, f"{threads}, {stage['busy']:.0%} busy", colour=DIM))
    below = panel(canvas, "top left", plan.pattern.capitalize(), rows, extra=2 * _BAR + 2)
    _progress(canvas, below, 1 - simulation.left / plan.particles if counts.created else 0)


def draw_can(canvas: Canvas, scene: SprayScene) -> None:
    can, plan = scene.can, scene.plan
    own = plan.picture is None
    rows = [
        Row("colour", can.colour, swatch=[max(channel, 0.2) for channel in rgba(can.colour)]),
        Row("aim", f"{can.aim:+.0f}°" + f" ± {abs(can.sweep):.0f}°" * bool(can.sweep) if own else "automatic"),
        Row("speed", f"{can.speed:.2f} m/s" if own else "automatic"),
        Row("cone", f"{can.cone:.3g}°"),
        Row("height", f"{can.height:.2f} m"),
        Row("drag", f"{plan.air.drag:g} /m"),
        Row("wind", "{:g}, {:g} m/s".format(*plan.air.wind) if any(plan.air.wind) else "none"),
    ]
    if plan.stencil:
        rows.append(Row("stencil", "in use"))
    panel(canvas, "bottom left", f"Can {scene.selected + 1} of {len(plan.cans)}", rows)


def draw_trial(canvas: Canvas, trial: Trial) -> None:
    runs = [trial.figures.get(name) for name in ("cpu", "cuda")]

    def row(label: str, text: Any, **style: Any) -> Row:
        return Row(label, [text(run) if run else "–" for run in runs], **style)

    rows = [
        Row("", ["CPU", "GPU"], colour=DIM),
        row("time", lambda run: f"{run['seconds']:.3f} s", colour=ACCENT),
        *(row(name, lambda run, name=name: f"{run[name]:,}") for name in ("created", "hit", "missed")),
        row("billion steps/s", lambda run: f"{run['particle_steps'] / run['seconds'] / 1e9:,.1f}"),
    ]
    if runs[0] and runs[1] and not trial.running:
        rows.append(Row("speed", ["1×", f"{runs[0]['seconds'] / runs[1]['seconds']:.3g}×"], colour=ACCENT))
    below = panel(canvas, "bottom right", "Timed run, drawing off", rows, extra=(2 * _BAR + 2) * trial.running)
    if trial.running and trial.figures:
        _progress(canvas, below, list(trial.figures.values())[-1]["created"] / trial.plan.particles)

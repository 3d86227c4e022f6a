"""Draws everybody: the nearest as walking figures, then as sprites, and the rest as glowing dots."""

from functools import partial

import numpy as np

from diorama.compute.layout import Record
from diorama.graphics.batches import STROKE, Bins, Pen
from diorama.graphics.bridge import SharedBuffer
from diorama.graphics.colour import packed
from diorama.graphics.model import build_model
from diorama.graphics.splats import Splats
from diorama.graphics.theme import ACCENT
from diorama.scenes.city.simulation import CitySimulation
from diorama.scenes.city.view.model_city import ModelCity
from diorama.scenes.city.view.painter import Painter
from diorama.scenes.city.view.pieces import MODELS, PIECE, Pieces, figure
from diorama.scenes.city.view.roles import LINEAR_COLOURS, ROLES

# For fine figures, plain figures and sprites: how many points tall a person must look, and how many may be drawn.
_LEAST_POINTS = np.array([34.0, 13.0, 3.0])
_MOST_FULL, _MOST_LIGHT = np.array([600, 3500, 55_000]), np.array([200, 1000, 16_000])
_SAMPLES = 50_000  # people whose distances are tallied
_MOST_TRACERS, _MOST_NEAR_TREES = 3000, 4000
_MULTITUDE = 200_000
_MOST_SHADOWS = 2000  # at one level of detail; a greater throng hides the ground anyway
_DOT_ROOM = 85.0  # square points, shared as by √n among n people who are one map's width away
_DOT_SIZES = np.array([role.dot_size for role in ROLES])


class People:
    """`place` runs the kernels inside `Bridge.writing(*buffers())`. They also pick the trees that are models."""

    def __init__(self, painter: Painter, simulation: CitySimulation, model: ModelCity) -> None:
        self._stage, self._painter, self._simulation = painter.stage, painter, simulation
        stage, backend = self._stage, self._stage.backend
        module, watching = backend.load("city/view/people.cu"), backend.load("city/view/watching.cu")
        self._constants, self._height = module.constants, module.reals["BODY_HEIGHT"]
        self._tally_distances, self._show = module.kernel("tally_distances"), module.kernel("show_people")
        self._show_trees, self._trace_route = module.kernel("show_trees"), watching.kernel("trace_route")
        self._tally, self._trees = backend.empty(module.constants["RANGES"], np.int32), backend.upload(model.trees)
        self._choose_ranges = module.kernel("choose_ranges")
        self._ranges = backend.empty(len(_LEAST_POINTS), np.float32)
        self.budgets = _MOST_FULL if stage.full_quality else _MOST_LIGHT
        # The ranges come from a sample, so each bin has room to spare.
        self._pieces = Bins(stage, [*(2 * np.cumsum(self.budgets) + 2000).tolist(), _MOST_NEAR_TREES], PIECE)
        self._strokes = Bins(stage, [_MOST_TRACERS, watching.constants["ROUTE_DOTS"]], STROKE)
        self.dots = self._new_dots()
        self.trees_modelled_within = 75.0 if stage.full_quality else 45.0  # in radii of their crowns
        self._costumes = module.structs["Costumes"](
            tints=[packed(role.colour) for role in ROLES],
            colours=(),
            dot_sizes=(),
            largest_dots=np.minimum(4.0 * _DOT_SIZES, 6.0),
        )
        self._figures = [Pieces(painter, "piece", build=partial(figure, level)) for level in (0, 2)]
        self._sprites, self._shadows = Pieces(painter, "sprite"), Pieces(painter, "footing")
        self._near_trees = Pieces(painter, "piece", "near_tree", lambda: build_model(MODELS / "tree.toml"))
        self._pen = Pen(stage)

    def _new_dots(self) -> Splats:
        return Splats(self._stage, cell=0.66 if self._stage.full_quality else 1.0, blur=False)

    def buffers(self) -> list[SharedBuffer]:
        if not self.dots.fits:
            self.dots = self._new_dots()
        return [self._pieces, self._strokes, self.dots]

    @property
    def counts(self) -> list[int]:
        """How many fine figures, plain figures and sprites the last frame had."""
        return self._pieces.counts[:3]

    def _fit_ranges(self, lens: Record) -> None:
        """Choose how far out each level of detail is used: less far than usual where a crowd would overfill it."""
        count = self._simulation.count
        stride = count // _SAMPLES + 1
        usual = self._height * lens.values["focal_length"] / lens.values["scale"] / _LEAST_POINTS
        usual[:2] *= not self._painter.look.flat  # on a map, even the nearest are discs
        self._tally.clear()
        self._tally_distances(count // stride, self._simulation.people, stride, lens, self._tally)
        self._choose_ranges(len(usual), self._tally, np.cumsum(self.budgets) / stride, usual, self._ranges)

    def place(self, lens: Record) -> None:
        if self._painter.look.name == "heat":  # people would hide it just where it is hottest
            return
        self._fit_ranges(lens)
        census = self._simulation.history.counts[-1]  # recent enough, and on the host already
        simulation, bins = self._simulation, (self._pieces.record, self._strokes.record, self.dots.record)
        # The fewer there are of a kind, the larger their dots: one zombie must show among a million citizens.
        kinds = [getattr(census, role.kind) for role in ROLES]
        room = _DOT_ROOM * self._painter.look.dot_size * max(simulation.map.size)
        # A multitude is dimmed as well, or it would be one flat glare in which neither density nor danger shows.
        dimming = np.minimum(_MULTITUDE / np.add(kinds, 1), 1.0) ** 0.22
        costumes = self._costumes.replace(
            dot_sizes=_DOT_SIZES * room * dimming / np.sqrt(np.add(kinds, 1)), colours=LINEAR_COLOURS * dimming[:, None]
        )
        self._show(simulation.count, simulation.people, lens, costumes, self._ranges, simulation.steps % 2**30, *bins)
        if not self._painter.look.flat:
            self._show_trees(len(self._trees), self._trees, lens, self.trees_modelled_within, self._pieces.record)

    def trace_route(self, start: np.ndarray, target: int, spacing: float) -> None:
        """Dot the way from a place to one of the map's targets."""
        into = (self._strokes.record, self._constants["ROUTE"])
        self._trace_route(1, self._simulation.ground, start, target, spacing, packed(ACCENT), *into)

    def draw(self) -> None:
        rows, bins = self._pieces.rows, self._constants
        with self._stage.timed("near trees"):
            self._near_trees.draw(rows(bins["NEAR_TREES"]), is_tree=True)
        with self._stage.timed("people"):
            self._figures[0].draw(rows(bins["FINE_FIGURES"]))
            self._figures[1].draw(rows(bins["PLAIN_FIGURES"]))
            self._sprites.draw(rows(bins["SPRITES"]))

    def draw_over_ground(self) -> None:
        """The figures' shadows, the soldiers' fire and the route."""
        with self._stage.blending():
            for level in ("FINE_FIGURES", "PLAIN_FIGURES"):
                rows = self._pieces.rows(self._constants[level])
                if (spare := 1 - rows[2] / _MOST_SHADOWS) > 0:
                    self._shadows.draw(rows, darkness=min(1.5 * spare, 0.55))
        for name, depth_test in (("TRACERS", True), ("ROUTE", False)):
            if self._strokes.counts[self._constants[name]]:
                self._pen.draw(self._strokes.rows(self._constants[name]), depth_test)

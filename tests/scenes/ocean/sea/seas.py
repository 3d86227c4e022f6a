"""Ways to raise a sea in the tests, with no GL."""

from pathlib import Path

import numpy as np

from diorama.scenes.ocean.chart import Chart
from diorama.scenes.ocean.sea.waves import Waves


class Sea:
    """Open water in one sea state."""

    def __init__(self, backend, state, seed=1, level=0.0, eye=(0, 0, 0)):
        self.state, self.eye = state, eye
        self.waves = Waves(backend, seed, Chart(backend, island_share=0).record, level)
        self.texels = backend.empty(self.waves.texture_shape, np.float16)

    def at(self, seconds):
        """Each cascade's shifts along x, y and z, and its foam."""
        self.waves.update(self.state, seconds, self.eye, self.texels)
        return self.waves.shifts.get().astype(float)


def probe(backend, kernel, record, places):
    """What a kernel of probes.cu makes of each of `places` (n, 2)."""
    out = backend.empty(len(places), np.float32)
    module = backend.load(Path(__file__).with_name("probes.cu"))
    module.kernel(kernel)(len(out), record, backend.upload(places, np.float32), out)
    return out.get()

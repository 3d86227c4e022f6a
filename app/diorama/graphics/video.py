"""MP4 and GIF files, encoded by PyAV on a thread of their own. It needs no GL."""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import av.filter
import numpy as np
from PIL import Image, ImageOps

from diorama.errors import UserError
from diorama.files import is_stream, put_in_place, unused_path

_FRAMES_IN_FLIGHT = 4
# Whole fragments are written every second, so the file plays however the program ends.
_MP4_OPTIONS = {"movflags": "frag_keyframe+empty_moov+default_base_moof", "flush_packets": "1"}
_BT709 = 1


class Video:
    """Frames go to NAME.partial.EXT, which plays at any moment. `finish` gives it the name that was asked for."""

    def __init__(self, path: Path, size: tuple[int, int], rate: int) -> None:
        self.path, self.rate, self.frames, self._size = path, rate, 0, size
        beside = Path(os.path.realpath(path)).with_suffix(f".partial{path.suffix}")
        self._partial = path if is_stream(path) else unused_path(beside)
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="video")
        self._queue: deque[Future] = deque()
        self._is_gif, self._closed = path.suffix.lower() == ".gif", False
        with self._reporting():
            options = {"flush_packets": "1"} if self._is_gif else _MP4_OPTIONS
            self._file = av.open(f"file:{self._partial}", "w", "gif" if self._is_gif else "mp4", options=options)
            self._stream = self._gif_stream(size) if self._is_gif else self._mp4_stream(size)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (av.FFmpegError, OSError) as error:
            raise UserError(f"cannot write {self.path}: {error.strerror}") from error

    def _mp4_stream(self, size: tuple[int, int]) -> Any:
        stream: Any = self._file.add_stream("libx264", self.rate, {"preset": "veryfast", "crf": "18"})
        codec = stream.codec_context
        codec.width, codec.height = (side + side % 2 for side in size)  # colour is stored for pairs of pixels
        codec.pix_fmt, codec.gop_size, codec.thread_type = "yuv420p", self.rate, "FRAME"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        return stream

    def _gif_stream(self, size: tuple[int, int]) -> Any:
        """Each frame gets the 256 colours that suit it, so nothing is held back until the end."""
        stream: Any = self._file.add_stream("gif", self.rate)
        codec = stream.codec_context
        (codec.width, codec.height), codec.pix_fmt = size, "pal8"
        graph = self._palette = av.filter.Graph()
        time_base = Fraction(1, self.rate)
        source = graph.add_buffer(width=size[0], height=size[1], format=av.VideoFormat("rgb24"), time_base=time_base)
        split, choose = graph.add("split"), graph.add("palettegen", "stats_mode=single:reserve_transparent=0")
        apply = graph.add("paletteuse", "new=1:dither=bayer:bayer_scale=4")
        graph.link_nodes(source, split, apply, graph.add("buffersink"))
        split.link_to(choose, 1, 0)
        choose.link_to(apply, 0, 1)
        graph.configure()
        return stream

    def add(self, pixels: np.ndarray) -> None:
        """Append a frame from `read_picture`. One of another size is fitted in, with black bars."""
        self._queue.append(self._worker.submit(self._encode, pixels, self.frames))
        self.frames += 1
        if len(self._queue) > _FRAMES_IN_FLIGHT:
            self._queue.popleft().result()

    def _encode(self, pixels: np.ndarray, number: int) -> None:
        if pixels.shape[1::-1] != self._size:
            pixels = np.asarray(ImageOps.pad(Image.fromarray(pixels).convert("RGB"), self._size).convert("RGBA"))
        frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgba")
        codec, layout = self._stream.codec_context, "rgb24" if self._is_gif else "yuv420p"
        frame = frame.reformat(codec.width, codec.height, layout, dst_colorspace="ITU709")
        frame.pts, frame.time_base = number, Fraction(1, self.rate)
        with self._reporting():
            for ready in self._with_palettes(frame) if self._is_gif else [frame]:
                self._file.mux(self._stream.encode(ready))

    def _with_palettes(self, frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
        self._palette.vpush(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                yield self._palette.vpull()

    def _close(self) -> None:
        if self._closed:
            return
        self._worker.shutdown()
        self._closed = True
        with self._reporting(), self._file:
            for waiting in self._queue:
                waiting.result()
            for frame in [*(self._with_palettes(None) if self._is_gif else ()), None]:
                self._file.mux(self._stream.encode(frame))

    def finish(self) -> None:
        """Complete the file and put it in place."""
        self._close()
        with self._reporting():
            if self._kept():
                put_in_place(self._partial, self.path)

    def abandon(self) -> str:
        """Stop early. Returns words on where the frames so far are, which is never in place of an older file."""
        with suppress(UserError):
            self._close()
        if not self._kept():
            return ""
        kept = self._partial if os.path.lexists(self.path) else self._partial.replace(self.path)
        return f"what was recorded is in {kept}"

    def _kept(self) -> bool:
        """Whether there is a partial file with anything in it. An empty one is removed; a pipe is none."""
        if self._partial.is_file() and not (self.frames and self._partial.stat().st_size):
            self._partial.unlink()
        return self._partial.is_file()

"""Photographs, stencils and the saved sheet."""

import io
from contextlib import suppress

import numpy as np
import pytest
import skimage.data
import skimage.metrics
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from diorama.errors import UserError
from diorama.scenes.spray.pictures import lettering, read_picture, read_stencil
from tests.scenes.spray.runs import colours, finished, simulation_of
from tests.support import metrics, refusal

GREYS = np.kron(np.array([[0, 60, 120], [180, 240, 255]], np.uint8), np.ones((16, 16), np.uint8))


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def turned_on_its_side(kind):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown turned a quarter clockwise
    return encoded(Image.fromarray(np.rot90(GREYS)), kind, exif=exif)


def black_with_opacity(mode):
    return encoded(Image.fromarray(np.dstack([0 * GREYS, 255 - GREYS])).convert(mode))


CLEAR_CORNER = np.where(GREYS == 255, 7, GREYS).astype(np.uint8)
FORMS = {
    "grey": encoded(Image.fromarray(GREYS)),
    "16-bit grey": encoded(Image.fromarray(GREYS.astype(np.uint16) * 257)),
    "16-bit grey with a clear level": encoded(
        Image.fromarray(CLEAR_CORNER.astype(np.uint16) * 257), transparency=7 * 257
    ),
    "paletted": encoded(Image.fromarray(GREYS).convert("P")),
    "paletted with a clear entry": encoded(Image.fromarray(CLEAR_CORNER).convert("P"), transparency=7),
    "RGB with a clear colour": encoded(Image.fromarray(CLEAR_CORNER).convert("RGB"), transparency=(7, 7, 7)),
    "grey and opacity": black_with_opacity("LA"),
    "RGBA": black_with_opacity("RGBA"),
    "progressive JPEG": encoded(Image.fromarray(GREYS).convert("RGB"), "JPEG", progressive=True),
    "CMYK JPEG": encoded(Image.fromarray(GREYS).convert("CMYK"), "JPEG"),
    "JPEG turned by EXIF": turned_on_its_side("JPEG"),
    "PNG turned by EXIF": turned_on_its_side("PNG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_picture_reads_the_same(form, tmp_path):
    (tmp_path / "é picture.JPG").write_bytes(FORMS[form])
    assert np.abs(np.asarray(read_picture(tmp_path / "é picture.JPG"), int) - GREYS[..., None]).max() <= 2


@given(
    st.sampled_from(list(FORMS.values())),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255))),
    st.integers(0, 60),
)
def test_a_damaged_picture_is_read_or_refused(tmp_path, data, changes, cut):
    data = bytearray(data)
    for place, byte in changes:
        data[place % len(data)] = byte
    (tmp_path / "x.png").write_bytes(data[: len(data) - cut])
    with suppress(UserError):
        assert read_picture(tmp_path / "x.png").mode == "RGB"


@given(st.text(max_size=12))
def test_any_text_is_cut_or_refused(text):
    with suppress(UserError):
        assert min(lettering(text).size) > 0


def test_files_that_are_no_pictures_are_named(tmp_path):
    (tmp_path / "words.png").write_text("hello")
    (tmp_path / "half.jpg").write_bytes(FORMS["CMYK JPEG"][:-40])
    for name, reason in [("words.png", "not a PNG or JPEG"), ("half.jpg", "damaged"), ("absent.png", "cannot read")]:
        message = refusal("metrics", "spray", "--picture", tmp_path / name)
        assert name in message and reason in message


def test_the_cans_reproduce_a_photograph(backend, tmp_path):
    photograph = Image.fromarray(skimage.data.coffee()[:, 80:520])
    photograph.save(tmp_path / "photo.png")
    figures = metrics(
        "spray", "--backend", backend.name, "--picture", tmp_path / "photo.png", "--paper", tmp_path / "copy.bmp"
    )
    with Image.open(tmp_path / "copy.bmp") as copy:
        assert (copy.format, copy.size) == ("BMP", (1126, 1024))
        small = [np.asarray(each.resize((250, 227), Image.Resampling.LANCZOS)) for each in (photograph, copy)]
    assert figures["psnr"] == pytest.approx(skimage.metrics.peak_signal_noise_ratio(*small))
    assert figures["psnr"] > 30


def test_a_picture_comes_only_from_particles_that_land(backend):
    with simulation_of(backend, pattern="picture", particles=90_000, rate=10) as simulation:
        simulation.advance(190)
        assert (colours(simulation) == 65535).all()
        simulation.advance(100)
        assert 0 < (colours(simulation) != 65535).any(axis=1).sum() <= simulation.counts.hit


@pytest.mark.parametrize(("shape", "size"), [((1, 1), (1024, 1024)), ((3000, 3), (8192, 8)), ((1, 20000), (1, 8192))])
def test_the_sheet_takes_the_shape_of_any_picture(cpu, tmp_path, shape, size):
    Image.new("RGB", shape, "teal").save(tmp_path / "odd.png")
    simulation = finished(cpu, picture=tmp_path / "odd.png", particles=20_000)
    assert simulation.plan.size == size
    assert simulation.psnr() > 0


def test_paint_passes_only_the_dark_parts_of_a_stencil(backend, tmp_path):
    design = Image.new("L", (100, 100), "white")
    design.paste(0, (0, 0, 50, 50))
    design.save(tmp_path / "corner.png")
    simulation = finished(backend, stencil=tmp_path / "corner.png", particles=300_000)
    painted = np.argwhere((np.asarray(simulation.sheet.image(simulation.plan)) != 255).any(axis=2))
    assert painted.min(axis=0) == pytest.approx([71, 71], abs=2)
    assert painted.max(axis=0) == pytest.approx([511, 511], abs=2)
    assert 0.1 < simulation.counts.hit / 300_000 < 0.25


@pytest.mark.parametrize("colour", ["black", "orange", "white"])
def test_a_logo_on_a_clear_ground_is_cut_whatever_its_colour(tmp_path, colour):
    logo = Image.new("RGBA", (4, 1))
    logo.paste(colour, (1, 0, 3, 1))
    logo.save(tmp_path / "logo.png")
    assert np.asarray(read_stencil(tmp_path / "logo.png")).tolist() == [[255, 0, 0, 255]]


def test_a_stencil_with_nothing_to_cut_is_refused(tmp_path):
    Image.new("RGB", (9, 9), "pink").save(tmp_path / "pale.png")
    assert "nothing to cut" in refusal("metrics", "spray", "--stencil", tmp_path / "pale.png")


def test_a_saved_sheet_is_the_sheet_rounded_to_bytes(backend, tmp_path):
    simulation = finished(backend, particles=100_000, sheet=1001)
    for name in ("sheet.png", "SHEET.BMP"):
        simulation.sheet.save(simulation.plan, tmp_path / name)
        with Image.open(tmp_path / name) as saved:
            assert saved.format == name[-3:].upper()
            assert np.array_equal(np.asarray(saved).reshape(-1, 3), np.round(colours(simulation) / 257))


@pytest.mark.parametrize("option", ["--picture", "--stencil"])
def test_the_sheet_is_never_saved_over_its_source(tmp_path, option):
    (source := tmp_path / "mine.png").write_bytes(FORMS["grey"])
    assert "mine.png" in refusal("metrics", "spray", option, source, "--paper", source, "--particles", 9)
    assert source.read_bytes() == FORMS["grey"]

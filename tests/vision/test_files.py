"""Files as people save them."""

import io
import os
import random
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from companion.game import Refusal
from companion.vision import load_picture

FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF"]


@pytest.fixture
def image():
    """Each quarter has its own colour, so that any turn or swap of channels shows."""
    quarters = np.array([[(200, 30, 30), (30, 200, 30)], [(30, 30, 200), (255, 255, 255)]], np.uint8)
    return Image.fromarray(quarters).resize((96, 64), Image.Resampling.NEAREST)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "photo.jpg"


def assert_shows(file, image):
    picture = load_picture(file)
    expected = np.asarray(image.convert("RGB"))[..., ::-1]
    assert (picture.shape, picture.dtype, picture.flags.c_contiguous) == (expected.shape, np.uint8, True)
    assert np.abs(picture.astype(int) - expected).mean() < 6


def encoded(image, form, **options):
    image.save(buffer := io.BytesIO(), form, **options)
    return buffer.getvalue()


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("form", FORMATS)
def test_any_format_whatever_the_extension(form, image, file):
    image.save(file, form)
    assert_shows(file, image)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_rotation(form, orientation, image, file):
    image.save(file, form, exif=turned(orientation))
    assert_shows(file, ImageOps.exif_transpose(Image.open(io.BytesIO(encoded(image, "PNG", exif=turned(orientation))))))


@pytest.mark.parametrize("exif", [b"Exif\0\0rubbish", b"Exif\0\0II*\0\xff\xff\xff\x7f", turned(99).tobytes()])
def test_damaged_metadata_is_ignored(exif, image, file):
    image.save(file, "JPEG", exif=exif)
    assert_shows(file, image)


@pytest.mark.parametrize(
    ("form", "mode"),
    [
        *(("JPEG", mode) for mode in ("L", "CMYK")),
        *(("PNG", mode) for mode in ("1", "L", "LA", "P", "RGBA")),
        *(("TIFF", mode) for mode in ("CMYK", "RGBA", "YCbCr")),
        ("WEBP", "RGBA"),
        ("BMP", "RGBA"),
    ],
)
def test_colour_models(form, mode, image, file):
    # Pillow 11 and older read YCbCr only when it is compressed, as scanners save it.
    image.convert(mode).save(file, form, **({"compression": "tiff_lzw"} if mode == "YCbCr" else {}))
    assert_shows(file, image.convert(mode))


@pytest.mark.parametrize("extension", [".png", ".tiff"])
@pytest.mark.parametrize(("mode", "white"), [("RGB", 65535), ("L", 65535), ("L", 4095)])
def test_sixteen_bits(extension, mode, white, image, file):
    deep = (np.asarray(image.convert(mode)) * (white / 255)).astype(np.uint16)
    file.write_bytes(cv2.imencode(extension, deep[..., ::-1] if mode == "RGB" else deep)[1].tobytes())
    assert_shows(file, image.convert(mode))


def test_what_is_transparent_becomes_a_dark_table(file):
    Image.new("RGBA", (20, 20), (255, 255, 255, 0)).save(file, "PNG")
    assert load_picture(file).max() < 60


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_large_picture_is_halved(form, image, file):
    image.resize((5000, 600), Image.Resampling.NEAREST).save(file, form, exif=turned(6))
    assert_shows(file, image.resize((2500, 300), Image.Resampling.NEAREST).rotate(-90, expand=True))


def test_a_phone_photo_with_a_second_picture_inside(image, file):
    image.save(file, "MPO", save_all=True, append_images=[image.rotate(180)])
    assert_shows(file, image)


def test_heic(image, file):
    pillow_heif = pytest.importorskip("pillow_heif")
    pillow_heif.from_pillow(image).save(file, quality=90, exif=turned(6).tobytes())
    assert_shows(file, image.rotate(-90, expand=True))


def test_heic_names_the_missing_extra(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    file.write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))
    with pytest.raises(Refusal, match=r"garbage-companion\[heic\]"):
        load_picture(file)


@pytest.mark.parametrize("name", ["Zoë 小明 🃏.JPG", "no extension", "[b] 100%d {0}.png", "-x"])
def test_any_path(name, image, tmp_path):
    image.save(tmp_path / name, "PNG")
    assert_shows(str(tmp_path / name), image)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_cut_off_file_is_refused_quietly(form, share, file, capfd):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (80, 80, 3), np.uint8))
    whole = encoded(noise, form)
    file.write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(Refusal, match="cut off"):
        load_picture(file)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("form", "options"), [*((form, {}) for form in FORMATS), ("TIFF", {"compression": "tiff_lzw"})]
)
def test_a_damaged_file_is_read_or_refused_quietly(form, options, image, file, capfd):
    chance = random.Random(form)
    for _ in range(25):
        data = bytearray(encoded(image, form, **options))
        for _ in range(4):
            data[chance.randrange(len(data))] = chance.randrange(256)
        file.write_bytes(data)
        try:
            assert load_picture(file).shape[2] == 3
        except Refusal:
            continue
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("content", "problem"),
    [(b"", "is empty"), (b"hello", "not a picture"), (b"%PDF-1.7\n", "not a picture"), (b"%!PS\n", "not a picture")],
)
def test_what_is_no_picture(content, problem, file):
    file.write_bytes(content)
    with pytest.raises(Refusal, match=problem):
        load_picture(file)


@pytest.mark.parametrize("size", [(11_000, 10_001), (30_000, 30_000), (40_000, 2)])
def test_a_huge_picture_is_refused_by_its_header(size, image, file):
    """The pixels are those of a tiny picture, so decoding would give another message."""
    png = encoded(image, "PNG")
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    file.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    with pytest.raises(Refusal, match="limit is 110 megapixels"):
        load_picture(file)


@pytest.mark.parametrize(("name", "problem"), [(".", "is a folder"), ("gone.jpg", "no file"), ("a\0b", "no file")])
def test_what_is_no_file(name, problem, tmp_path):
    with pytest.raises(Refusal, match=problem):
        load_picture(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(file):
    os.mkfifo(file)
    with pytest.raises(Refusal, match="pipe or a device"):
        load_picture(file)

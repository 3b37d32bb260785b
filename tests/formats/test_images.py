"""Images of every depth, orientation and size give the picture that they show."""

import struct
import zlib
from pathlib import Path

import numpy
import pytest
from support import call, json_lines, limited, linux_only, need

import pencilsat

FLAG = (".......", ".####..", ".#.....", ".#.....", ".......")
INK = numpy.array([[x == "#" for x in row] for row in FLAG])


@pytest.fixture(autouse=True)
def pillow():
    need("PIL")
    from PIL import Image

    return Image


def picture_in(path, *size, **options):
    (rows,) = pencilsat.generate("nonogram", *size, picture=path, **options).expect.solutions
    return rows


def write_png(size, depth, colour_type, rows, transparent=()):
    """Pillow cannot write most of these."""
    chunks = {
        b"IHDR": struct.pack(">2I5B", *size, depth, colour_type, 0, 0, 0),
        b"tRNS": struct.pack(f">{len(transparent)}H", *transparent),
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)),
    }
    parts = [name + data for name, data in chunks.items() if data] + [b"IEND"]
    framed = (struct.pack(f">I{len(x)}sI", len(x) - 4, x, zlib.crc32(x)) for x in parts)
    Path("a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("name", "type"), [("a.tif", "u1"), ("a.tif", "u2"), ("a.png", "u1")])
def test_an_image_is_turned_upright(pillow, name, type, orientation):
    upright = numpy.where(INK, 0, 255).astype(type)
    turned = [upright, upright[:, ::-1], upright[::-1, ::-1], upright[::-1]]
    exif = pillow.Exif()
    exif[274] = orientation
    pillow.fromarray([*turned, *(x.T for x in turned)][orientation - 1]).save(name, exif=exif)
    assert picture_in(name) == FLAG


@pytest.mark.parametrize(
    ("depth", "ground", "ink"),
    [
        (16, [0], [9000]),
        (16, [300], [301]),
        (16, [0], [65535]),
        (4, [3], [5]),
        (2, [1], [2]),
        (16, [0x2040] * 3, [0x4000] * 3),
    ],
)
def test_a_pngs_transparent_value_is_white_at_every_depth(depth, ground, ink):
    def packed(row):
        bits = "".join(f"{value:0{depth}b}" for x in row for value in (ink if x else ground))
        return int(bits + "0" * (-len(bits) % 8), 2).to_bytes((len(bits) + 7) // 8)

    write_png((7, 5), depth, 0 if len(ink) == 1 else 2, map(packed, INK), ground)
    assert picture_in("a.png") == FLAG


@pytest.mark.parametrize(
    ("type", "ground", "ink"),
    [
        (">u2", 60000, 9000),
        ("<u2", 200, 10),
        ("<u2", 60100, 60000),
        ("i4", 1, 0),
        ("i4", 255, 0),
        ("i4", 2**31 - 1, 2**20),
        ("i4", 2**30 + 1, 2**30),
        ("i4", -5, -900),
        ("f4", 0.9, 0.1),
        ("f4", numpy.nan, 0),
    ],
)
def test_deep_greys_may_span_anything(pillow, type, ground, ink):
    pillow.fromarray(numpy.where(INK, ink, ground).astype(type)).save("a.tif")
    assert picture_in("a.tif") == FLAG


def test_unsigned_32_bits_do_not_wrap_round(pillow):
    pillow.fromarray(numpy.where(INK, 0, -1).astype("i4")).save("a.tif")
    signed, unsigned = (struct.pack("<2HIH", 339, 3, 1, format) for format in (2, 1))
    Path("a.tif").write_bytes(Path("a.tif").read_bytes().replace(signed, unsigned))
    assert picture_in("a.tif") == FLAG


def test_16_bit_greys_keep_their_shades_in_colour(pillow):
    pillow.fromarray(numpy.where(INK, 0x4040, 0xFFFF).astype("u2")).save("a.tif")
    assert [*pencilsat.generate("nonogram", picture="a.tif", colors=1).colors.values()] == [
        "#404040"
    ]


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
@pytest.mark.parametrize(
    ("ground", "ink"), [((255, 0, 0), (0, 130, 0)), ((0, 255, 0), (255, 82, 222))]
)
def test_equally_bright_colours_are_told_apart_with_a_warning(pillow, name, ground, ink):
    pixels = numpy.where(INK[..., None], ink, ground).astype("u1")
    pillow.fromarray(pixels.repeat(20, 0).repeat(20, 1)).save(name)
    done = call("generate", "nonogram", "--picture", name, "--size", "5x7")
    assert f"warning: {name}: its colours are about equally bright" in done.stderr
    assert json_lines(done.stdout)[0]["expect"]["solutions"] == [list(FLAG)]


def test_a_full_grid_comes_with_a_warning(pillow):
    pillow.new("L", (3, 2), 40).save("a.png")
    with pytest.warns(UserWarning, match="every cell is filled"):
        assert picture_in("a.png") == ("###", "###")


@pytest.mark.parametrize("size", [(9000, 9000), (12000, 9000), (60000, 60000), (1, 10**7)])
def test_a_huge_image_is_refused_before_it_is_decoded(size):
    write_png(size, 8, 0, [b""])
    done = call("generate", "nonogram", "--picture", "a.png", "--size", "5x7")
    cause = "a.png: the image is larger than the limit of 30,000,000 pixels"
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


@linux_only
@pytest.mark.parametrize(
    ("name", "mode", "size"),
    [
        ("a.jpg", "L", (8064, 6048)),
        pytest.param("a.jpg", "RGB", (12000, 9000), marks=pytest.mark.full),
        pytest.param("a.png", "RGB", (6300, 4750), marks=pytest.mark.full),
    ],
)
def test_a_phones_photo_takes_little_memory(pillow, name, mode, size):
    pillow.fromarray(~INK).convert(mode).resize(size, pillow.Resampling.NEAREST).save(name)
    done = limited("DATA", 400_000, "generate", "nonogram", "--picture", name, "--size", "5x7")
    assert json_lines(done.stdout)[0]["expect"]["solutions"] == [list(FLAG)], done.stderr
    assert "warning" not in done.stderr
    with pytest.raises(pencilsat.InputError, match=f"is {size[1]}x{size[0]}; scale it"):
        picture_in(name)

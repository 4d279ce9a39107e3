"""Photo files as pixels, upright and in RGB."""

import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from mvso_kg.base.errors import InputError, needs_extra, one_line
from mvso_kg.readers.tree import files_under

with needs_extra("vision"):
    from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
    from pillow_heif import register_heif_opener

MAX_BYTES = 256 * 2**20
MAX_PIXELS = 250_000_000
SIDE = 224
# Not every format that Pillow knows: it would hand EPS to Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "GIF", "BMP")

register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")  # of damaged metadata, which we do not read


class BadPhoto(InputError):
    """A file that a run reports and goes on without."""


def photo_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Every file under these paths. Its content, not its name, will tell whether it is a photo."""
    for path in (paths := list(paths)):
        if not path.exists():
            raise InputError("there is no such file or folder", path)
    for path in paths:
        yield from files_under(path) if path.is_dir() else [path]


def printable(path: Path) -> str:
    """A name that is not UTF-8 cannot go into a table as it is."""
    return str(path).encode(errors="replace").decode()


def read_photo(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise BadPhoto("there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise BadPhoto(f"larger than {MAX_BYTES // 2**20} MB, which is the limit")
        return path.read_bytes()
    except OSError as error:
        raise BadPhoto(f"cannot be read ({error.strerror})") from error


def opened(data: bytes) -> Image.Image:
    """Only its header is read."""
    too_large = f"more than {MAX_PIXELS // 10**6} megapixels, which is the limit"
    try:
        photo = Image.open(BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        raise BadPhoto("not a photo") from None
    except Image.DecompressionBombError:
        raise BadPhoto(too_large) from None
    except Exception as error:  # each format's parser fails in its own way
        raise BadPhoto(f"damaged ({one_line(error)})") from error
    if photo.width * photo.height > MAX_PIXELS:
        raise BadPhoto(too_large)
    return photo


def decoded(data: bytes, least: int) -> tuple[Image.Image, float]:
    """The photo, and how many times it was shrunk: a JPEG decodes at no more than `least` needs."""
    photo = opened(data)
    longest = max(photo.size)
    try:
        photo.draft("RGB", (least, least))
        ImageOps.exif_transpose(photo, in_place=True)
        if photo.mode.startswith("I;16"):
            photo = photo.convert("I").point(lambda value: value / 257).convert("L")
        if photo.has_transparency_data:
            white = Image.new("RGBA", photo.size, "white")
            photo = Image.alpha_composite(white, photo.convert("RGBA"))
        return photo.convert("RGB"), longest / max(photo.size)
    except Exception as error:
        raise BadPhoto(f"damaged or truncated ({one_line(error)})") from error


def square(data: bytes, side: int = SIDE) -> Image.Image:
    """Stretched, not cropped, as SigLIP was trained."""
    return decoded(data, 2 * side)[0].resize((side, side), Image.Resampling.BILINEAR)


def is_plain_jpeg(data: bytes) -> bool:
    """Whether a decoder that knows no rotation, CMYK or truncation will get it right."""
    photo = opened(data)
    is_upright = photo.getexif().get(ExifTags.Base.Orientation, 1) == 1
    is_small = photo.width * photo.height <= 4_000_000  # a batch of them must fit on the device
    return (
        (photo.format, photo.mode, data[-2:]) == ("JPEG", "RGB", b"\xff\xd9")
        and is_upright
        and is_small
    )

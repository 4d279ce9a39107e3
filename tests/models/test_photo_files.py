import io

import numpy as np
import pytest
import torch
from PIL import Image

from mvso_kg.models.text.cache import cache_folder
from mvso_kg.models.vision import device, photos
from mvso_kg.models.vision.batches import Skipped, encoded
from mvso_kg.models.vision.photos import BadPhoto, square

UPRIGHT = Image.new("RGB", (60, 40), "white")
UPRIGHT.paste("black", (0, 0, 30, 40))


def saved(image, format, **options):
    image.save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


def rotated():
    exif = Image.Exif()
    exif[274] = 6
    return saved(UPRIGHT.rotate(90, expand=True), "JPEG", exif=exif)


def transparent():
    image = Image.new("RGBA", UPRIGHT.size, (0, 0, 0, 0))
    image.paste("black", (0, 0, 30, 40))
    return saved(image, "PNG")


FORMS = {
    "rotated": rotated(),
    "alpha": transparent(),
    "16 bits": saved(Image.fromarray(np.asarray(UPRIGHT.convert("L"), np.uint16) * 250), "PNG"),
    **{mode: saved(UPRIGHT.convert(mode), "JPEG") for mode in ("RGB", "L", "CMYK")},
    **{format: saved(UPRIGHT, format) for format in ("WEBP", "HEIF", "GIF", "TIFF")},
}


class Brightness:
    """A model that counts its calls."""

    identity = ("brightness",)
    photos = 0

    def photo_vectors(self, pixels):
        self.photos += len(pixels)
        return pixels.float().mean(dim=(2, 3)).numpy()


@pytest.mark.parametrize("on_the_device", [False, True])
def test_every_form_gives_the_same_picture_on_both_decoding_paths(monkeypatch, on_the_device):
    monkeypatch.setattr(device, "decodes_on_device", lambda: on_the_device)
    prepared = [device.prepared(data) for data in FORMS.values()]
    assert sum(isinstance(photo, bytes) for photo in prepared) == on_the_device
    expected = device.pixels(saved(UPRIGHT, "PNG")).float()
    for name, pixels in zip(FORMS, device.on_device(prepared), strict=True):
        assert torch.mean(abs(pixels - expected)) < 8, name


def test_an_enormous_photo_is_refused_by_its_header(monkeypatch):
    monkeypatch.setattr(photos, "MAX_PIXELS", 1000)
    with pytest.raises(BadPhoto, match="megapixels"):
        square(FORMS["RGB"])


def test_bad_files_are_skipped_and_nothing_is_encoded_twice(tmp_path, monkeypatch):
    monkeypatch.setenv("MVSO_KG_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "photos").mkdir()
    files = {"a.JPG": FORMS["RGB"], "copy.jpg": FORMS["RGB"], "cut.jpg": FORMS["RGB"][:-30], "empty.png": b"", "notes.txt": b"hello"}  # fmt: skip
    for name, data in files.items():
        (folder / name).write_bytes(data)

    def run():
        model, skipped = Brightness(), Skipped()
        [(found, vectors)] = encoded(model, photos.photo_files([folder]), skipped)
        assert ([path.name for path in found], skipped.count) == (["a.JPG", "copy.jpg"], 3)
        assert vectors == pytest.approx(127.5, abs=2)
        return model.photos

    assert (run(), run()) == (1, 0)
    next(cache_folder().iterdir()).write_bytes(b"damaged" * 5000)
    assert run() == 1

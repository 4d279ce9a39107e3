"""Where frontal faces are in a photo. Nothing here can tell whose they are."""

import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mvso_kg.base.errors import needs_extra
from mvso_kg.models.vision.photos import decoded

with needs_extra("vision"):
    import cv2

DETECTOR = "frontal Haar cascades"
VERSION = f"OpenCV {cv2.__version__}"
_LONGEST_SIDE = 640
_STEP = 1.05
# Each overlapping window of either cascade is a vote. Turned and small faces get few, as do
# chance patterns, so those must also have the hue of skin. Its lightness plays no part.
_CASCADES = ("alt2", "default")
_LEAST_VOTES, _SURE_VOTES = 8, 25
_SKIN_BLUE, _SKIN_RED = range(90, 125), range(138, 170)  # Cb and Cr
_thread = threading.local()  # a cascade cannot be shared


class Face(NamedTuple):
    """A box in the upright photo's pixels, and its share of the photo's area."""

    left: int
    top: int
    width: int
    height: int
    size: float


def find_faces(data: bytes) -> list[Face]:
    photo, shrunk = decoded(data, _LONGEST_SIDE)
    longest = shrunk * max(photo.size)
    photo.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    colours = np.asarray(photo.convert("YCbCr"))
    grey = np.ascontiguousarray(colours[:, :, 0])
    windows = [box for name in _CASCADES for box in _windows(name, grey)]
    groups = zip(*cv2.groupRectangles(windows, _LEAST_VOTES - 1, 0.3), strict=True)
    boxes: list[tuple[int, int, int, int]] = []
    for box, votes in sorted(groups, key=lambda group: -group[1]):
        x, y, w, h = map(int, box)
        middle = colours[y + h // 4 : y + 3 * h // 4, x + w // 4 : x + 3 * w // 4]
        _, blue, red = map(round, middle.mean(axis=(0, 1)))
        is_new = not any(
            abs(2 * (x - a) + w - c) < max(w, c) and abs(2 * (y - b) + h - d) < max(h, d)
            for a, b, c, d in boxes
        )
        if is_new and (votes >= _SURE_VOTES or (blue in _SKIN_BLUE and red in _SKIN_RED)):
            boxes.append((x, y, w, h))
    scale = longest / max(photo.size)
    return sorted(
        Face._make(
            [*(round(value * scale) for value in box), round(box[2] * box[3] / grey.size, 6)]
        )
        for box in boxes
    )


def _windows(cascade: str, grey: NDArray[np.uint8]) -> list[list[int]]:
    if not hasattr(_thread, cascade):
        path = Path(cv2.__file__).parent / f"data/haarcascade_frontalface_{cascade}.xml"
        setattr(_thread, cascade, cv2.CascadeClassifier(str(path)))
    found = getattr(_thread, cascade).detectMultiScale(grey, _STEP, 0, minSize=(24, 24))
    return sorted(np.reshape(found, (-1, 4)).tolist())

"""The steps of `scale` at MVSO's full size. It needs about 25 GB of disk."""

import shutil

from synthetic import MVSO_IMAGES

from benchmarks.scale import collection, every_step


def run() -> None:
    every_step(folder := collection(MVSO_IMAGES))
    shutil.rmtree(folder)

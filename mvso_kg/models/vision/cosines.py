"""How near photos are to labels."""

import numpy as np

from mvso_kg.base.arrays import Floats


def cosines(photos: Floats, labels: Floats) -> Floats:
    """A row for each photo, which does not depend on the other photos.

    BLAS adds in an order that depends on the shapes. These unit vectors are rounded to half
    precision, so in double precision their sums of products are exact in any order.
    """
    return (photos.astype(np.float64) @ labels.astype(np.float64).T).astype(np.float32)

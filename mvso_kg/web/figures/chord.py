"""The chord diagram of shared clusters (2016, Fig. 3). Vega-Lite has none, so this lays it out."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from mvso_kg.base.errors import QueryError
from mvso_kg.web.figures.style import Spec, chart, data, layer, name, number, plane, spelt_out

_GAP = 0.055
"""Radians between two languages, which leaves room for the names of the smallest."""
Points = NDArray[np.float64]


def _arc(start: float, end: float, radius: float) -> Points:
    angles = np.linspace(start, end, 2 + int(30 * abs(end - start)))
    return np.stack([radius * np.sin(angles), radius * np.cos(angles)], axis=1)


def _bend(start: Points, end: Points) -> Points:
    """A quadratic Bézier curve drawn towards the centre."""
    t = np.linspace(0, 1, 24)[:, None]
    return np.asarray((1 - t) ** 2 * start + t**2 * end)


def chord(alignment: pl.DataFrame) -> Spec:
    """A ribbon is as wide as the number of clusters that two languages share."""
    pairs = spelt_out(alignment.sort(-col("anps"), "language"))
    pairs = pairs.filter(col("language") != col("other_language"), col("shared") > 0)
    if pairs.is_empty():
        raise QueryError("no two languages share a cluster")
    order = pairs["language"].unique(maintain_order=True).to_list()
    shared = {
        (one, other): n for one, other, n in pairs["language", "other_language", "shared"].rows()
    }
    gap = min(_GAP, np.pi / len(order))
    unit = (2 * np.pi - gap * len(order)) / sum(shared.values())
    ends, shapes, labels, angle = {}, [], [], 0.0
    for n, language in enumerate(order):
        start = angle
        for other in (order[n:] + order[:n])[::-1]:  # so that its own ribbons do not cross
            ends[language, other] = (
                angle,
                (angle := angle + unit * shared.get((language, other), 0)),
            )
        shapes.append(
            (language, 1.0, np.vstack([_arc(start, angle, 1.01), _arc(angle, start, 1.06)]))
        )
        middle = (start + angle) / 2
        x, y = _arc(middle, middle, 1.09)[0]
        turn = np.degrees(middle) - (90 if x >= 0 else 270)
        labels.append({"language": language, "x": x, "y": y, "angle": turn % 360})
        angle += gap
    for one, other in sorted(shared, key=lambda pair: -shared[pair]):
        if order.index(one) > order.index(other):
            near, far = _arc(*ends[one, other], 1), _arc(*ends[other, one], 1)
            outline = [near, _bend(near[-1], far[0]), far, _bend(far[-1], near[0])]
            shapes.append((one, 0.55, np.vstack(outline)))
    points = [
        {"shape": n, "language": language, "opacity": opacity, "step": step, "x": x, "y": y}
        for n, (language, opacity, outline) in enumerate(shapes)
        for step, (x, y) in enumerate(outline.round(4).tolist())
    ]
    ribbons = layer(
        {"type": "line", "interpolate": "linear-closed", "strokeWidth": 0},
        **plane(1.35),
        fill=name("language", legend=None, scale={"scheme": "tableau20", "domain": order}),
        fillOpacity=number("opacity", scale=None),
        detail=name("shape"),
        order=number("step"),
    )
    names = layer(
        {"type": "text", "fontSize": 12, "align": {"expr": "datum.x >= 0 ? 'left' : 'right'"}},
        **plane(1.35),
        text=name("language"),
        angle=number("angle", scale=None),
    )
    return chart(points, width=620, height=620, layer=[ribbons, names | {"data": data(labels)}])

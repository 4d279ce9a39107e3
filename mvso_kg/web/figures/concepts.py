"""Figures of one concept, one cluster, or two languages."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from mvso_kg.base.languages import language_name
from mvso_kg.base.plutchik import FAMILIES
from mvso_kg.web.figures.style import (
    ACCENT,
    FAINT,
    FAMILY_COLOURS,
    INK,
    Spec,
    chart,
    layer,
    name,
    number,
)

_RINGS = (10, 64, 113, 162)


def wheel(scores: Mapping[str, float]) -> Spec:
    """Plutchik's wheel, the most intense emotions innermost. The higher a score, the deeper."""
    least, most, eighth = min(scores.values()), max(scores.values()), math.pi / 4
    cells = [
        {
            "emotion": emotion,
            "score": scores[emotion],
            "colour": colour,
            "depth": 0.1 + 0.75 * (scores[emotion] - least) / (most - least or 1),
            "start": (n - 0.5) * eighth,
            "end": (n + 0.5) * eighth,
            "middle": n * eighth,
            "inner": _RINGS[ring],
            "outer": _RINGS[ring + 1],
            "label_at": (_RINGS[ring] + _RINGS[ring + 1]) / 2 + (13 if ring == 0 else 0),
            "turn": (n * 45 + (180 if 2 < n < 6 else 0)) % 360,
        }
        for n, (family, colour) in enumerate(zip(FAMILIES, FAMILY_COLOURS, strict=True))
        for ring, emotion in enumerate(family)
    ]
    petals = layer(
        {"type": "arc", "stroke": "white", "strokeWidth": 1.5},
        theta=number("start", scale=None, stack=None),
        theta2={"field": "end"},
        radius=number("outer", scale=None, stack=None),
        radius2={"field": "inner"},
        fill=name("colour", scale=None),
        fillOpacity=number("depth", scale=None),
        tooltip=[name("emotion", "Emotion"), number("score", "Score", format=".3f")],
    )
    labels = layer(
        {"type": "text", "fontSize": {"expr": f"datum.inner == {_RINGS[0]} ? 7.5 : 10.5"}},
        theta=number("middle", scale=None, stack=None),
        radius=number("label_at", scale=None, stack=None),
        angle=number("turn", scale=None),
        text=name("emotion"),
    )
    return chart(
        cells, width=2 * _RINGS[-1], height=2 * _RINGS[-1], padding=0, layer=[petals, labels]
    )


def member_scores(by_language: Sequence[Mapping[str, Any]]) -> Spec:
    """Each member's sentiment, and each language's mean."""
    rows = [
        {"language": language_name(group["language"]), "mean": group["sentiment"]}
        | {key: anp[key] for key in ("id", "label", "sentiment")}
        | {"english": anp["english"] or ""}
        for group in by_language
        for anp in group["members"]
    ]
    y, scale = name("language"), {"domain": {"unionWith": [-0.5, 0.5]}}
    dots = layer(
        {"type": "circle", "size": 70, "color": ACCENT, "opacity": 0.55},
        y=y,
        x=number("sentiment", "Sentiment", scale=scale, axis={"tickCount": 8}),
        tooltip=[
            name("label", "ANP"),
            name("english", "English"),
            number("sentiment", "Sentiment"),
        ],
    )
    means = layer(
        {"type": "tick", "color": INK, "thickness": 2, "size": 16},
        y=y,
        x=number("mean", "Sentiment"),
    )
    return chart(rows, width="container", height=26 * len(by_language) + 45, layer=[dots, means])


def two_languages(comparison: Mapping[str, Any]) -> Spec:
    """A point for each shared subcluster. On the diagonal, the two agree."""
    first, second = (language_name(side["language"]) for side in comparison["languages"])
    rows = [
        {key: row[key] for key in ("id", "label", "first", "second")}
        for row in comparison["shared"]
    ]
    values = [row[side] for row in rows for side in ("first", "second")]
    ends = [min(values) - 0.1, max(values) + 0.1]
    scale = {"domain": ends, "nice": False}
    x, y = (
        number("first", f"Sentiment in {first}", scale=scale),
        number("second", f"Sentiment in {second}", scale=scale),
    )
    diagonal = layer({"type": "line", "color": FAINT}, x=x, y=y)
    tooltip = [
        name("label", "Subcluster"),
        *(axis | {"format": ".2f"} for axis in (number("first", first), number("second", second))),
    ]
    return chart(
        rows,
        width="container",
        height=380,
        layer=[
            diagonal | {"data": {"values": [{"first": end, "second": end} for end in ends]}},
            layer(
                {"type": "circle", "color": ACCENT, "opacity": 0.5, "size": 40},
                x=x,
                y=y,
                tooltip=tooltip,
            ),
        ],
    )

"""What all figures share, and the shorthand in which they are written."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from mvso_kg.base.languages import language_name

Spec = dict[str, Any]

INK, FAINT, ACCENT = "#22303c", "#d9dee3", "#1f6f8b"
SENTIMENT_COLOURS = ["#b2182b", "#c9ccd1", "#2166ac"]
FAMILY_COLOURS = [
    *("#e8b90c", "#7bb93a", "#1f9150", "#2aa7c9"),
    *("#3f63c8", "#a24fc0", "#d9383a", "#ee8422"),
]
_CONFIG = {
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelColor": INK,
        "titleColor": INK,
        "titleFontWeight": "normal",
        "titleFontSize": 12,
        "labelFontSize": 12,
        "gridColor": "#edf0f2",
        "domainColor": FAINT,
        "tickColor": FAINT,
    },
    "legend": {"labelFontSize": 11, "titleFontSize": 12, "titleFontWeight": "normal"},
    "text": {"color": INK},
}


def chart(rows: pl.DataFrame | Sequence[Spec], **spec: Any) -> Spec:
    """Users' text goes only into the data, never into a field's name or an expression."""
    return {"data": data(rows), "config": _CONFIG, "background": "white", **spec}


def data(rows: pl.DataFrame | Sequence[Spec]) -> Spec:
    return {"values": rows.to_dicts() if isinstance(rows, pl.DataFrame) else list(rows)}


def layer(mark: str | Spec, **encoding: Any) -> Spec:
    return {"mark": mark, "encoding": encoding}


def number(field: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def name(
    field: str, title: str | None = None, order: Iterable[str] | None = None, **more: Any
) -> Spec:
    """In the order given, or else the data's."""
    return {
        "field": field,
        "type": "nominal",
        "title": title,
        "sort": None if order is None else list(order),
        **more,
    }


def plane(reach: float) -> Spec:
    """`x` and `y` with no axes, for a drawing."""
    scale = {"domain": [-reach, reach], "nice": False}
    return {axis: number(axis, axis=None, scale=scale) for axis in "xy"}


def spelt_out(rows: pl.DataFrame) -> pl.DataFrame:
    """With languages by name."""
    columns = [c for c in ("language", "other_language", "model_language") if c in rows.columns]
    return rows.with_columns(
        pl.col(c).replace({code: language_name(code) for code in rows[c].unique()}) for c in columns
    )

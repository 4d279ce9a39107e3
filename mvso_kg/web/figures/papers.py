"""The papers' figures. Each takes the rows of a named query."""

import polars as pl
from polars import DataFrame, col

from mvso_kg.web.figures.style import ACCENT, INK, Spec, chart, layer, name, number, spelt_out

_WIDTH = 620


def counts(rows: DataFrame) -> Spec:
    kinds = {"anps": "ANPs", "adjectives": "Adjectives", "nouns": "Nouns"}
    long = (
        spelt_out(rows)
        .unpivot(list(kinds), index="language")
        .with_columns(col("variable").replace(kinds))
    )
    place = {"y": name("language"), "yOffset": name("variable"), "x": number("value", "How many")}
    colours = {"range": [ACCENT, "#7db8c9", "#e0a458"], "domain": list(kinds.values())}
    figure = {"type": "text", "align": "left", "dx": 3, "fontSize": 9}
    return chart(
        long,
        width=_WIDTH,
        height={"step": 10},
        layer=[
            layer(
                "bar",
                **place,
                color=name("variable", scale=colours, legend={"orient": "bottom-right"}),
            ),
            layer(figure, **place, text=number("value", format=",")),
        ],
    )


def sentiment_boxes(rows: DataFrame) -> Spec:
    y, title = name("language"), "Sentiment: 5th percentile, quartiles, median and 95th"
    return chart(
        spelt_out(rows),
        width=_WIDTH,
        height={"step": 26},
        layer=[
            layer("rule", y=y, x=number("p05", title, scale={"zero": False}), x2={"field": "p95"}),
            layer(
                {"type": "bar", "size": 15, "color": "#7db8c9"},
                y=y,
                x=number("q1", title),
                x2={"field": "q3"},
            ),
            layer(
                {"type": "tick", "size": 15, "thickness": 2, "color": INK},
                y=y,
                x=number("median", title),
            ),
        ],
    )


def emotion_heat_map(rows: DataFrame) -> Spec:
    order = rows.group_by("emotion").agg(col("score").sum()).sort(-col("score"), "emotion")
    named = spelt_out(rows.sort(-col("anps"), "language"))
    named = named.with_columns(language=pl.format("{} (n = {})", "language", "anps"))
    scale = {"type": "log", "scheme": "purpleorange", "domain": [0.25, 4], "clamp": True}
    return chart(
        named.filter(col("lift") > 0),
        width={"step": 24},
        height={"step": 24},
        **layer(
            {"type": "rect", "stroke": "white"},
            x=name("emotion", order=order["emotion"], axis={"labelAngle": -45}),
            y=name("language"),
            color=number("lift", "Lift", scale=scale, legend={"values": [0.25, 0.5, 1, 2, 4]}),
        ),
    )


def matrix(
    rows: DataFrame,
    row: tuple[str, str],
    column: tuple[str, str],
    share: tuple[str, str],
    text: Spec,
) -> Spec:
    """Languages by languages. Each pair is a field and its title."""
    order = rows[row[0]].unique(maintain_order=True)
    place = {"y": name(*row, order), "x": name(*column, order, axis={"labelAngle": -45})}
    fill = number(*share, scale={"scheme": "blues", "domain": [0, 1]}, legend={"format": "%"})
    ink = {"condition": {"test": f"datum.{share[0]} > 0.6", "value": "white"}, "value": INK}
    return chart(
        rows,
        width={"step": 42},
        height={"step": 28},
        layer=[
            layer({"type": "rect", "stroke": "white"}, **place, color=fill),
            layer({"type": "text", "fontSize": 11}, **place, text=text, color=ink),
        ],
    )


def alignment(rows: DataFrame) -> Spec:
    return matrix(
        spelt_out(rows.sort(-col("anps"), "language")),
        ("language", "Language"),
        ("other_language", "Shared with"),
        ("share", "Share of the row"),
        number("shared", format=","),
    )


def transfer(rows: DataFrame) -> Spec:
    spec = matrix(
        spelt_out(rows),
        ("model_language", "Trained on"),
        ("language", "Tested on"),
        ("accuracy", "Accuracy"),
        number("accuracy", format=".0%"),
    )
    panel = {key: spec.pop(key) for key in ("width", "height", "layer")}
    return spec | {"facet": name("layer"), "columns": 2, "spec": panel}


def sign_shift(rows: DataFrame) -> Spec:
    rows = spelt_out(rows.drop_nulls("share_of_matched").sort(-col("matched"), "threshold"))
    rows = rows.with_columns(
        language=pl.format("{} (n = {})", "language", "matched"),
        threshold=col("threshold").cast(str),
    )
    shades = {"range": ["#17425a", ACCENT, "#6aaec2", "#b9dbe5"]}
    return chart(
        rows,
        width=_WIDTH - 60,
        height={"step": 7},
        **layer(
            "bar",
            y=name("language"),
            yOffset=name("threshold"),
            x=number(
                "share_of_matched",
                "Matched ANPs whose sign differs in English",
                axis={"format": "%"},
            ),
            color=name("threshold", "Threshold", scale=shades),
        ),
    )


def language_groups(rows: DataFrame) -> Spec:
    long = rows.explode("languages").rename({"languages": "language"})
    paths = long.group_by("language").agg(col("group").sort_by("k").cast(str).str.join())
    order = spelt_out(paths.sort("group", "language"))["language"]
    place = {
        "y": name("k", "Number of groups"),
        "x": name("language", None, order, axis={"labelAngle": -45}),
    }
    fill = name("group", legend=None, scale={"scheme": "set2"})
    return chart(
        spelt_out(long),
        width={"step": 52},
        height={"step": 30},
        layer=[
            layer({"type": "rect", "stroke": "white"}, **place, color=fill),
            layer("text", **place, text=name("group")),
        ],
    )


def bars(rows: DataFrame, fields: dict[str, str], title: str) -> Spec:
    """Some columns, each under its name in `fields`, side by side for each row."""
    long = (
        spelt_out(rows)
        .unpivot(list(fields), index="language")
        .with_columns(col("variable").replace(fields))
    )
    colours = name("variable", scale={"range": [ACCENT, "#e0a458"]})
    return chart(
        long,
        width=_WIDTH - 80,
        height={"step": 13},
        **layer(
            "bar",
            y=name("language"),
            yOffset=name("variable"),
            x=number("value", title),
            color=colours,
        ),
    )

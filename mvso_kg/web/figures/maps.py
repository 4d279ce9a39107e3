"""The t-SNE view of the clusters (2015, Fig. 7), and the zoomable map of all concepts."""

from pathlib import Path

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.files import digest
from mvso_kg.query.lookup.search import Meanings
from mvso_kg.store.cache import cached
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.web.figures.style import (
    SENTIMENT_COLOURS,
    Spec,
    chart,
    data,
    layer,
    name,
    number,
    plane,
)

_REACH = 100
_GOLDEN_ANGLE = 2.399963
_PARENT_WEIGHT = 0.4
"""How much of its noun cluster's mean a subcluster's vector gets, so that families stay near."""


def positions(graph: Snapshot) -> pl.DataFrame:
    """Each `subcluster` with an `x` and a `y`. It takes some seconds, once."""
    tables = ("anps", "vectors", "memberships", "clusters")
    name = f"map-{digest(*map(graph.checksums, tables))}"
    with cached(graph.folder, name, lambda folder: _fill(graph, folder)) as folder:
        return pl.read_parquet(folder / "positions", glob=False)


def _fill(graph: Snapshot, folder: Path) -> None:
    from sklearn.manifold import TSNE
    from sklearn.utils.extmath import randomized_svd

    meanings = Meanings(graph)
    groups = (
        meanings.anps.with_row_index("row")
        .join(graph.read("memberships"), left_on="id", right_on="anp")
        .join(graph.read("clusters"), left_on="cluster", right_on="id")
        .group_by("cluster", "parent")
        .agg(col("row").sort())
        .sort("cluster")
    )
    means = np.stack([meanings.rows[rows].mean(axis=0) for rows in groups["row"].to_list()])
    for rows in groups.with_row_index().group_by("parent").agg("index")["index"].to_list():
        means[rows] += _PARENT_WEIGHT * means[rows].mean(axis=0)
    left, sizes, _ = randomized_svd(means - means.mean(axis=0), 50, random_state=0)
    points = np.pad(left * sizes, [(0, 0), (0, 2)])
    if len(points) > 10:
        tsne = TSNE(perplexity=min(45, len(points) / 4), max_iter=500, angle=0.7, random_state=0)
        points = tsne.fit_transform(points)
    points = points[:, :2] - (points[:, :2].min(axis=0) + points[:, :2].max(axis=0)) / 2
    x, y = (0.93 * _REACH * points / np.maximum(abs(points).max(axis=0), 1e-9)).T.astype(float)
    groups.select(subcluster="cluster", x=x, y=y).write_parquet(folder / "positions")


def _landmarks(concepts: pl.DataFrame, letters: int) -> pl.DataFrame:
    """The largest noun clusters whose names do not collide, on a map that is `letters` wide."""
    clusters = concepts.group_by(id="noun_cluster").agg(
        col("x", "y").median().round(2),
        label=col("noun_cluster_label").first().str.split(", ").list.first(),
        size=pl.len(),
    )
    kept: list[Spec] = []
    letter = 2 * _REACH / letters
    half = letter * (col("label").str.len_chars().clip(upper_bound=letters - 2) / 2 + 1)
    # A name at the edge is moved in, so that it is not cut off.
    clusters = clusters.with_columns(col("x").clip(half - _REACH, _REACH - half), half=half)

    def collide(one: Spec, other: Spec) -> bool:
        share_a_line = abs(one["y"] - other["y"]) < 4 * letter
        return bool(share_a_line and abs(one["x"] - other["x"]) < one["half"] + other["half"])

    for one in clusters.sort(-col("size").cast(int), "id").iter_rows(named=True):
        if not any(collide(one, other) for other in kept):
            kept.append(one)
    return pl.DataFrame(kept).drop("half")


def _colour() -> Spec:
    scale = {
        "domain": [-0.6, 0, 0.6],
        "range": SENTIMENT_COLOURS,
        "clamp": True,
        "interpolate": "rgb",
    }
    return number(
        "sentiment", "Sentiment", scale=scale, legend={"orient": "bottom", "values": [-0.6, 0, 0.6]}
    )


def _names(rows: pl.DataFrame) -> list[Spec]:
    """Each on a white outline, to be read over the dots."""
    text = {"type": "text", "fontSize": 12, "fontWeight": "bold", "clip": True, "dy": -12}
    halo = text | {"stroke": "white", "strokeWidth": 3, "strokeJoin": "round", "opacity": 0.85}
    return [
        layer(mark, **plane(_REACH), text=name("label")) | {"data": data(rows)}
        for mark in (halo, text)
    ]


def cluster_map(concepts: pl.DataFrame, places: pl.DataFrame) -> Spec:
    """From the rows of `concepts` and `positions`: a dot for each subcluster."""
    placed = concepts.join(places, on="subcluster")
    dots = placed.group_by("subcluster").agg(
        col("x", "y").first().round(2), col("sentiment").mean().fill_null(0).round(3), anps=pl.len()
    )
    size = number(
        "anps",
        "ANPs",
        scale={"range": [8, 160]},
        legend={"orient": "bottom", "values": [1, 10, 25]},
    )
    marks = layer(
        {"type": "circle", "opacity": 0.8, "aria": False},
        **plane(_REACH),
        color=_colour(),
        size=size,
    )
    return chart(
        dots.sort("subcluster"),
        width=760,
        height=640,
        layer=[marks, *_names(_landmarks(placed, 110))],
    )


def concept_map(concepts: pl.DataFrame, places: pl.DataFrame) -> Spec:
    """Each ANP beside its subcluster's place."""
    turn = pl.int_range(pl.len()).over("subcluster")
    spread = min(2.5, 18 / places.height**0.5) * turn.sqrt()
    placed = concepts.join(places, on="subcluster", maintain_order="left").with_columns(
        x=(col("x") + spread * (turn * _GOLDEN_ANGLE).cos()).round(2),
        y=(col("y") + spread * (turn * _GOLDEN_ANGLE).sin()).round(2),
        sentiment=col("sentiment").fill_null(0),
        english=col("english").fill_null(""),
    )
    span = "span(domain('x'))"
    is_seen = "inrange(datum.x, domain('x')) && inrange(datum.y, domain('y'))"
    dots = layer(
        {
            "type": "circle",
            "opacity": 0.85,
            "clip": True,
            "aria": False,
            "size": {"expr": f"clamp(2500 / {span}, 12, 110)"},
        },
        **plane(_REACH),
        color=_colour(),
        tooltip=[
            name("label", "ANP"),
            name("english", "English"),
            name("language", "Language"),
            number("sentiment", "Sentiment"),
        ],
    )
    labels = layer(
        {"type": "text", "dy": -11, "fontSize": 11, "clip": True, "aria": False},
        **plane(_REACH),
        text=name("label"),
    )
    # One name for each cell of a grid, from the cell's middle, so that names do not collide.
    across, up = f"7 * datum.x / {span}", "18 * datum.y / span(domain('y'))"
    is_central = " && ".join(f"abs({at} - round({at})) < 0.28" for at in (across, up))
    one_a_cell = [
        {"filter": f"{span} < {_REACH * 0.7} && {is_seen} && {is_central}"},
        {"calculate": f"round({across}) + ' ' + round({up})", "as": "cell"},
        {"window": [{"op": "row_number", "as": "place"}], "groupby": ["cell"]},
        {"filter": "datum.place == 1"},
    ]
    names = _names(_landmarks(placed, 120))
    return chart(
        placed.sort(col("language") != "en", "id")[
            "id", "label", "english", "language", "sentiment", "x", "y"
        ],
        width="container",
        height="container",
        layer=[
            dots | {"params": [{"name": "zoom", "select": "interval", "bind": "scales"}]},
            labels | {"transform": one_a_cell},
            *names,
        ],
    )

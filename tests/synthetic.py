"""Synthetic photos over a graph's real ANPs, with the size and skew of MVSO's own collection."""

import numpy as np
import polars as pl
from polars import col

from mvso_kg.building.photo_results import summarise_portraits
from mvso_kg.store.runs import record_run
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans
from mvso_kg.store.transaction import writing

MVSO_IMAGES = 7_368_364
TAGS, DETECTIONS, FACES = 1.3, 3, 0.5
# English had 55% of the images, Spanish 19% and Italian 11%; an ANP had at most 1,000.
_IMAGES_AN_ANP = {"en": 916, "es": 419, "it": 253}


def _popularity(anps, draw):
    usual = anps["language"].replace_strict(_IMAGES_AN_ANP, default=235).to_numpy()
    weights = np.minimum(1000, usual * draw.lognormal(0, 1, len(usual)))
    return weights / weights.sum()


def write_synthetic_table(graph, count, path):
    """A CSV of photos, as a user would bring it."""
    anps, draw = Snapshot.open(graph.path).read("anps"), np.random.default_rng(0)
    weights = _popularity(anps, draw)
    with path.open("wb") as file:
        for start in range(0, count, 200_000):
            size = min(200_000, count - start)
            first, second = (anps[draw.choice(anps.height, size, p=weights)] for _ in range(2))
            ids = pl.Series((np.arange(start, start + size) * 7_919_993 % 10**10).astype(str))
            extra = pl.when(pl.Series(draw.random(size) < TAGS - 1)).then(second["key"])
            pl.select(
                id=ids,
                uploader=pl.Series((draw.pareto(1.2, size) * 2e4).astype(int)).cast(str) + "@N00",
                title="Synthetic " + ids,
                tags=pl.concat_str(
                    first["key"], extra, pl.lit("travel, 2014"), separator=", ", ignore_nulls=True
                ),
                url="https://photos.example/" + ids + ".jpg",
            ).write_csv(file, include_header=not start)
    return path


def add_synthetic_results(graph):
    """Detections, sentiment and faces for all of its photos, drawn at random."""
    draw = np.random.default_rng(1)
    with writing(graph.path) as stored:
        anps = stored["anps"]
        weights = _popularity(anps, draw)
        run = pl.lit(record_run(stored, "detect", "synthetic", "none"))
        old = stored.restart("detections", "impressions", "face_counts", "faces")
        for span in spans(old):
            images = span.of(old.scan("images").select("image")).with_columns(run=run)
            size = images.height
            found = pl.concat([images] * DETECTIONS).with_columns(
                anp=anps["id"][draw.choice(anps.height, size * DETECTIONS, p=weights)],
                score=draw.beta(1, 6, size * DETECTIONS).round(5),
            )
            stored.append("detections", found.unique(["image", "anp"], keep="first"))
            images = images.with_columns(
                sentiment=draw.normal(0.05, 0.1, size).round(4),
                emotion=pl.lit("joy"),
                faces=draw.poisson(FACES, size),
            )
            stored.append("impressions", images)
            stored.append("face_counts", images)
            faces = (
                images.with_columns(number=pl.int_ranges(1, col("faces") + 1))
                .explode("number")
                .drop_nulls()
            )
            side = draw.integers(24, 200, faces.height)
            boxes = dict(
                zip(("left", "top"), draw.integers(0, 280, (2, faces.height)), strict=True)
            )
            stored.append(
                "faces",
                faces.with_columns(
                    **boxes, width=side, height=side, size=(side**2 / 640 / 480).round(6)
                ),
            )
        summarise_portraits(stored)


def add_synthetic_photos(graph, count):
    graph.add("photos", write_synthetic_table(graph, count, graph.path.parent / "synthetic.csv"))
    add_synthetic_results(graph)


def write_synthetic_yfcc(count, path):
    """YFCC100M's layout. Its 3.5 tags a photo follow Zipf's law over real and made-up words."""
    from mvso_kg.discovery.splitting import vocabulary

    draw = np.random.default_rng(2)
    known = vocabulary(["en", "es", "fr", "de"]).filter(col("word").str.contains("^[a-z]{3,}$"))
    weights = known["language"].replace_strict({"en": 0.0}, default=-1.0)
    words = known.sort(-col("zipf") - weights, "word")["word"].unique(maintain_order=True)[200:]

    def zipf(size, most):
        return np.exp(draw.random(size) * np.log(most)).astype(np.int64) - 1

    def tags(size):
        """A word, two words spaced or squashed, or one that is made up."""
        first, second = (words[zipf(size, len(words))] for _ in range(2))
        kind, tail = pl.Series(draw.random(size)), pl.Series(zipf(size, 10**9))
        coined = tail.cast(str).str.replace_many(list("0123456789"), list("aeiklmnors"))
        pair = zipf(size, 5_000_000)
        adjective, noun = words[pair * 7 % 3_001], words[pair * 11 % 20_011]
        return pl.select(
            pl.when(kind < 0.6).then(first)
            .when(kind < 0.75).then(adjective + "+" + noun)
            .when(kind < 0.88).then(adjective + noun)
            .otherwise(second + coined)
        ).to_series()  # fmt: skip

    with path.open("wb") as file:
        for start in range(0, count, 250_000):
            size = min(250_000, count - start)
            ids, most = (
                pl.int_range(start, start + size).cast(str),
                pl.Series(draw.integers(0, 8, size)),
            )
            cells = [pl.lit("")] * 23
            cells[0], cells[22] = ids, pl.lit("0")
            cells[1] = pl.lit(pl.Series(zipf(size, 500_000))).cast(str) + "@N00"
            cells[6] = pl.lit(tags(size) + "+" + tags(size))
            chosen = (pl.when(most > n).then(tags(size)) for n in range(7))
            cells[8] = pl.concat_str(*chosen, separator=",", ignore_nulls=True)
            cells[14] = "https://photos.example/" + ids + ".jpg"
            rows = pl.select(pl.concat_str(cells, separator="\t"))
            rows.write_csv(file, include_header=False, quote_style="never")
    return path

"""A graph small enough to work its answers out on paper. Every number in it is made up."""

import polars as pl
from support import emotion_row

from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.base.progress import silent
from mvso_kg.building.hierarchy import store_hierarchy
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.building.tables import with_word_ids
from mvso_kg.store.partition import current_partition
from mvso_kg.store.runs import record_run
from mvso_kg.store.transaction import writing

JOY, GRIEF, FLAT = emotion_row(joy=0.54), emotion_row(grief=0.31), [1 / 24] * 24
# language, key, subcluster, lexicon, crowd, images, emotions, translation
ANPS = [
    ("en", "happy_dog", "s1", 1.0, 5.0, 100, JOY, None),
    ("en", "sad_dog", "s2", -1.0, 2.0, 10, GRIEF, None),
    ("en", "old_house", "s3", 0.1, 2.5, 0, FLAT, None),
    ("en", "new_house", "s4", 0.2, None, 10, FLAT, None),
    ("de", "froher_hund", "s1", 0.5, 4.0, None, JOY, "happy dog"),
    ("de", "lustiger_hund", "s1", -0.25, None, None, GRIEF, "funny dog"),
    ("de", "altes_haus", "s3", -0.1, 3.1, None, FLAT, "old house"),
    ("es", "vieja_casa", "s3", 1.1, None, None, JOY, None),
    ("es", "nueva_casa", "s4", 1.2, None, None, JOY, "new house"),
    ("es", "triste_gato", "s5", -1.0, None, None, GRIEF, None),
    ("es", "negro_gato", "s5", -0.5, None, None, GRIEF, None),
]
PARENTS = {"n1": None, "n2": None, "s1": "n1", "s2": "n1", "s3": "n2", "s4": "n2", "s5": "n1"}
LINKS = [
    ("de.froher_hund", "en.happy_dog", 0.9),
    ("de.lustiger_hund", "en.happy_dog", 0.7),
    ("de.lustiger_hund", "en.sad_dog", 0.5),
    ("de.altes_haus", "en.old_house", 0.95),
    ("de.altes_haus", "es.vieja_casa", 0.8),
    ("en.old_house", "es.vieja_casa", 0.85),
]
VERDICTS = [
    ("en.happy_dog", "votes", 3, 1.0, 1.0),
    ("en.sad_dog", "votes", 4, 0.5, 0.5),
    ("de.altes_haus", "votes", 4, 0.25, 0.75),
    ("en.happy_dog", "ratings", 5, 5.0, 1.0),
    ("en.sad_dog", "ratings", 5, 2.0, 0.6),
    ("en.old_house", "ratings", 6, 2.5, 0.5),
]
PHOTOS = [
    ("row-a", "happy dog; oldhouse"),
    ("row-b", "HappyDog; old house; sad dog"),
    ("row-c", "sad_dog"),
    ("row-d", "garden"),
]
# image, sentiment, the size of each face
SEEN = [("row-a", 0.5, [0.1, 0.3]), ("row-b", 0.1, []), ("row-c", -0.4, [0.5])]
DETECTIONS = [
    ("row-a", "en.happy_dog", 0.5),
    ("row-b", "en.happy_dog", 0.1),
    ("row-b", "es.vieja_casa", 0.2),
]


def write_tiny(folder):
    names = ["language", "key", "cluster", "lexicon", "crowd", "images", "value", "english"]
    rows = pl.DataFrame(ANPS, names, orient="row").with_columns(
        anp=pl.Series([anp_id(*row[:2]) for row in ANPS]),
        label=pl.col("key").str.replace("_", " "),
        adjective=pl.col("key").str.split("_").list.first(),
        noun=pl.col("key").str.split("_").list.last(),
        clustering=pl.lit("default"),
        run=None,
    )
    clusters = pl.DataFrame({"id": PARENTS.keys(), "parent": PARENTS.values()})
    with writing(folder, create=True) as graph:
        graph["anps"] = rows.rename({"anp": "id"})
        graph["words"] = with_word_ids(rows["anp", "adjective", "noun", "run"], graph["anps"])
        graph["sentiments"] = (
            rows.drop("value")
            .unpivot(["lexicon", "crowd"], index="anp", variable_name="source")
            .drop_nulls()
        )
        graph["emotions"] = rows.with_columns(emotion=list(EMOTIONS)).explode("emotion", "value")
        graph["counts"] = rows.drop_nulls("images").with_columns(source=pl.lit("table"))
        graph["verdicts"] = pl.DataFrame(
            VERDICTS, ["anp", "kind", "judgements", "mean", "agreement"], orient="row"
        )
        graph["translations"] = rows.drop_nulls("english")
        graph["memberships"] = rows
        level = (
            pl.when(pl.col("parent").is_null())
            .then(pl.lit("noun_cluster"))
            .otherwise(pl.lit("subcluster"))
        )
        graph["clusters"] = clusters.with_columns(level=level, run=None)
        record_run(graph, "source", "made up for tests", "none")
        links = pl.DataFrame(LINKS, ["anp", "other", "score"], orient="row")
        graph["matches"] = links.with_columns(method=pl.lit("embedding"), run=None)
        graph["vso"] = pl.DataFrame(
            {
                "id": ["vso.a", "vso.b", "vso.c"],
                "key": ["happy_dog", "sad_dog", "altes_haus"],
                "images": [500, 5, 900],
            }
        )
        store_hierarchy(graph, current_partition(graph))
        graph["groupings"] = rows.head(4).with_columns(
            clustering=pl.lit("pairs"), number=pl.int_range(4) // 2, parent=None
        )
        run = record_run(graph, "detect", "made up for tests", "none")
        graph["detections"] = pl.DataFrame(
            DETECTIONS, ["image", "anp", "score"], orient="row"
        ).with_columns(run=pl.lit(run))
        seen = pl.DataFrame(SEEN, ["image", "sentiment", "size"], orient="row").with_columns(
            emotion=pl.lit("joy"), faces=pl.col("size").list.len(), run=pl.lit(run)
        )
        graph["impressions"] = graph["face_counts"] = seen
        graph["faces"] = (
            seen.explode("size")
            .drop_nulls()
            .with_columns(
                number=pl.int_range(1, pl.len() + 1).over("image"), left=0, top=0, width=9, height=9
            )
        )
        store_images(graph, [pl.DataFrame(PHOTOS, ["image", "keywords"], orient="row")], silent)

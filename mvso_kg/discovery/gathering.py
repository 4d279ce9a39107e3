"""The second pass, for the candidates that are left: their uploaders, emotions and photos."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl
from polars import col

from mvso_kg.base.folding import lower_case
from mvso_kg.base.progress import Progress
from mvso_kg.base.workers import Workers
from mvso_kg.discovery.corpus import ANY, Seen, Shard, mentions, photos_of
from mvso_kg.discovery.settings import Settings
from mvso_kg.discovery.spelling import LINKER, prose
from mvso_kg.discovery.totals import Total, sums
from mvso_kg.models.text.dictionaries import HAN, simplified

_FACTS = ("id", "uploader", "url", "file", "license")


@dataclass(frozen=True)
class Gathered:
    """Each frame names a candidate by its `number`."""

    people: pl.DataFrame
    """For each `person`, how often they `used` it, `wrote` it in text, and `capitalised` it."""
    emotions: pl.DataFrame
    """For each `emotion`, the photos `together` with its keywords, summed over those."""
    images: pl.DataFrame


class _Totals:
    def __init__(self, settings: Settings) -> None:
        self.people, self.emotions = sums("number", "person"), sums("number", "emotion")
        self.images = Total(partial(selected_images, settings=settings))

    def add(self, part: Gathered) -> None:
        self.people.add(part.people)
        self.emotions.add(part.emotions)
        self.images.add(part.images)

    def result(self) -> Gathered:
        return Gathered(self.people.result(), self.emotions.result(), self.images.result())


def selected_images(images: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Section 4: tags before text, at random, and only so many from one uploader.

    Each photo's `draw` is fixed, so selecting from the shards' selections is selecting from all.
    """
    place = pl.int_range(pl.len())
    is_varied = (place.over("number", "uploader") < settings.per_uploader) | col(
        "uploader"
    ).is_null()
    return (
        images.sort("number", ~col("is_tag"), "draw")
        .filter(is_varied)
        .filter(place.over("number") < settings.images)
    )


def gather(
    shards: Sequence[Shard],
    pairs: pl.DataFrame,
    settings: Settings,
    keywords: pl.DataFrame,
    workers: Workers,
    progress: Progress,
) -> Gathered:
    """`pairs` has `number`, `language`, `spelling`, `first` and `second`."""
    totals = _Totals(settings)
    work = partial(_gather_shard, pairs=pairs, settings=settings, keywords=keywords)
    for n, part in enumerate(workers.map(work, shards), 1):
        totals.add(part)
        progress("Gathering uploaders, emotions and photos", n, len(shards))
    return totals.result()


def _gather_shard(
    shard: Shard, pairs: pl.DataFrame, settings: Settings, keywords: pl.DataFrame
) -> Gathered:
    totals, phrases = _Totals(settings), _phrases(pairs)
    named = pairs.select("number", "language", "spelling")
    for photos in photos_of(shard, settings, True, Seen(shard.repeats), []):
        found, _ = mentions(photos, settings, keywords)
        in_scope = (col("scope") == ANY) | (col("scope") == col("language"))
        used = found.join(named, on="spelling").filter(in_scope)
        felt = found.filter("is_tag").join(keywords, on="spelling").filter(in_scope)
        together = used.join(felt, on=["row", "language"]).group_by("number", "emotion")
        written = _written(photos, phrases)
        uses = (
            pl.concat([used.select("row", "number", "is_tag", used=True), written], how="diagonal")
            .fill_null(False)
            .group_by("row", "number")
            .agg(pl.all().any())
            .join(photos.select("row", *_FACTS), on="row")
        )
        people = uses.group_by("number", person=col("uploader").hash())
        totals.add(
            Gathered(
                people.agg(col("used", "wrote", "capitalised").sum()),
                together.len("together"),
                uses.select("number", "is_tag", *_FACTS, draw=col("id").hash(settings.seed)),
            )
        )
    return totals.result()


def _phrases(pairs: pl.DataFrame) -> pl.DataFrame:
    """Each `phrase` that running text has for a pair, in lower case and as a `name`."""
    is_han = col("spelling").str.contains(HAN)
    words = pairs.with_columns(simplified(pairs["first"]), simplified(pairs["second"]))
    forms = (
        words.filter(~is_han).with_columns(phrase=pl.format(" {} {} ", "first", "second")),
        words.filter(is_han).with_columns(phrase="spelling"),
        words.filter(is_han).with_columns(phrase=col("first") + LINKER + col("second")),
    )
    name = pl.when(~is_han).then(col("phrase").str.to_titlecase())
    return pl.concat(forms).select("number", "language", "phrase", name=name)


def _written(photos: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """Each `row` and `number` whose pair is in the photo's text."""
    padded = " " + col("text").str.replace_all(r"[^\w ]", " . ") + " "
    texts = photos.select("row", stated="language", text=prose(photos)).with_columns(text=padded)
    lower = simplified(texts.select(lower_case(col("text"))).to_series())
    hits = lower.str.extract_many(phrases["phrase"].unique().to_list(), overlapping=True)
    return (
        texts.with_columns(phrase=hits)
        .explode("phrase")
        .join(phrases, on="phrase")
        .filter((col("stated") == col("language")).fill_null(True))
        .select(
            "row",
            "number",
            wrote=True,
            capitalised=col("text").str.contains(col("name"), literal=True),
        )
    )


def uses_of(gathered: Gathered, pairs: pl.DataFrame) -> pl.DataFrame:
    """Each pair's `uploaders`, `writers`, and writers who always `capitalised` it."""
    people = gathered.people.group_by("number").agg(
        uploaders=(col("used") > 0).sum(),
        writers=(col("wrote") > 0).sum(),
        capitalised=((col("wrote") > 0) & (col("capitalised") == col("wrote"))).sum(),
    )
    return pairs.select("number", "language", "spelling").join(people, on="number")

"""What users supply, beside ANPs, edits and photos. It changes only when they change it."""

from dataclasses import dataclass, field

import polars as pl
from polars import col

from mvso_kg.base.identifiers import anp_id
from mvso_kg.building.curation.scores import emotion_checksums
from mvso_kg.readers.mvso import Source
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.transaction import Transaction


@dataclass(frozen=True, eq=False)
class Supplied:
    subject: list[str]
    """The columns that say what a row is about. New rows about it replace the earlier ones."""
    where: pl.Expr = field(default_factory=lambda: pl.lit(True))
    """Which of the table's rows were supplied, if it also has computed ones."""

    def rows(self, table: pl.DataFrame) -> pl.DataFrame:
        return table.filter(self.where)


SUPPLIED = {
    "sentiments": Supplied(["anp"], col("source") == LEXICON),
    "emotions": Supplied(["anp"]),
    "translations": Supplied(["anp"], col("run").is_null()),
    "counts": Supplied(["anp"], col("source") == "table"),
    "lexicon": Supplied(["language", "form"]),
    "vso": Supplied(["id"]),
    "flags": Supplied(["anp"]),
    "added": Supplied(["anp"]),
    "questions": Supplied(["kind", "language", "key"]),
    "judgements": Supplied(["kind", "language", "subject", "worker"]),
    "published_verdicts": Supplied(["anp", "kind"]),
    "extras": Supplied(["s", "p", "o"]),
}


def store_scores(base: Transaction, sentiments: pl.DataFrame, emotions: pl.DataFrame) -> None:
    """Lexicon sentiments (`anp`, `value`) and emotions, in place of the same ANPs' earlier ones."""
    base.upsert("sentiments", sentiments.with_columns(source=pl.lit(LEXICON), given="value"))
    base.upsert("emotions", emotions)
    base.upsert("emotion_checksums", emotion_checksums(emotions))


def store_source_scores(base: Transaction, source: Source) -> pl.DataFrame:
    """Gives the source's ANPs, with their ids as `id` and `anp`."""
    ids = pl.Series([anp_id(*row) for row in source.anps["language", "key"].rows()])
    anps = source.anps.with_columns(id=ids, anp=ids)
    sentiments = anps.select("anp", value="sentiment").drop_nulls()
    store_scores(base, sentiments, source.emotions.join(anps, on=["language", "key"]))
    return anps

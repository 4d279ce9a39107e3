"""The tables of a graph. A table that a graph has never written reads as empty."""

from dataclasses import dataclass

import polars as pl
from polars import Binary, Float64, Int64, String

FORMAT_VERSION = 2

NOUN_CLUSTER = "noun_cluster"
SUBCLUSTER = "subcluster"
LEXICON = "lexicon"
"""The source of the sentiment that MVSO itself gives."""
CROWD = "crowd"
DEFAULT = "default"
"""The name of the embedding and of the clustering that `build` makes."""
PRIVATE = ("photo_tables", "pseudonyms", "questions", "judgements")
"""Tables that no release holds: who uploaders are, the test questions, and what workers said."""
BY_LEXICON, BY_ENCODER, BY_CURATOR = "lexicon", "encoder", "curator"
"""The origins of a sense, a membership or a link."""
BY_SOURCE, BY_USER, BY_TRANSLATOR = "source", "user", "translator"
"""The further origins of English: the ANP itself, a user's table, or a translation model."""
PAIR, WHOLE, OTHER_PHRASE = "pair", "whole", "other"
"""How a key is read: as an adjective with a noun, as one word, name or idiom, or as neither."""
ANNOTATIONS = {"definition": "skos:definition", "alt-label": "skos:altLabel", "note": "skos:note"}

_OPTIONAL = (
    "listed_by",
    *("run", "confidence", "origin", "given"),
    *("adjective_class", "noun_sense", "topic", "theme"),
)
"""Columns that rows may be stored without. They are then null."""


@dataclass(frozen=True)
class Table:
    columns: dict[str, type[pl.DataType]]
    key: tuple[str, ...]
    """The columns that identify a row. Rows are stored in this order."""
    outlives_anps: bool = False
    """Whether its rows stay, unseen, when a rebuild drops their ANP, in case it comes back."""
    costly: str | None = None
    """What to call its rows, if they take so long to make that a rebuild keeps them as they are."""

    @property
    def is_by_photo(self) -> bool:
        """Such a table can outgrow memory, so it is read and written a span of photos at a time."""
        return self.key[0] == "image"

    @property
    def anp_columns(self) -> list[str]:
        return [name for name in ("anp", "other") if name in self.columns]

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.columns)

    def conform(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows with exactly this table's columns, in its order."""
        absent = [name for name in _OPTIONAL if name in self.columns and name not in rows.columns]
        rows = rows.with_columns(**dict.fromkeys(absent))
        extensible = [pl.col("vector")] if "vector" in rows.columns else []
        typed = (pl.col(name).cast(dtype) for name, dtype in self.columns.items())
        return rows.select(*typed, *extensible).sort(self.key, maintain_order=True)


def table(
    key: str,
    /,
    *,
    outlives_anps: bool = False,
    costly: str | None = None,
    **columns: type[pl.DataType],
) -> Table:
    """`key` names the key's columns, with spaces between. They are text unless given a type."""
    names = tuple(key.split())
    return Table(dict.fromkeys(names, String) | columns, names, outlives_anps, costly)


TABLES = {
    # Supplied
    "anps": table("id", language=String, key=String, label=String),
    "sentiments": table("anp source", outlives_anps=True, value=Float64, given=Float64),
    "emotions": table("anp emotion", outlives_anps=True, value=Float64),
    "emotion_checksums": table("anp", outlives_anps=True, checksum=Float64),
    "translations": table(
        "anp english", outlives_anps=True, run=String
    ),  # a run, if a model translated
    "counts": table("anp source", outlives_anps=True, images=Int64),
    "vso": table("id", key=String, images=Int64),
    "edits": table(
        "position",
        position=Int64,
        id=String,
        action=String,
        subject=String,
        level=String,
        target=String,
        language=String,
        value=String,
        subject_members=String,
        target_members=String,
        author=String,
        reason=String,
        row=String,
        named_by=String,
    ),
    "images": table(
        "image",
        title=String,
        uploader=String,
        url=String,
        license=String,
        keywords=String,
        tag_language=String,
        file=String,  # a place on this machine, which no export or release holds
    ),
    "pseudonyms": table("uploader", pseudonym=String),
    "added": table("anp", outlives_anps=True, origin=String),  # ANPs that no source lists
    "published_verdicts": table(  # those that came without their answers
        "anp kind", outlives_anps=True, judgements=Int64, mean=Float64, agreement=Float64
    ),
    "flags": table("anp", outlives_anps=True, flag=String),
    "questions": table("kind language key", expected=Int64),
    "judgements": table(
        "kind language subject worker", outlives_anps=True, anp=String, answer=Int64, expected=Int64
    ),
    # What a table or MVSO says outright. `listed_by` names those tables, with spaces between.
    "listings": table("image anp", outlives_anps=True, listed_by=String),
    "photo_tables": table("name", path=String, from_graph=String),
    "extras": table("s p o"),  # triples that we do not model, in N-Triples syntax
    "lexicon": table(
        "language form position",
        position=Int64,
        lemma=String,
        part_of_speech=String,
        sense=String,
        ili=String,
        english=String,
        cues=String,
        borrowed_from=String,
    ),
    # Derived
    "annotations": table("subject kind language text"),
    "outside_links": table("subject iri", action=String, author=String, reason=String),
    "rejections": table("anp other", author=String, reason=String),
    "vectors": table("text"),  # and `vector`, whose width is the encoder's
    "words": table(
        "anp", adjective=String, noun=String, adjective_id=String, noun_id=String, run=String
    ),
    "readings": table(
        "anp",
        kind=String,
        adjective_sense=String,
        noun_sense=String,
        gloss=String,  # the English that the senses give
        confidence=Float64,
        origin=String,
        run=String,
    ),
    "english": table("anp", english=String, origin=String),
    # The part of the ontology that the graph uses, so that it stands without the files
    "senses": table(
        "id",
        part_of_speech=String,
        label=String,
        definition=String,
        ili=String,
        wikidata=String,
        adjective_class=String,
    ),
    "opposites": table("sense opposite"),
    "themes": table("id language", label=String),
    "variants": table("anp other"),
    "matches": table(
        "anp other method", score=Float64, run=String, confidence=Float64, origin=String
    ),
    "clusters": table(
        "id",
        level=String,
        parent=String,
        run=String,
        adjective_class=String,
        noun_sense=String,
        topic=String,
        theme=String,
    ),
    "memberships": table(
        "anp", cluster=String, clustering=String, confidence=Float64, origin=String
    ),
    "labels": table("cluster language", label=String),
    "verdicts": table(
        "anp kind", outlives_anps=True, judgements=Int64, mean=Float64, agreement=Float64
    ),
    "tags": table(
        "image anp", outlives_anps=True
    ),  # the listings, and the keywords that spell an ANP
    "embeddings": table(
        "embedding anp",
        outlives_anps=True,
        costly="embeddings",
        phrase=Binary,
        adjective=Binary,
        noun=Binary,
        run=String,
    ),
    "groupings": table(
        "clustering anp",
        outlives_anps=True,
        costly="clusterings",
        number=Int64,
        parent=Int64,
        run=String,
    ),
    # Derived from photos, and too costly for a rebuild to drop
    "detections": table(
        "image anp", costly="detections", outlives_anps=True, score=Float64, run=String
    ),
    "impressions": table(
        "image", costly="impressions", sentiment=Float64, emotion=String, run=String
    ),
    "features": table("image", costly="features", features=Binary, run=String),
    "face_counts": table("image", costly="face counts", faces=Int64, run=String),
    "faces": table(
        "image number", number=Int64, left=Int64, top=Int64, width=Int64, height=Int64, size=Float64
    ),
    "portraits": table(
        "anp basis", outlives_anps=True, images=Int64, faces=Int64, face_size=Float64
    ),
    "banks": table(
        "model language",
        costly="banks",
        classes=Int64,
        train=Int64,
        test=Int64,
        top1=Float64,
        top5=Float64,
        split=String,
        run=String,
    ),
    "transfers": table(
        "layer model_language language",
        costly="transfers",
        accuracy=Float64,
        test=Int64,
        run=String,
    ),
    # History
    "baked": table("id", action=String),  # edits that came with their effect already in the base
    "departed": table("anp", outlives_anps=True, subcluster=String, noun_cluster=String),
    "retired": table("id", level=String, language=String, label=String),
    "successions": table("id successor"),
    "runs": table(
        "id",
        stage=String,
        method=String,
        parameters=String,
        model=String,
        revision=String,
        seed=Int64,
        inputs=String,
    ),
}

BASE = "base."
"""Before a table's name: that table as it was supplied or computed, with no edit laid over it."""
COMPUTED = (
    *("words", "readings", "senses", "opposites", "english", "variants", "matches"),
    *("clusters", "memberships", "labels", "themes", "annotations", "retired", "successions"),
)
CURATED = ("anps", "sentiments", "emotions", "emotion_checksums", *COMPUTED)
"""The tables that edits change. Each has a base, which is stored only where it differs."""


def table_named(name: str) -> Table:
    return TABLES[name.removeprefix(BASE)]

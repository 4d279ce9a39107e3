"""An embedding: a phrase, an adjective and a noun vector for each ANP that it covers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from mvso_kg.base.arrays import Floats, unit
from mvso_kg.base.errors import InputError
from mvso_kg.base.words import words
from mvso_kg.methods.space import Space

_PARTS = ("phrase", "adjective", "noun")


@dataclass(frozen=True)
class Embedding:
    """Unit rows, in the order of `ids`."""

    ids: pl.Series
    phrases: Floats
    adjectives: Floats
    nouns: Floats

    @classmethod
    def from_space(cls, space: Space) -> "Embedding":
        adjectives, nouns = (part.vectors[part.word_of] for part in (space.adjectives, space.nouns))
        return cls(space.ids, space.features(), adjectives, nouns)

    @classmethod
    def from_rows(cls, rows: pl.DataFrame) -> "Embedding":
        parts = (
            np.frombuffer(b"".join(rows[part]), "<f2").reshape(rows.height, -1) for part in _PARTS
        )
        return cls(rows["anp"], *(unit(part.astype(np.float32)) for part in parts))

    def rows(self) -> pl.DataFrame:
        """With the vectors as bytes, since embeddings of any widths share one table."""
        parts = zip(_PARTS, (self.phrases, self.adjectives, self.nouns), strict=True)
        packed = {name: [row.tobytes() for row in rows.astype("<f2")] for name, rows in parts}
        return pl.DataFrame({"anp": self.ids} | packed)


def wordings(anps: pl.DataFrame, translations: pl.DataFrame | None) -> pl.DataFrame:
    """Each `anp` with its `words`, `adjective` and `noun`.

    `anps` has `anp`, `language`, `key`, `adjective` and `noun`. With `translations`, the words are
    English ones, the last of which is taken for the noun (2016, section 6.2).
    """
    own = anps.with_columns(
        words=pl.Series([words(*row) for row in anps["key", "language"].rows()]),
        adjective=pl.coalesce("adjective", "noun"),
    )
    columns = ["anp", "words", "adjective", "noun"]
    if translations is None:
        return own[columns].sort("anp")
    parts = pl.col("english").str.extract_all(r"[\p{L}\p{N}]+")
    pivoted = (
        translations.join(anps.filter(pl.col("language") != "en"), on="anp", how="semi")
        .filter(parts.list.len() > 0)
        .sort("anp", parts.list.len() != 2, "english")
        .unique("anp", keep="first")
        .select("anp", words=parts, adjective=parts.list.first(), noun=parts.list.last())
    )
    return pl.concat([own.filter(language="en")[columns], pivoted]).sort("anp")


def token(parts: list[str]) -> str:
    """A whole ANP as one word of a vocabulary."""
    return "_".join(parts)


@dataclass(frozen=True)
class Composed:
    embedding: Embedding
    learned: int
    """How many ANPs had a vector of their own."""
    unknown: Counter[str]
    """Each word with no vector, and how many ANPs it left out."""


def compose(wording: pl.DataFrame, vectors: Mapping[str, Floats], learned: bool) -> Composed:
    """A concept is the sum of its words, or its `learned` vector if it has one (2016, section 5.2).

    Any other ANP with an unknown word is left out: without "happy", a dog is any dog.
    """
    vectors = {word: vector for word, vector in vectors.items() if vector.any()}
    ids, rows, unknown, whole = [], [], Counter[str](), 0
    for anp, parts, adjective, noun in wording.rows():
        missing = {word for word in parts if word not in vectors}
        if learned and len(parts) > 1 and token(parts) in vectors:
            phrase, whole = vectors[token(parts)], whole + 1
        elif missing:
            unknown.update(missing)
            continue
        else:
            phrase = np.sum([vectors[word] for word in parts], axis=0)
        ids.append(anp)
        rows.append([phrase, vectors.get(adjective, phrase), vectors.get(noun, phrase)])
    if not ids:
        examples = ", ".join(word for word, _ in unknown.most_common(5))
        raise InputError(
            f"no ANP has a vector for all of its words. Among the unknown are {examples}"
        )
    stacked = np.array(rows, np.float32).swapaxes(0, 1)
    return Composed(Embedding(pl.Series("anp", ids), *map(unit, stacked)), whole, unknown)

"""spaCy's trained pipelines, where the user has installed them."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

import numpy as np
import polars as pl

from mvso_kg.base.errors import ModelError, needs_extra, one_line
from mvso_kg.base.progress import Progress
from mvso_kg.base.words import as_noun
from mvso_kg.models.tagger.grammar import grammar_of
from mvso_kg.models.tagger.word_classes import Chances

# Largest first. Transformer pipelines are left out, as they need torch.
_SIZES = ("lg", "md", "sm")
_UNUSED = ["parser", "ner", "lemmatizer", "senter"]
_BATCH = 1000


def installed(language: str) -> str | None:
    """The name of the language's largest pipeline, found without importing spaCy."""
    names = sorted(entry_points(group="spacy_models").names)
    own = [name for name in names if name.startswith(f"{language}_core_")]
    return next((name for size in _SIZES for name in own if name.endswith(f"_{size}")), None)


def chances(first: pl.Series, second: pl.Series, pipeline: str, progress: Progress) -> Chances:
    """As `pair_rule.chances`, but 0 or 1, from the tags of each distinct pair read as a phrase."""
    nlp = _load(pipeline)
    from spacy.tokens import Doc

    grammar = grammar_of(nlp.lang)
    pairs = pl.DataFrame({"first": first, "second": second})
    distinct = pairs.filter(pl.col("first") != "", pl.col("second") != "").unique().sort(pl.all())
    phrases = (
        Doc(nlp.vocab, words=[left, as_noun(right, nlp.lang)])
        for left, right in distinct.iter_rows()
    )
    found = np.zeros((len(distinct), 2))
    for row, (left, right) in enumerate(nlp.pipe(phrases, batch_size=_BATCH)):
        if row % _BATCH == 0:
            progress("Tagging pairs", row, len(distinct))
        found[row, 0] = grammar.after > 0 and _modifies(right, left)
        found[row, 1] = _modifies(left, right)
    progress("Tagging pairs", len(distinct), len(distinct))
    answers = distinct.with_columns(noun_first=found[:, 0], noun_second=found[:, 1])
    joined = pairs.join(answers, on=["first", "second"], how="left", maintain_order="left")
    return joined.select("noun_first", "noun_second").fill_null(0.0).to_numpy()


def _modifies(word: Any, noun: Any) -> bool:
    is_participle = word.pos_ == "VERB" and "Part" in word.morph.get("VerbForm")
    return bool((word.pos_ == "ADJ" or is_participle) and noun.pos_ == "NOUN")


@cache
def _load(pipeline: str) -> Any:
    with needs_extra("discovery"):
        import spacy

    try:
        return spacy.load(pipeline, exclude=_UNUSED)
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f"spaCy cannot load {pipeline}: {one_line(error)}") from error

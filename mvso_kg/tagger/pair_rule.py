"""From the classes of two words, their order and their agreement, the chance of an ANP."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from mvso_kg.progress import Progress
from mvso_kg.tagger.grammar import ADJECTIVE, NOUN, grammar_of
from mvso_kg.tagger.word_classes import Chances, classifier

# Below a half, as the product takes the words to be independent, while in fact an adjective
# makes it likelier that an ambiguous word beside it is a noun.
ENOUGH = 0.35
_CLASH = 0.2


def chances(
    first: pl.Series, second: pl.Series, language: str, encoder: str, progress: Progress
) -> Chances:
    """For each pair, the chance of an ANP whose noun is first, and of one whose noun is second."""
    grammar = grammar_of(language)
    vocabulary = pl.concat([first, second]).unique().sort()
    left, right = (vocabulary.search_sorted(side).to_numpy() for side in (first, second))
    classes = classifier(language, encoder).chances(vocabulary.to_list(), progress)
    clashes = [[_matches(vocabulary, pattern) for pattern in pair] for pair in grammar.clashes]

    def modifies(adjective: NDArray[np.integer], noun: NDArray[np.integer]) -> Chances:
        clash = np.zeros(len(adjective), dtype=bool)
        for in_adjective, in_noun in clashes:
            clash |= in_adjective[adjective] & in_noun[noun]
        fit = np.where(clash, _CLASH, 1.0) * (adjective != noun)
        return np.asarray(classes[adjective, ADJECTIVE] * classes[noun, NOUN] * fit)

    before = np.full(len(vocabulary), grammar.before)
    if grammar.leading:
        before[_matches(vocabulary, grammar.leading)] = 1.0
    return np.column_stack(
        [modifies(right, left) * grammar.after, modifies(left, right) * before[left]]
    )


def _matches(words: pl.Series, pattern: str) -> NDArray[np.bool_]:
    found = words.str.contains(pattern.removeprefix("!")).to_numpy()
    return ~found if pattern.startswith("!") else found

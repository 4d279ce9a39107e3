"""From the classes of two words, their order and their agreement, the chance of an ANP."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from mvso_kg.base.progress import Progress
from mvso_kg.models.tagger.grammar import ADJECTIVE, NOUN, grammar_of
from mvso_kg.models.tagger.word_classes import Chances, bounds, classifier

Rows = NDArray[np.integer]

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
    clashes = [[_matches(vocabulary, pattern) for pattern in pair] for pair in grammar.clashes]
    before = np.full(len(vocabulary), grammar.before)
    if grammar.leading:
        before[_matches(vocabulary, grammar.leading)] = 1.0

    def agreement(adjective: Rows, noun: Rows) -> Chances:
        clash = np.zeros(len(adjective), dtype=bool)
        for in_adjective, in_noun in clashes:
            clash |= in_adjective[adjective] & in_noun[noun]
        return np.where(adjective == noun, 0.0, np.where(clash, _CLASH, 1.0))

    adjectives, nouns = np.column_stack([right, left]), np.column_stack([left, right])
    fit = np.column_stack(
        [grammar.after * agreement(right, left), before[left] * agreement(left, right)]
    )

    def joint(classes: Chances) -> Chances:
        return np.asarray(fit * classes[adjectives, ADJECTIVE] * classes[nouns, NOUN])

    # Encoding is the cost, so a word stays undecided if no class could make its pairs ANPs.
    words = vocabulary.to_list()
    classes = bounds(words, language)
    is_open = joint(classes) >= ENOUGH
    needed = [row for row in np.union1d(adjectives[is_open], nouns[is_open]) if classes[row].all()]
    if needed:
        model = classifier(language, encoder)
        classes[needed] = model.chances([words[row] for row in needed], progress)
    return np.asarray(is_open * joint(classes))


def _matches(words: pl.Series, pattern: str) -> NDArray[np.bool_]:
    found = words.str.contains(pattern.removeprefix("!")).to_numpy()
    return ~found if pattern.startswith("!") else found

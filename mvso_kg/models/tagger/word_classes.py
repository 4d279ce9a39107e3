"""How likely a word is to be an adjective, a noun and so on, out of context."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mvso_kg.base.arrays import Floats
from mvso_kg.base.progress import Progress, silent
from mvso_kg.models.tagger.cues import Cues, dictionary_cues, lemma, spelling_cues
from mvso_kg.models.tagger.grammar import ADJECTIVE, CLASSES, NOUN, grammar_of, listed_languages
from mvso_kg.models.text.cache import remembered
from mvso_kg.models.text.encoder import Encoder, shared_encoder

Chances = NDArray[np.float64]

# Unit vectors have small coordinates, which the penalty would drown beside cues of size 1.
_VECTOR_SCALE = 5.0
_INVERSE_PENALTY = 2.0
_BORROWED_WORDS = 2400
_LEMMA_ODDS = 5.0
_WORDS_AT_ONCE = 2000


class WordClassifier:
    """A logistic regression on vectors and cues, fitted to the word lists of one language.

    A language without lists borrows from all the others, through the vectors and the spelling.
    """

    def __init__(self, language: str, encoder: Encoder) -> None:
        from scipy.sparse import hstack
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        self._language, self._encoder = language, encoder
        self._listed = grammar_of(language).classes
        # An inflected form of a listed adjective or noun is likely to be one too.
        self._by_lemma = {
            lemma(word, language): places[0]
            for word, places in self._listed.items()
            if places in ([ADJECTIVE], [NOUN])
        }
        examples = _examples(language)
        self._columns = DictVectorizer()
        cues = self._columns.fit_transform([self._cues(w, source) for w, source, _ in examples])
        vectors = self._vectors([word for word, _, _ in examples])
        model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=300, tol=1e-3)
        model.fit(hstack([vectors, cues], format="csr"), [place for _, _, place in examples])
        self._on_vector, self._on_cues = np.split(model.coef_, [vectors.shape[1]], axis=1)
        self._intercept = model.intercept_

    def chances(self, words: Sequence[str], progress: Progress = silent) -> Chances:
        """A row for each word and a column for each of `CLASSES`."""
        parts = []
        for done in range(0, len(words), _WORDS_AT_ONCE):
            progress("Tagging words", done, len(words))
            parts.append(self._predict(list(words[done : done + _WORDS_AT_ONCE])))
        progress("Tagging words", len(words), len(words))
        return np.vstack(parts)

    def _predict(self, words: list[str]) -> Chances:
        cues = self._columns.transform([self._cues(word, self._language) for word in words])
        # Unlike BLAS, einsum adds in the same order however many words there are.
        scores = np.einsum("ij,kj->ik", self._vectors(words), self._on_vector)
        odds = np.exp(scores + cues @ self._on_cues.T + self._intercept)
        if self._by_lemma:
            for row, word in enumerate(words):
                if (place := self._by_lemma.get(lemma(word, self._language))) is not None:
                    odds[row, place] *= _LEMMA_ODDS
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _cues(self, word: str, language: str) -> Cues:
        cues = spelling_cues(word, language)
        return cues | dictionary_cues(word, language) if self._listed else cues

    def _vectors(self, words: list[str]) -> Floats:
        return remembered(self._encoder, words) * np.float32(_VECTOR_SCALE)


def bounds(words: Sequence[str], language: str) -> Chances:
    """The most that each class's chance can be, without the encoder.

    This is the answer for listed words, numbers and signs. The other words get a row of ones.
    """
    listed = grammar_of(language).classes
    chances = np.zeros((len(words), len(CLASSES)))
    for row, word in enumerate(words):
        if places := listed.get(word):
            chances[row, places] = 1 / len(places)
        elif word[:1].isalpha() and not any(map(str.isdigit, word)):
            chances[row] = 1
    return chances


@cache
def classifier(language: str, encoder: str) -> WordClassifier:
    """Fitted once in a process."""
    return WordClassifier(language, shared_encoder(encoder))


def _examples(language: str) -> list[tuple[str, str, int]]:
    """Words to learn from, each with its language and class."""
    is_listed = language in listed_languages()
    examples = [
        (word, source, place)
        for source in ([language] if is_listed else listed_languages())
        for word, places in grammar_of(source).classes.items()
        for place in places
    ]
    return examples if is_listed else examples[:: max(1, len(examples) // _BORROWED_WORDS)]

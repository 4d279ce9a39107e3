"""A source's adjectives, or its nouns, with vectors corrected by how the source uses them.

An encoder that sees a word alone cannot tell French "sale" (dirty) from English "sale". Here a word
belongs to one language and one part of speech, and learns from the ANPs that hold it.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from mvso_kg.base.arrays import Floats, Rows, unit
from mvso_kg.base.neighbours import best_products, paired_products
from mvso_kg.models.text.vectors import Vectors

# How much of a phrase's vector is owed to its other word.
_PARTNER_SHARE = 0.6
_USAGE_WEIGHT = 2.0
# Squared votes, so that one chance pairing counts for little and five for much.
_VOTES_FOR_HALF_TRUST = 8


@dataclass(frozen=True)
class WordVectors:
    """A vector and a language for each word, and the word of each ANP."""

    vectors: Floats
    languages: Rows
    word_of: Rows

    @classmethod
    def of(cls, spellings: pl.Series, languages: Rows, vectors: Vectors) -> "WordVectors":
        """From each ANP's word and language."""
        codes = languages << 32 | spellings.rank("dense").to_numpy()
        _, first_use, word_of = np.unique(codes, return_index=True, return_inverse=True)
        return cls(vectors.of(spellings[first_use]), languages[first_use], word_of)

    def in_context(self, phrases: Floats, partners: "WordVectors") -> "WordVectors":
        """Move each word towards what its phrases mean once their other word is taken out."""
        anps = np.arange(len(phrases))
        usage = self._tally(self.word_of, anps, len(anps)) @ phrases
        company = self._tally(self.word_of, partners.word_of, len(partners.vectors))
        usage -= _PARTNER_SHARE * (company @ partners.vectors)
        usage /= np.bincount(self.word_of)[:, None] + 1
        return replace(self, vectors=unit(self.vectors + _USAGE_WEIGHT * usage))

    def aligned(self, first: Rows, second: Rows) -> "WordVectors":
        """Move each word towards those that stand in its place in these translated ANPs."""
        votes = self._tally(self.word_of[first], self.word_of[second], len(self.vectors))
        votes = (votes + votes.T).power(2)
        pull = votes @ self.vectors / (votes.sum(axis=1)[:, None] + _VOTES_FOR_HALF_TRUST)
        return replace(self, vectors=unit(self.vectors + pull))

    def mapped(self, matrix: Floats) -> "WordVectors":
        return replace(self, vectors=unit(self.vectors @ matrix))

    def summed(self, groups: Rows) -> Floats:
        """For each group of ANPs, the sum of their words' vectors."""
        sums: Floats = self._tally(self.word_of, groups, groups.max() + 1).T @ self.vectors
        return sums

    def cosines(self, first: Rows, second: Rows) -> Floats:
        """Between the words of each pair of ANPs."""
        codes = self.word_of[first] << 32 | self.word_of[second]
        distinct, inverse = np.unique(codes, return_inverse=True)
        return paired_products(self.vectors, distinct >> 32, distinct & 0xFFFFFFFF)[inverse]

    def best_cosines(self, anps: Rows, languages: Rows) -> Floats:
        """Between each ANP's word and the closest word of the given language or a larger one."""
        return self._best_by_language[self.word_of[anps], languages]

    @cached_property
    def _best_by_language(self) -> Floats:
        best = best_products(self.vectors, self.languages)
        return np.maximum.accumulate(best[:, ::-1], axis=1)[:, ::-1]

    def _tally(self, words: Rows, columns: Rows, width: int) -> csr_array:
        ones = np.ones(len(words), np.float32)
        return csr_array((ones, (words, columns)), shape=(len(self.vectors), width))

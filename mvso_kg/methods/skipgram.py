"""Skip-gram vectors from a corpus that is streamed (2016, section 5.1)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import InputError, needs_extra
from mvso_kg.base.folding import squashed
from mvso_kg.methods.embedding import token

_HAN = re.compile("[\u3400-\u9fff]{2,}")


@dataclass(frozen=True)
class SkipGramSettings:
    window: int = defaults.WINDOW
    anp_tokens: bool = False
    """Whether an ANP in the text is one token."""
    dimensions: int = defaults.DIMENSIONS
    min_count: int = defaults.MIN_COUNT
    epochs: int = defaults.SKIP_GRAM_EPOCHS
    workers: int = defaults.SKIP_GRAM_WORKERS
    """With more than one, the same seed gives other vectors each time."""
    seed: int = defaults.SEED

    def __post_init__(self) -> None:
        if min(self.window, self.dimensions, self.min_count, self.epochs, self.workers) < 1:
            raise InputError("the window, dimensions, count, epochs and workers must be at least 1")


class Tokeniser:
    """Lower-case words. Chinese is cut at the graph's own words, and else at each character."""

    def __init__(self, anps: list[list[str]], anp_tokens: bool) -> None:
        chinese = {word for parts in anps for word in parts if _HAN.fullmatch(word)}
        longest_first = sorted(chinese, key=lambda word: (-len(word), word))
        self._word = "|".join(
            [*longest_first, r"\p{Han}", r"[\p{L}\p{N}\p{M}\x{200c}--\p{Han}]+(?:[-'][\p{L}]+)*"]
        )
        # Two spaces between words let neighbouring ANPs both be replaced.
        spaced = {f" {'  '.join(parts)} ": f" {token(parts)} " for parts in anps if len(parts) > 1}
        self._joined = spaced if anp_tokens else {}
        phrases = pl.Series([" ".join(parts) for parts in anps], dtype=pl.String)
        self._unsquashed = dict(
            zip(pl.select(squashed(pl.lit(phrases))).to_series(), phrases, strict=True)
        )

    def sentences(self, rows: pl.DataFrame) -> pl.Series:
        """A line of tokens for each row of `text` and `tags`. No ANP spans two tags."""
        tags = pl.col("tags").list.eval(pl.element().str.to_lowercase().replace(self._unsquashed))
        words = pl.element().str.normalize("NFC").str.to_lowercase().str.extract_all(self._word)
        pieces = pl.concat_list(pl.col("text"), tags.fill_null([])).list.drop_nulls()
        lines = " " + pieces.list.eval(words.list.join("  ")).list.join("   ") + " "
        return rows.select(
            lines.str.replace_many(self._joined, leftmost=True) if self._joined else lines
        ).to_series()


def skip_gram(
    sentences: Iterable[pl.Series], wanted: set[str], settings: SkipGramSettings, scratch: Path
) -> tuple[dict[str, Floats], int]:
    """The vectors of the wanted tokens, and how many tokens the corpus has."""
    with needs_extra("words"):
        from gensim.models import Word2Vec

    with (corpus := scratch / "corpus.txt").open("wb") as file:
        for lines in sentences:
            lines.to_frame().write_csv(file, include_header=False, quote_style="never")
    model = Word2Vec(
        sg=1,
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        workers=settings.workers,
        seed=settings.seed,
    )
    model.build_vocab(corpus_file=str(corpus))
    if not len(model.wv):
        raise InputError(f"no word of the corpus occurs {settings.min_count} times")
    model.train(
        corpus_file=str(corpus), total_words=model.corpus_total_words, epochs=settings.epochs
    )
    return {word: model.wv[word] for word in wanted if word in model.wv}, model.corpus_total_words

"""Tags and text as the word pairs that they may spell."""

import polars as pl
from polars import col

from mvso_kg.base.errors import needs_extra
from mvso_kg.base.folding import lower_case
from mvso_kg.models.text.dictionaries import HAN, simplified
from mvso_kg.readers.photos.fields import without_markup

LINKER = "的"
"""Chinese may put this between an adjective and its noun."""
_LONGEST = 48
_WORD = r"[\p{L}\p{M}\x{200c}]+"


def spaced(text: pl.Expr) -> pl.Expr:
    """With one space between words, where a tag may also have `_`, `-` or 的."""
    return text.str.replace_all(rf"[\s_-]+|\B{LINKER}\B\s*|{LINKER}\s+", " ").str.strip_chars()


def spelling_of(forms: pl.Series) -> pl.Series:
    """What stays the same however a pair is spaced, and in either Chinese script."""
    return simplified(forms.str.replace_all(" ", "", literal=True))


def tag_forms(tags: pl.Series) -> pl.DataFrame:
    """For each distinct `tag` of one or two words: its `form` in lower case, and its `spelling`."""
    forms = tags.unique().to_frame("tag").filter(col("tag").str.len_bytes() <= 3 * _LONGEST)
    is_plain = col("tag").str.contains("^[a-z]+$")  # most are, and need no further work
    others = forms.filter(~is_plain).with_columns(form=spaced(lower_case(col("tag"))))
    others = others.filter(col("form").str.contains(f"^{_WORD}( {_WORD})?$"))
    plain = forms.filter(is_plain).with_columns(form="tag", spelling="tag")
    both = pl.concat([plain, others.with_columns(spelling=spelling_of(others["form"]))])
    return both.filter(col("form").str.len_chars() <= _LONGEST)


def prose(photos: pl.DataFrame) -> pl.Series:
    """Each photo's title, description and tags of several words, with a stop between them."""
    phrases = col("tags").list.filter(pl.element().str.contains(r"\w[ _]\w+[ _]\w"))
    parts = "title", without_markup(col("description")), phrases.list.join(" . ")
    text = pl.concat_str(parts, separator=" . ", ignore_nulls=True)
    return photos.select(text.str.normalize("NFC").str.replace_all("\n", " . ")).to_series()


def adjacent_words(texts: pl.Series) -> pl.DataFrame:
    """Each `row` with a `tag` for every two words that have only spaces between them."""
    if (places := texts.str.contains(HAN).arg_true()).len():
        texts = texts.clone().scatter(places, list(map(_segmented, texts[places])))
    words = (
        texts.str.extract_all(r"[\w\x{200c}'’-]+|[^\w\s]")
        .to_frame("word")
        .with_row_index("row")
        .explode("word")
    )
    is_word = col("word").str.contains(f"^{_WORD}$")
    return (
        words.with_columns(is_word=is_word, after=col("word").shift(-1))
        .filter("is_word", col("is_word").shift(-1), col("row") == col("row").shift(-1))
        .select("row", tag=col("word") + " " + col("after"))
    )


def _segmented(text: str) -> str:
    with needs_extra("discovery"):
        import jieba
    jieba.setLogLevel("ERROR")
    return " ".join(word for word in jieba.cut(text) if word != LINKER)

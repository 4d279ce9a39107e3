"""From a source's key to a readable label, its words, and the strings to encode."""

import re
import unicodedata

import polars as pl

from mvso_kg.stages.seeds import ADJECTIVES, NOUNS

_HAN = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
_SPACE_WITHIN_CHINESE = re.compile(f"(?<={_HAN}) (?={_HAN})")
_DOTLESS_I_LANGUAGES = {"tr", "az"}


def label(key: str) -> str:
    """The key as people write it.

    >>> label("Özel_konser"), label("小_嬰兒")
    ('Özel konser', '小嬰兒')
    """
    return _SPACE_WITHIN_CHINESE.sub("", " ".join(_split(key)))


def words(key: str, language: str) -> list[str]:
    """The key's words in lower case. There is always at least one.

    >>> words("IŞIKLI_İzmir", "tr")
    ['ışıklı', 'izmir']
    """
    text = unicodedata.normalize("NFC", key).replace("İ", "i")
    if language.split("-")[0] in _DOTLESS_I_LANGUAGES:
        text = text.replace("I", "ı")
    return _split(text.lower())


def phrase(key: str, language: str) -> str:
    """The string whose vector stands for the whole ANP."""
    return label(" ".join(words(key, language)))


def texts_to_encode(anps: pl.DataFrame) -> list[str]:
    """Every string that the stages look up, sorted."""
    texts = {*ADJECTIVES, *NOUNS}
    for key, language in anps.select("key", "language").iter_rows():
        texts.update(words(key, language), [phrase(key, language)])
    return sorted(texts)


def _split(key: str) -> list[str]:
    text = unicodedata.normalize("NFC", key)
    return text.replace("_", " ").split() or [text]

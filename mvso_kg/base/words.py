"""From a source's key to a readable label and its words."""

import re
import unicodedata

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
    *others, last = words(key, language)
    return label(" ".join([*others, as_noun(last, language)]))


def as_noun(word: str, language: str) -> str:
    """The word as a noun is written. Encoders read German "boot" as English, but not "Boot"."""
    return word.capitalize() if language.split("-")[0] == "de" else word


def _split(key: str) -> list[str]:
    text = unicodedata.normalize("NFC", key)
    return text.replace("_", " ").split() or [text]

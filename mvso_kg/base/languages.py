"""Languages as people name them, and as BCP 47 codes. The names are Unicode CLDR's, from Babel."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from mvso_kg.base.errors import InputError

# Everyday English names that CLDR has replaced or never had.
_OTHER_NAMES = {
    "bengali": "bn",
    "castilian": "es",
    "farsi": "fa",
    "mandarin": "zh",
    "oriya": "or",
    "slovene": "sl",
}
_CODE = re.compile(r"([a-z]{2,3})(?: ([a-z]{4}))?(?: ([a-z]{2}|[0-9]{3}))?")


def language_code(text: str) -> str:
    """The BCP 47 code of a language, given its English name or a code, in any letter case.

    >>> [language_code(text) for text in ("ENGLISH", "farsi", "zh_hant", "deu")]
    ['en', 'fa', 'zh-Hant', 'de']
    """
    code = find_language(text)
    if code is None:
        raise InputError(
            f"{text!r} names no language. Use an English name, such as Portuguese, "
            "or a code, such as pt or pt-BR"
        )
    return code


def find_language(text: str) -> str | None:
    """As `language_code`, but None for text that names no language."""
    words = _fold(text)
    # Codes come first: "ga" is Irish, although a language is also called Ga.
    return _from_code(words) or _codes_by_name().get(words)


def language_name(code: str) -> str:
    """The English name of a language, or the code itself if it has none.

    >>> language_name("pt-BR"), language_name("de-LU")
    ('Brazilian Portuguese', 'German (LU)')
    """
    names = _english("languages")
    language, *rest = code.split("-")
    if name := names.get(code.replace("-", "_")):
        return name
    return f"{names[language]} ({', '.join(rest)})" if language in names else code


def _from_code(words: str) -> str | None:
    from babel.core import get_global

    match = _CODE.fullmatch(words)
    if not match:
        return None
    language, script, region = match[1], (match[2] or "").title(), (match[3] or "").upper()
    if not _in_use(language):
        language = get_global("language_aliases").get(language, "")
    known = (
        _in_use(language)
        and (not script or script in _english("scripts"))
        and (not region or region in _english("territories"))
    )
    return "-".join(filter(None, (language, script, region))) if known else None


def _in_use(language: str) -> bool:
    """ISO 639 makes a language of most three-letter words ("all", "new"); CLDR's locales do not."""
    from babel import localedata

    named = language in _english("languages")
    return named and (len(language) == 2 or localedata.exists(language))


@cache
def _codes_by_name() -> dict[str, str]:
    codes = {
        _fold(name): code.replace("_", "-")
        for code, name in _english("languages").items()
        if _in_use(code.partition("_")[0])
    }
    return codes | _OTHER_NAMES


@cache
def _english(kind: str) -> Mapping[str, str]:
    # Imported here, as the command line imports this module even for --help.
    from babel import Locale

    return dict(getattr(Locale("en"), kind))


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_()-]+", " ", bare).strip()

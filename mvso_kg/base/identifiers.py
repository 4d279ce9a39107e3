"""Local identifiers: what follows a namespace in an IRI.

They are ASCII, and valid as they stand in an IRI, a Turtle prefixed name, JSON and XML, so nothing
downstream escapes them. A full stop separates their parts.
"""

import re

_UNSAFE = re.compile(r"[^A-Za-z0-9_-]+")


def percent_encoded(text: str) -> str:
    return _UNSAFE.sub(lambda found: "%" + found[0].encode().hex("%").upper(), text)


def anp_id(language: str, key: str) -> str:
    """
    >>> anp_id("de", "schöner_tag")
    'de.sch%C3%B6ner_tag'
    """
    return f"{language}.{percent_encoded(key)}"


def word_id(language: str, part_of_speech: str, word: str) -> str:
    return f"{language}.{part_of_speech}.{percent_encoded(word)}"

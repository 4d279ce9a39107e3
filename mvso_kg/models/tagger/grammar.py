"""What is known of a language: word order, agreement, and model-labelled lists of words.

Each language is one file in `grammars/`, whose keys are the fields of `Grammar` and `CLASSES`.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from mvso_kg.models.tagger.spelling import spelling

CLASSES = ("adjectives", "nouns", "verbs", "adverbs", "function_words", "names")
ADJECTIVE, NOUN = 0, 1

_FOLDER = files("mvso_kg.models.tagger") / "grammars"
# Of the languages without a file, those whose adjectives usually follow the noun.
_NOUN_FIRST = "br ca cy eu ga gd gl he id km la lo ms mt oc pt ro sq sw th vi"


@dataclass(frozen=True)
class Grammar:
    classes: dict[str, list[int]] = field(default_factory=dict)
    """Each listed word's places in `CLASSES`. An ambiguous word has several."""
    before: float = 1.0
    """How readily an adjective comes before its noun, from 0 to 1."""
    after: float = 0.0
    leading: str = ""
    """A pattern for the adjectives that come first, whatever the usual order."""
    clashes: list[list[str]] = field(default_factory=list)
    """Patterns for an adjective and a noun that disagree. A leading ! negates one."""
    relatives: str = ""
    """Changes of ending, such as `o>a`, or of beginning, such as `un<`, that only some classes
    of word undergo."""


def listed_languages() -> list[str]:
    names = [file.name for file in _FOLDER.iterdir()]
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def grammar_of(language: str) -> Grammar:
    """The language's file, or just its word order if it has none."""
    if language not in listed_languages():
        return Grammar(before=0.7, after=1.0) if language in _NOUN_FIRST.split() else Grammar()
    entries = tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))
    classes: dict[str, list[int]] = {}
    for place, name in enumerate(CLASSES):
        for word in dict.fromkeys(spelling(w, language) for w in entries.pop(name).split()):
            classes.setdefault(word, []).append(place)
    return Grammar(classes, **entries)

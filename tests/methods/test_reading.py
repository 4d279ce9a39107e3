"""Reading ANPs with a lexicon of a few made-up rows."""

import polars as pl
import pytest

from mvso_kg.methods.senses.dictionary import Dictionary
from mvso_kg.methods.senses.reading import read_anps

SENSES = pl.DataFrame(
    [
        ("real.a", "real", None),
        ("royal.a", "royal", None),
        ("old.a", "old", None),
        ("elderly.a", "elderly", None),
        ("palace.n", "palace", "buildings"),
        ("friend.n", "friend", "people"),
        ("old-man.n", "old man", "people"),
        ("life.n", "life", "body"),
        ("still-life.n", "still life", "arts"),
    ],
    ["id", "label", "theme"],
    orient="row",
)
LEXICON = pl.DataFrame(
    [
        ("real", None, "adjective", "real.a", None, None),
        ("real", None, "adjective", "royal.a", None, "palacio"),
        ("viejo", None, "noun", "old-man.n", None, None),
        ("viejo", None, "adjective", "old.a", None, None),
        ("viejo", None, "adjective", "elderly.a", None, "@people"),
        ("palacio", None, "noun", "palace.n", None, None),
        ("palacios", "palacio", "noun", "palace.n", "palaces", None),
        ("amigo", None, "noun", "friend.n", None, None),
        ("vída", None, "noun", "life.n", None, None),
        ("naturaleza muerta", None, "idiom", "still-life.n", None, None),
        ("veo", None, "other", None, "I see", None),
    ],
    ["form", "lemma", "part_of_speech", "sense", "english", "cues"],
    orient="row",
).with_columns(language=pl.lit("es"), ili=None)


def read(key, language="es", noun=None):
    """The kind, and the English of each word. Without a `noun`, the classifier guessed the last."""
    row = {"id": "x", "language": language, "key": key, "noun": noun or key.split("_")[-1]}
    anps = pl.DataFrame([row | {"is_noun_fixed": noun is not None}])
    [reading] = read_anps(anps, Dictionary(LEXICON, SENSES))
    return reading.kind, reading.adjective and reading.adjective.english, reading.noun.english


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("amigo_real", ("pair", "real", "friend")),
        ("palacio_real", ("pair", "royal", "palace")),
        ("Palacios_REAL", ("pair", "royal", "palaces")),
        ("viejo_palacio", ("pair", "old", "palace")),
        ("amigo_viejo", ("pair", "elderly", "friend")),
        ("viejo_real", ("pair", "real", "old man")),
        ("vida_real", ("pair", "real", "life")),
        ("amigo_palacio", ("pair", "palace", "friend")),
        ("naturaleza_muerta", ("whole", None, "still life")),
        ("palacio", ("whole", None, "palace")),
        ("veo_palacio", ("other", None, "I see palace")),
        ("palacio_zzz", ("pair", None, "palace")),
        ("zzz_real", ("pair", "real", None)),
        ("no_viejo_palacio", ("whole", None, None)),
    ],
)
def test_cues_order_idioms_and_unknown_words(key, expected):
    assert read(key) == expected


def test_a_regional_variety_has_its_languages_words_and_another_language_does_not():
    assert read("palacio_real", "es-MX") == ("pair", "royal", "palace")
    assert read("palacio_real", "pt") == ("pair", None, None)


def test_a_curators_noun_wins_over_the_usual_order():
    assert read("amigo_palacio", noun="palacio") == ("pair", "friend", "palace")

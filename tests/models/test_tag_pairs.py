import polars as pl
import pytest
from polars.testing import assert_frame_equal
from support import missing

from mvso_kg.base.errors import InputError
from mvso_kg.models.tagger import pipelines, tag_pairs
from mvso_kg.models.tagger.grammar import CLASSES, grammar_of, listed_languages

LABSE = "encoder:sentence-transformers/LaBSE"


def frame(*pairs):
    rows = [pair.split(" ") for pair in pairs]
    return pl.DataFrame(rows, ["language", "first", "second"], orient="row")


def nouns(*pairs, tagger="encoder"):
    return tag_pairs(frame(*pairs), tagger)["noun"].to_list()


@pytest.fixture
def english_pipeline():
    return pipelines.installed("en") or missing("needs spaCy's en_core_web_sm")


@pytest.mark.parametrize(
    ("pair", "noun"),
    [
        ("en desolate moorland", "moorland"),
        ("en abandoned factory", "factory"),
        ("en Beautiful SUNSET", "SUNSET"),
        ("es casa encantada", "casa"),
        ("es viejo faro", "faro"),
        ("de verschneiter wanderweg", "wanderweg"),
        ("de-AT alte Mühle", "Mühle"),
        ("pl kościół gotycki", "kościół"),
        ("ru Тёмный переулок", "переулок"),
        ("tr KIRMIZI elma", "elma"),
        ("ar سَمَاء صافية", "سَمَاء"),
        ("fa بهترین دوست", "دوست"),
        ("zh 美丽 风景", "风景"),
        ("zh-Hant 美麗的 風景", "風景"),
        ("zh 美麗 的風景", "風景"),
        ("zh 主要 目的", "目的"),
    ],
)
def test_an_anp_names_its_noun_as_written(pair, noun):
    assert nouns(pair) == [noun]


@pytest.mark.parametrize(
    "pair",
    [
        "en dog house",
        "en new york",
        "en tiananmen square",
        "en three dogs",
        "en the sky",
        "en 2012 sunset",
        "en sky blue",
        "en red red",
        "es casas viejo",
        "de schön wetter",
        "ru красивая дом",
        "ar البيت جميل",
        "zh 美丽 的",
    ],
)
def test_compounds_names_numerals_wrong_order_and_disagreement_are_no_anps(pair):
    assert nouns(pair) == [None]


def test_a_language_without_lists_borrows_from_the_others():
    pairs = ["pt praia deserta", "pt velho castelo", "pt duas casas", "pt comer peixe"]
    assert nouns(*pairs) == ["praia", "castelo", None, None]


def test_rows_keep_their_order_and_columns():
    pairs = frame("en old man", "es el perro", "en old man").with_columns(
        photos=pl.Series([3, 2, 1])
    )
    assert tag_pairs(pairs, "encoder").rows() == [
        ("en", "old", "man", 3, 1, "man", LABSE),
        ("es", "el", "perro", 2, 0, None, LABSE),
        ("en", "old", "man", 1, 1, "man", LABSE),
    ]


def test_an_answer_does_not_depend_on_the_other_rows():
    words = ["rustic", "barn", "misty", "fjord", "hiking", "velvet", "drowsy", "kitten"]
    pairs = frame(*(f"en {first} {second}" for first in words for second in words))
    alone = pl.concat(tag_pairs(row, "encoder") for row in pairs.iter_slices(1))
    assert_frame_equal(tag_pairs(pairs, "encoder"), alone)


def test_no_rows_and_empty_cells():
    assert tag_pairs(frame("en a b").clear()).schema == tag_pairs(frame("en a b")).schema
    blanks = pl.DataFrame(
        {"language": "en", "first": ["old", None, " "], "second": ["", "dog", "_"]}
    )
    assert tag_pairs(blanks)["is_anp"].to_list() == [0, 0, 0]


@pytest.mark.parametrize(
    ("pairs", "tagger", "message"),
    [
        (frame("en old man"), "brill", "'brill' is no tagger"),
        (frame("en old man").drop("second"), "auto", "lack a column: second"),
        (frame("elvish old man"), "auto", "'elvish' names no language"),
        (frame("fa گل زیبا"), "spacy", "no spaCy pipeline is installed for Persian"),
    ],
)
def test_bad_input_is_refused(pairs, tagger, message):
    with pytest.raises(InputError, match=message):
        tag_pairs(pairs, tagger)


def test_spacy(english_pipeline):
    pairs = ["en Old man", "en painted statues", "en dog house", "en three dogs"]
    assert nouns(*pairs, tagger="spacy") == ["man", "statues", None, None]


def test_auto_takes_spacy_where_it_has_a_pipeline(english_pipeline):
    tagged = tag_pairs(frame("en old man", "fa گل زیبا"))
    assert tagged["tagger"].to_list() == [f"spacy:{english_pipeline}", LABSE]


@pytest.mark.parametrize("language", listed_languages())
def test_each_language_lists_every_class(language):
    listed = {place for places in grammar_of(language).classes.values() for place in places}
    assert len(listed) == len(CLASSES)

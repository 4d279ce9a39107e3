import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars import col
from support import write_csv

from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import silent
from mvso_kg.discovery.formulas import anp_sentiment
from mvso_kg.discovery.gathering import selected_images
from mvso_kg.discovery.keywords import emotion_keywords
from mvso_kg.discovery.sentiment import Scorer
from mvso_kg.discovery.settings import MVSO_LANGUAGES, Settings
from mvso_kg.discovery.spelling import adjacent_words, tag_forms
from mvso_kg.readers.lexicons import read_lexicon


@pytest.mark.parametrize(
    ("adjective", "noun", "score"),
    [(0.5, 0.25, 0.75), (-0.5, -0.25, -0.75), (-0.5, 0.9, -0.5), (0.5, 0.0, 0.5), (0.0, 0.9, 0.0)],
)
def test_equation_1(adjective, noun, score):
    assert pl.select(anp_sentiment(pl.lit(adjective), pl.lit(noun))).item() == score


def test_tags_have_one_spelling_however_they_are_typed():
    tags = ["Happy Dog", "happy_dog", "happy-dog", "HAPPYDOG", "a happy dog", "dog2", "美麗的風景"]
    assert dict(tag_forms(pl.Series(tags))["tag", "spelling"].rows()) == dict.fromkeys(
        tags[:4], "happydog"
    ) | {"美麗的風景": "美丽风景"}


def test_words_are_adjacent_only_within_a_phrase():
    pairs = adjacent_words(pl.Series(["An old house, red door", "dark", "美丽的风景"]))
    assert pairs.rows() == [(0, "An old"), (0, "old house"), (0, "red door"), (2, "美丽 风景")]


@given(
    st.lists(st.tuples(st.integers(0, 1), st.sampled_from("abc"), st.booleans()), min_size=1),
    st.integers(0, 9),
)
def test_selecting_from_the_shards_selections_is_selecting_from_all(photos, cut):
    rows = pl.DataFrame(photos, ["number", "uploader", "is_tag"], orient="row")
    rows, settings = (
        rows.with_columns(draw=pl.int_range(pl.len()).hash()),
        Settings(images=3, per_uploader=2),
    )
    parts = pl.concat(selected_images(part, settings) for part in (rows[:cut], rows[cut:]))
    assert selected_images(parts, settings).equals(selected_images(rows, settings))


def test_every_language_has_keywords_for_every_emotion_and_they_can_be_replaced(tmp_path):
    ours = emotion_keywords(MVSO_LANGUAGES, None, needed=True)
    assert ours.n_unique(["language", "emotion"]) == 12 * 24
    assert not ours["language", "keyword"].is_duplicated().any()
    rows = [
        ("Language", "Emotion", "Keywords"),
        *(("English", e.title(), f"{e}; x{e}") for e in ours["emotion"].unique()),
    ]
    own = emotion_keywords(["en", "de"], write_csv(tmp_path / "a.csv", rows), needed=True)
    assert own.filter(language="en").height == 48
    assert own.filter(language="de").equals(ours.filter(language="de"))
    with pytest.raises(InputError, match="English has no keyword for"):
        emotion_keywords(["en"], write_csv(tmp_path / "a.csv", rows[:-1]), needed=False)


LEXICONS = {
    "SentiWordNet_3.0.0.txt": "# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n"
    "a\t00000001\t0.75\t0\thappy#1 glad#2\tglad\na\t00000002\t0\t0.375\thappy#2\tdazed\nn\t00000003\t0\t1\thappy#1\tnone\n\t\t\t\t#\t\n",
    "EmotionLookupTable.txt": "happ*\t2\tfrom a list\nsad\t-4\t\n",
    "AFINN-en-165.txt": "happy\t3\ncan't stand\t-3\n",
    "vader_lexicon.txt": '":\t-1.0\t0.5\t[-1, -1]\nhappy\t2.0\t0.9\t[1, 3]\n',
    "scores_english.csv": "Word;Score\nHappy;0,25\nSad;-1\n",
    "positive-words-en.txt": "; a comment\n\nhappy\nglad\n",
    "negative-words-en.txt": "sad\n",
}


def test_each_lexicon_is_read_on_one_scale_and_they_are_averaged(tmp_path):
    for name, text in LEXICONS.items():
        (tmp_path / name).write_text(text)
    lexicons = [read_lexicon(str(tmp_path / name)) for name in LEXICONS]

    def happy(chosen):
        words = pl.DataFrame({"word": ["happier"], "lemma": ["happy"]})
        return Scorer(chosen, "fast", silent).scores(words, "adjective", "en").item()

    each = [(0.75 - 0.375 / 2) / 1.5, 0.4, 0.6, 0.5, 0.25, 1.0]
    assert [happy([one]) for one in lexicons[:-1]] == pytest.approx(each)
    assert happy(lexicons) == pytest.approx(sum(each) / 6)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("mine.csv", "good,1\n", "LANGUAGE=FILE"),
        ("words-de.txt", "gut\nschön\n", "must say positive or negative"),
        ("words-de.csv", "gut,1\nschön,7\n", "line 2: the scores run from 1 to 7"),
    ],
)
def test_an_unclear_lexicon_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_lexicon(str(tmp_path / name))


def test_the_published_lexicons_are_read(data):
    for path in (data / "lexicons").glob("*[!w].txt"):
        words = read_lexicon(str(path)).words
        assert words.height > 500
        assert words.select(col("score").abs().max()).item() <= 1

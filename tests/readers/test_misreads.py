"""Cells that look like values and are none, and files that can be read in two ways."""

from functools import partial

import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.readers.counts import read_counts
from mvso_kg.readers.flags import read_flags
from mvso_kg.readers.judgements import read_judgements
from mvso_kg.readers.labels import read_labels
from mvso_kg.readers.lexicons import read_lexicon
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.streams import Stream, Tally
from mvso_kg.readers.translations import read_translations


def photos(path):
    (rows,) = (rows for rows in read_photos(Stream(path), Tally("")) if rows.height)
    return rows


def scores(path, scale=""):
    return read_lexicon(f"{path}{scale}").words["score"].to_list()


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "english.csv").write_text(text, "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_flags, "language,key,flag\nen,a_b,\n", "line 2: the key 'a_b' has no flag"),
        *((read_translations, f"language,key,english\nde,a_b,{cell}\n", "line 2: the english") for cell in ("#N/A", "#WERT!", "NA", "nan", "-", "0")),
        (read_counts, "language,key,images\nNA,a_b,1\n", "line 2: the language 'NA'"),
        (read_counts, "language,key,images\nen,a_b,1\nen,Total,1\n", "line 3: .* summary"),
        (partial(read_judgements, kind="votes"), "lang,key,worker,vote\nen,a_b,NA,y\n", "line 2: .* no worker"),
        (partial(read_labels, folder=None), "file,label\na.jpg,NA\n", "line 2: the label 'NA'"),
        (scores, "good,5\nterrible,1\n", "from 1 to 5, .* FILE:1..5"),
        (scores, "good,0.9\nterrible,0.1\n", "from 0.1 to 0.9"),
        (scores, "bad,-1\ngood,1.01\n", "line 2: the scores run from -1 to 1.01"),
        (scores, "bad,-1\ngood,0.5\nTotal,-0.5\n", "line 3: .* summary"),
        (scores, "bad,-1\ngood,0.5\naverage,-0.25\n", "line 3: .* summary"),
        (scores, "bad,-1\nword,score\ngood,1\n", "line 1: this lies above the header"),
        (photos, "id,tags\n5.31235E+11,a\n", "line 2: .* has lost digits"),
        (photos, "id;tags\n5,31235E+11;a\n", "line 2: .* has lost digits"),
        (photos, "id,title\n1,a\n1,b\n", "line 3: the id '1' is also on line 2"),
        (photos, "tags\na b\nc d\na b c d\nb c d e\n", "line 4: .* tags_by_space"),
    ],
)  # fmt: skip
def test_a_doubtful_cell_is_refused_with_its_line(file, read, text, message):
    with pytest.raises(InputError, match=message):
        read(file(text))


def test_a_stated_scale_has_its_middle_at_zero(file):
    assert scores(file("good,5\nplain,3\nterrible,1\n"), ":1..5") == [1, 0, -1]


def test_total_and_mean_are_words_too(file):
    assert scores(file("good,1\ntotal,0\nmean,-0.5\n")) == [1, 0, -0.5]


@pytest.mark.parametrize("url", ["NA", "#N/A", "-", "null", "no url", "https://a.org/none.png"])
def test_a_stand_in_for_an_address_does_not_merge_photos(file, url):
    rows = photos(file(f"id,url,file,tags\n1,{url},NA,a\n2,{url},NA,b\nTotal,,,2\nSaved in May\n"))
    assert rows["id"].to_list() == ["row-english-1", "row-english-2"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("tags\nhappy dog\nthe old stone bridge\n", ["happy dog"]),
        ("tags\nhappydog park sun day\n", ["happydog", "park", "sun", "day"]),
        ("tags_by_space\nhappydog park\n", ["happydog", "park"]),
        ("Tags by comma\nthe old stone bridge\n", ["the old stone bridge"]),
        ('tags\n"happy dog, park"\n' + 30 * "a b c d\n", ["happy dog", "park"]),
        ("tags\n#N/A\nb\n", None),
    ],
)
def test_how_tags_are_separated(file, text, first):
    assert photos(file(text))["tags"].to_list()[0] == first

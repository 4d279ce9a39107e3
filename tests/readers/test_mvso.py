import csv
import shutil
import zipfile

import polars as pl
import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_code
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.readers.mvso import read_source
from mvso_kg.readers.sample import sample_folder

ENGLISH = "mvso_sentiment/english.csv"
ENGLISH_EMOTIONS = "ANP_emotion_scores/ANP_emotion_mapping_english.csv"


def emotions(**tops):
    """An emotion file in which each key has all of its weight on one emotion."""
    rows = [[key, *(str(int(e == top)) for e in EMOTIONS)] for key, top in tops.items()]
    return "".join(",".join(row) + "\n" for row in [["ANP", *EMOTIONS], *rows])


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path

    return write


@pytest.fixture
def archive(tmp_path):
    def write(files):
        with zipfile.ZipFile(tmp_path / "mvso.ZIP", "w", zipfile.ZIP_DEFLATED) as out:
            for name, content in files.items():
                out.writestr(name, content)
        return tmp_path / "mvso.ZIP"

    return write


def test_the_two_files_of_a_language_join_by_key(folder):
    files = {
        ENGLISH: "sad_owl,-2.5\ncalm_bay,1\nold_elm,0\n",
        ENGLISH_EMOTIONS: emotions(calm_bay="serenity", wild_fox="fear", sad_owl="grief"),
    }
    source = read_source(folder(files))
    assert source.anps.rows() == [
        ("en", "calm_bay", 1.0),
        ("en", "old_elm", 0.0),
        ("en", "sad_owl", -2.5),
        ("en", "wild_fox", None),
    ]
    assert source.emotions.filter(value=1).select("key", "emotion").rows() == [
        ("calm_bay", "serenity"),
        ("sad_owl", "grief"),
        ("wild_fox", "fear"),
    ]
    assert source.notes == (
        "English: 'wild_fox' has emotions but no sentiment.",
        "English: 'old_elm' has sentiment but no emotions.",
    )


@pytest.mark.parametrize("container", ["folder", "archive"])
@pytest.mark.parametrize(
    "name",
    [
        "mvso_sentiment/portuguese.csv",
        "download/MVSO/MVSO_Sentiment/Portuguese.CSV",
        "pt.tsv",
        "scores/portuguese.csv.txt",
    ],
)
def test_a_new_language_is_found_among_litter(request, container, name):
    litter = [
        "__MACOSX/mvso_sentiment/english.csv",
        "mvso_sentiment/._english.csv",
        "mvso_sentiment/~$english.csv",
        "image_url_mappings/english.csv",
        "README.txt",
    ]
    files = {name: "gato_calmo,1\n"} | dict.fromkeys(litter, "?")
    source = read_source(request.getfixturevalue(container)(files))
    assert source.anps.rows() == [("pt", "gato_calmo", 1.0)]
    assert source.emotions.is_empty()
    assert source.emotions.columns == ["language", "key", "emotion", "value"]


def test_the_sentiment_folder_or_one_file_is_a_source():
    assert read_source(sample_folder() / "mvso_sentiment").anps["language"].n_unique() == 12
    assert set(read_source(sample_folder() / ENGLISH).anps["language"]) == {"en"}


def test_a_table_beside_the_layout_is_noted(folder):
    source = read_source(folder({ENGLISH: "calm_bay,1", "notes.csv": "?"}))
    assert "notes.csv" in source.notes[0]


def test_keys_keep_their_spelling(folder):
    keys = ["café_vide", "cafe\u0301_vide", "Café_vide", 'a "b", <c>/d', "a\u200cb_c", "NA", "007"]
    path = folder({}) / "french.csv"
    with path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows((key, number) for number, key in enumerate(keys))
    assert read_source(path).anps.sort("sentiment")["key"].to_list() == keys


def test_an_identical_repeat_counts_once(folder):
    assert len(read_source(folder({ENGLISH: "calm_bay,0.5\ncalm_bay,0.50"})).anps) == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "is empty"),
        ({"photo.jpg": ""}, "no MVSO files"),
        ({ENGLISH: ""}, "english.csv: the file is empty"),
        ({ENGLISH: "calm_bay,inf"}, "english.csv, line 1: the sentiment 'inf' is not a finite"),
        ({ENGLISH: "a_b,1\nc_d,1\na_b,2"}, "line 3: 'a_b' is also on line 1, with different"),
        ({ENGLISH: "a_b 0,5\nc_d -1,25"}, "line 1: .* Use one separator"),
        ({ENGLISH: "a_b,1\nTotal,1"}, "line 2: the key 'Total' marks a spreadsheet's summary"),
        ({ENGLISH: "a_b,1\nc\x07_d,1"}, "line 2: .* holds a control character"),
        ({ENGLISH: 'a_b,1\n"c_d,1\ne_f",1'}, "line 2: .* holds a line break"),
        ({ENGLISH: "a_b,1.5\nc_d,1.5\ne_f;0,5"}, "line 3: .* Use one separator"),
        ({ENGLISH_EMOTIONS: emotions(a_b="joy").replace("rage", "x")}, "lacks the column rage"),
        ({ENGLISH_EMOTIONS: emotions(a_b="joy").replace("1", "x")}, "line 2: the joy 'x' is not"),
        ({ENGLISH_EMOTIONS: emotions(a_b="joy").replace("1", "")}, "line 2: .* has no joy"),
        ({"mvso_sentiment/new.csv": "a_b,1"}, "new.csv: the file's name names no language"),
        ({"mvso_sentiment/bak.csv": "a_b,1"}, "bak.csv: .* If it is Bashkir"),
        ({ENGLISH: "a_b,1", "mvso_sentiment/en.csv": "a_b,1"}, "English is also in .*en.csv"),
        ({ENGLISH: "a_b,1", "mvso_sentiment/dutch.xls": ""}, "dutch.xls: this format is not"),
    ],
)
def test_a_bad_source_names_the_cause(folder, files, message):
    with pytest.raises(InputError, match=message):
        read_source(folder(files))


def test_a_missing_source(tmp_path):
    with pytest.raises(InputError, match="nowhere: cannot be read"):
        read_source(tmp_path / "nowhere")


def test_a_cut_or_damaged_zip(archive):
    path = archive({ENGLISH: "".join(f"a_{n},1\n" for n in range(500))})
    whole = path.read_bytes()
    for broken in (whole[:-30], whole[:100] + bytes(20) + whole[120:]):
        path.write_bytes(broken)
        with pytest.raises(InputError, match="the zip is broken"):
            read_source(path)


def test_a_zip_bomb_is_refused_unopened(archive):
    with pytest.raises(InputError, match="unpacks to over 300 times its size"):
        read_source(archive({ENGLISH: "a_b,1\n" * 1_000_000}))


def test_the_sample_is_whole_and_reads_the_same_from_a_zip(tmp_path):
    source = read_source(sample_folder())
    assert source.notes == ()
    assert source.anps["language"].n_unique() == 12
    assert source.anps["sentiment"].is_between(-2, 2).all()
    value = pl.col("value")
    rows = source.emotions.group_by("language", "key").agg(
        total=value.sum(), tops=(value == value.max()).sum()
    )
    assert len(rows) == len(source.anps) > 300
    assert (rows["total"] - 1).abs().max() < 1e-12
    assert set(rows["tops"]) == {1, 2, 24}

    shutil.make_archive(tmp_path / "sample", "zip", sample_folder())
    zipped = read_source(tmp_path / "sample.zip")
    assert zipped.anps.equals(source.anps)
    assert zipped.emotions.equals(source.emotions)


def test_every_real_score_equals_its_source(data):
    source = read_source(data / "mvso")
    sentiment, scores = {}, {}
    for path in (data / "mvso").glob("*/*.csv"):
        language = language_code(path.stem.rpartition("_")[2])
        rows = [line.split(",") for line in path.read_text(encoding="utf-8").splitlines()]
        if path.parent.name == "mvso_sentiment":
            sentiment |= {(language, key): float(score) for key, score in rows}
            continue
        for key, *values in rows[1:]:
            for emotion, value in zip(rows[0][1:], values, strict=True):
                scores[language, key, emotion] = float(value)
    assert len(source.anps) == 15_630
    assert {row[:2]: row[2] for row in source.anps.rows()} == sentiment
    assert {row[:3]: row[3] for row in source.emotions.rows()} == scores
    assert source.notes == ()

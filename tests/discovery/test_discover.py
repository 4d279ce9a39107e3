"""Discovery on a synthetic corpus in which each filter has something to reject."""

import gzip
import json
from pathlib import Path

import polars as pl
import pytest
from support import contents, write_csv, yfcc_row

import mvso_kg
from mvso_kg.base.errors import InputError
from mvso_kg.discovery import corpus as corpus_module

pytestmark = pytest.mark.slow

OPTIONS = {"languages": "en,de,zh", "min_frequency": 4, "encoder": "fast", "tagger": "encoder"}
LEXICON = [
    ("happy", 3),
    ("sad", -2),
    ("dog", 1),
    ("wedding", 2),
    ("horrible", -4),
    ("great", 3),
    ("beautiful", 3),
    ("sexy", 2),
]
# tags, photos, uploaders, title
PLAN = [
    (["Happy dog", "joy"], 6, 6, ""),
    (["happydog", "joyful", "grief"], 3, 3, ""),
    (["happy dogs"], 5, 5, ""),
    (["happy wedding"], 7, 7, ""),
    (["happy cat"], 4, 4, ""),
    (["horrible_wedding"], 5, 5, ""),
    (["sad dog"], 3, 3, ""),
    (["sad horse"], 30, 2, ""),
    (["beautiful photo"], 5, 5, ""),
    (["beautiful turkey"], 5, 5, ""),
    (["great wall"], 9, 9, "On the Great Wall"),
    (["dog house"], 5, 5, ""),
    (["wooden table"], 5, 5, ""),
    (["sexy child"], 5, 5, ""),
    (["xqzt vwrk"], 5, 5, ""),
    (["sunset"], 9, 9, ""),
    (["schöner Garten"], 4, 4, ""),
    (["美麗的風景"], 3, 3, ""),
    (["美丽风景"], 2, 2, ""),
    (["park"], 4, 4, "my happy dog, again"),
]  # fmt: skip
PHOTOS = [
    (f"{n}{copy:03}", f"{n}0{copy % uploaders}@N00", tags, title)
    for n, (tags, photos, uploaders, title) in enumerate(PLAN, 1)
    for copy in range(photos)
]


def table(folder, name):
    return pl.read_csv(folder / "mvso_discovery" / f"{name}.csv")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "photos.tsv").write_text("".join(yfcc_row(*photo) for photo in PHOTOS))
    write_csv(folder / "words-en.csv", LEXICON)
    return folder


@pytest.fixture(scope="module")
def discover(inputs, tmp_path_factory):
    def run(corpus=inputs / "photos.tsv", **options):
        folder = tmp_path_factory.mktemp("found")
        chosen = (
            OPTIONS | {"lexicons": [f"{inputs}/words-en.csv:-5..5"], "per_adjective": 2} | options
        )
        mvso_kg.discover(corpus, folder, **chosen)
        return folder

    return run


@pytest.fixture(scope="module")
def found(discover):
    return discover()


def test_each_rejected_candidate_keeps_its_filter(found):
    assert dict(table(found, "rejected")["key", "filter"].rows()) == {
        "sad_dog": "frequency",
        "sad_horse": "uploaders",
        "xqzt_vwrk": "language",
        "beautiful_photo": "term",
        "dog_house": "part_of_speech",
        "beautiful_turkey": "name",
        "great_wall": "name",
        "wooden_table": "sentiment",
        "sexy_child": "blocked",
        "happy_dogs": "stem",
        "happy_cat": "per_adjective",
    }
    funnel = table(found, "funnel")
    assert (
        funnel["candidates"].to_list()
        == funnel.select(pl.sum_horizontal("^by_.*$", "anps")).to_series().to_list()
    )
    assert funnel.filter(language="en")["photos", "anps"].row(0) == (len(PHOTOS), 3)


def test_spellings_count_together_and_sentiment_follows_equation_1(found):
    anps = table(found, "anps")
    assert dict(anps["key", "frequency"].rows()) == {
        "schöner_garten": 4, "happy_dog": 9, "happy_wedding": 7, "horrible_wedding": 5, "美麗_風景": 5,
    }  # fmt: skip
    scores = dict(anps["key", "sentiment"].rows())
    assert (scores["happy_dog"], scores["horrible_wedding"]) == (0.8, -0.8)
    assert min(scores["schöner_garten"], scores["美麗_風景"]) > 0.2
    run = json.loads((found / "mvso_discovery/run.json").read_text())
    assert run["sentiment"]["en"] == ["words-en.csv"]
    assert run["taggers"]["de"].startswith("encoder:")


def test_emotions_follow_equation_2(found):
    rows = pl.read_csv(found / "ANP_emotion_scores/ANP_emotion_mapping_english.csv")
    # Joy and grief have three keywords each, met 6 + 3 times and 3 times.
    total = 9 / 3 + 3 / 3 + 24 * 0.05
    assert rows.filter(ANP="happy_dog")["joy", "grief", "fear"].row(0) == pytest.approx(
        (3.05 / total, 1.05 / total, 0.05 / total)
    )
    assert set(rows.filter(ANP="happy_wedding").row(0)[1:]) == {round(1 / 24, 12)}
    assert table(found, "anps").filter(key="happy_wedding")["emotion_evidence"].item() == 0


def test_the_output_builds_validates_and_takes_its_own_tables(found, tmp_path):
    built = mvso_kg.build(found, tmp_path / "graph", encoder="fast")
    assert built.counts["anps"] == 5
    assert not any("Not read" in note for note in built.notes)
    graph = mvso_kg.open(tmp_path / "graph")
    graph.add("counts", found / "mvso_discovery/anps.csv")
    graph.add("photos", found / "mvso_discovery/images.csv")
    assert graph.show("happy dog")["images"].item() == 9
    assert (
        graph.cypher("MATCH (:Image)-[:TAGGED_WITH]->(a {key: 'happy_dog'}) RETURN count(*)").item()
        == 13
    )
    assert graph.validate().passes("warning")


def test_tags_come_before_text_and_an_uploader_gives_only_so_many(discover):
    images = table(discover(images=11, per_uploader=3, min_uploaders=2), "images")
    assert images.filter(key="happy_dog")["found_in"].to_list() == ["tags"] * 9 + ["text"] * 2
    assert images.filter(key="sad_horse")["uploader"].value_counts()["count"].to_list() == [3, 3]


def test_text_and_selection_change_what_counts(discover):
    assert table(discover(text=True), "anps").filter(key="happy_dog")["frequency"].item() == 13
    assert table(discover(select=True), "anps")["key", "frequency"].rows() == [("happy_dog", 9)]


def test_shards_repeats_and_formats_change_nothing(discover, found, inputs, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus_module, "SHARD_BYTES", 900)
    assert len(list(corpus_module.shards_of([inputs / "photos.tsv"]))) > 5
    assert contents(discover()) == contents(found)
    rows = [(id, uploader, ", ".join(tags), title) for id, uploader, tags, title in PHOTOS]
    again = write_csv(tmp_path / "again.csv", [("id", "owner", "tags", "title"), *rows[:60]])
    (packed := tmp_path / "all.gz").write_bytes(gzip.compress((inputs / "photos.tsv").read_bytes()))
    other = discover([again, packed, inputs / "photos.tsv"])
    for name in ("anps", "funnel", "rejected", "images"):
        assert table(other, name).equals(table(found, name))


def test_a_malformed_row_is_reported_with_its_line_in_any_shard(
    discover, inputs, tmp_path, monkeypatch
):
    monkeypatch.setattr(corpus_module, "SHARD_BYTES", 900)
    lines = (inputs / "photos.tsv").read_text().splitlines(keepends=True)
    (path := tmp_path / "photos.tsv").write_text(
        "".join([*lines[:99], "broken\trow\n", *lines[99:]])
    )
    discover(path, warn=(notes := []).append)
    assert "1 malformed rows: line 100 has 2 columns" in notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,tags\n1,happy dog\n", "no photo has uploader.*--min-uploaders 1"),
        ("id,uploader,title\n1,a,happy dog\n", "no photo has tags.*--text"),
        ("uploader,tags\na,b\nc,d,e,f\ng,h,i,j\n", "most rows are malformed: line 3"),
        ("", "is empty"),
    ],
)
def test_a_bad_corpus_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "photos.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        mvso_kg.discover(tmp_path / "photos.csv", tmp_path / "found")
    assert not (tmp_path / "found").exists()


def test_a_thirteenth_language_needs_no_code(run, tmp_path):
    rows = [("uploader", "tags"), *((n, "cachorro feliz, cidade, alegria") for n in "abc")]
    options = ("-l", "portuguese", "--encoder", "fast", "-o")
    done = run("discover", write_csv(tmp_path / "a.csv", rows), *options, tmp_path / "found")
    assert "Portuguese has no emotion keywords" in done.err
    assert (
        (tmp_path / "found/mvso_sentiment/portuguese.csv")
        .read_text()
        .startswith("cachorro_feliz,0.")
    )
    again = run("discover", tmp_path / "a.csv", *options, tmp_path / "found")
    assert (again.code, "new or an empty folder" in again.err) == (2, True)


def test_tables_that_share_a_name_and_regional_codes_lose_no_photo(discover, tmp_path):
    for year in ("2019", "2020"):
        write_csv(
            tmp_path / year / "tags.csv",
            [
                ("uploader", "tags", "language"),
                *((year + n, "happy dog, park", "en-US") for n in "ab"),
            ],
        )
    assert table(discover(tmp_path), "anps")["key", "frequency"].rows() == [("happy_dog", 4)]


def test_a_lexicon_of_another_language_is_not_ignored(discover, tmp_path):
    with pytest.raises(InputError, match="taken for Burmese"):
        discover(lexicons=f"{write_csv(tmp_path / 'my_lexicon.csv', LEXICON)}:-5..5")


def test_it_writes_into_the_current_folder(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mvso_kg.discover(inputs / "photos.tsv", ".", **OPTIONS | {"min_frequency": 99})
    assert table(Path(), "anps").columns[:2] == ["language", "key"]

"""SigLIP, the face detector and training, on OASIS and PASCAL VOC photos."""

import polars as pl
import pytest
from support import emotion_row, oasis, write_csv, write_source

import mvso_kg
from mvso_kg.models.vision.faces import find_faces
from mvso_kg.store.snapshot import Snapshot


@pytest.fixture(scope="module")
def photos(data):
    """Eight of each of four themes, two pleasant and two not."""
    themes = {"Dog": ("happy_dog", "perro_feliz"), "Lake": ("beautiful_lake", "lago_tranquilo"), "Destruction": ("abandoned_house", "casa_abandonada"), "Garbage dump": ("dirty_street", "calle_sucia")}  # fmt: skip
    rows = (
        oasis(data)
        .filter(pl.col("theme").is_in(list(themes)))
        .group_by("theme", maintain_order=True)
        .head(8)
    )
    return rows.with_columns(pl.col("theme").replace_strict(themes).alias("keys"))


@pytest.fixture(scope="module")
def graph(photos, tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeing")
    scores = dict(zip(photos["theme"].unique().sort(), (-1, 1, -1, 1), strict=True))
    source = {
        language: {keys[n]: scores[theme] for theme, keys in photos["theme", "keys"].rows()}
        for n, language in enumerate(("en", "es"))
    }
    source["en"] |= {"sexy_dog": 1}
    felt = {
        key: emotion_row(**{"joy" if score > 0 else "grief": 0.5})
        for key, score in source["en"].items()
    }
    mvso_kg.build(
        write_source(folder / "source", source, {"en": felt}), folder / "graph", encoder="fast"
    )
    return mvso_kg.open(folder / "graph")


def test_describe(graph, photos, run, tmp_path):
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    outcome = run(
        "describe", graph, *photos["path"], tmp_path, "-l", "all", "--top", 1, "-f", "json"
    )
    rows = pl.DataFrame(outcome.rows).hstack(photos.drop("file"))
    assert "Skipped" in outcome.err
    assert rows.select(pl.corr("sentiment", "valence")).item() > 0.8
    assert rows.filter(theme="Lake")["emotion"].mode().item() == "joy"
    right = [
        {f"en:{keys[0]}", f"es:{keys[1]}"} == set(found)
        for keys, found in rows["keys", "concepts"].rows()
    ]
    assert sum(right) >= 0.75 * len(right)


def test_a_flagged_anp_is_attached_only_on_request(graph, photos):
    dog = photos.filter(theme="Dog")["path"][0]
    assert "en:sexy_dog" not in graph.describe(dog)["concepts"][0]
    assert "en:sexy_dog" in graph.describe(dog, allow_flagged=True)["concepts"][0]


def test_detect_then_search_and_query(graph, photos, copy_of, tmp_path):
    graph = copy_of(graph)
    graph.add(
        "photos", write_csv(tmp_path / "a.csv", [("file", "title"), (photos["path"][0], "mine")])
    )
    for _ in range(2):
        graph.detect(photos["path"].to_list(), min_score=0, top=1)
    graph.detect(languages="es", min_score=0, top=2)
    stored = Snapshot.open(graph.path)
    assert (stored.rows("images"), stored.rows("detections")) == (32, 32 * 3)
    assert "mine" in stored.read("images")["title"]
    assert graph.search_photos("ein Hund", limit=5)["title"].str.starts_with("Dog").all()
    graph.faces(photos["path"].to_list()[:2])
    assert graph.query("portrait-scores", basis="detections").height
    assert graph.validate().passes()
    graph.add(
        "flags",
        write_csv(
            tmp_path / "b.csv", [("language", "key", "flag"), ("en", "happy_dog", "sensitive")]
        ),
    )
    assert "en.happy_dog" not in Snapshot.open(graph.path).read("detections")["anp"]


@pytest.mark.parametrize(
    ("model", "options"), [("head", []), ("resnet18", ["--epochs", 8, "--batch", 8])]
)
def test_a_bank_trains_far_above_chance_and_then_detects(
    graph, photos, copy_of, run, tmp_path, model, options
):
    rows = [
        ("file", "label", "language"),
        *((path, keys[0], "en") for path, keys in photos["path", "keys"].rows()),
    ]
    arguments = ["train", graph := copy_of(graph), "--labels", write_csv(tmp_path / "a.csv", rows), "-o", tmp_path / "bank", "--model", model, *options]  # fmt: skip
    assert "--min-images" in run(*arguments).err
    [result] = run(*arguments, "--min-images", 8, "-f", "json").rows
    assert (result["classes"], result["test"], result["top1"] >= 0.75) == (4, 8, True)
    assert "random" in result["split"]
    dog = photos.filter(theme="Dog")["path"][0]
    assert graph.describe(dog, bank=tmp_path / "bank")["concepts"][0][0] == "en:happy_dog"
    assert graph.detect(dog, bank=tmp_path / "bank").counts["detections"]


def test_sentiment_transfers_between_languages(graph, photos, copy_of, tmp_path, monkeypatch):
    monkeypatch.setattr("mvso_kg.photos.transfer._LEAST", 1)
    rows = [
        (path, keys[n % 2], f"user{n}")
        for n, (path, keys) in enumerate(photos["path", "keys"].rows())
    ]
    (graph := copy_of(graph)).add(
        "photos", write_csv(tmp_path / "a.csv", [("file", "tags", "uploader"), *rows])
    )
    banks = graph.train(tmp_path / "bank", min_images=4).report
    assert banks["split"].to_list() == ["by uploader"] * 2
    matrix = graph.transfer(bank=tmp_path / "bank")
    assert (matrix.height, matrix["test"].n_unique(), matrix["accuracy"].mean() > 0.8) == (
        3 * 2 * 2,
        1,
        True,
    )
    assert set(graph.transfer(examples=1)["model_language"]) == {"en", "es"}
    with pytest.raises(mvso_kg.MvsoError, match="may have seen the test photos"):
        graph.transfer(bank=tmp_path / "bank", seed=1)


def test_faces(data):
    truth, hits, found = pl.read_csv(data / "faces/boxes.csv"), 0, 0
    for (name,), boxes in truth.group_by("file"):
        faces = find_faces((data / "faces" / name).read_bytes())
        found += len(faces)
        hits += sum(
            any(
                0 < f.left + f.width / 2 - x < w and 0 < f.top + f.height / 2 - y < h for f in faces
            )
            for _, x, y, w, h in boxes.rows()
        )
    assert min(hits / truth.height, hits / found) >= 0.9, (hits, found)

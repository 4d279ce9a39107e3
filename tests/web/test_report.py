import polars as pl
import pytest
from support import missing

from mvso_kg.store.transaction import writing
from mvso_kg.web.figures import drawing
from mvso_kg.web.figures.chord import chord


def test_results_are_drawn_where_the_graph_has_them(tiny, copy_of, tmp_path):
    with writing((graph := copy_of(tiny)).path) as stored:
        scores = {"classes": 2, "train": 8, "test": 2, "top1": 0.5, "top5": 1.0, "split": "random"}
        stored["banks"] = pl.DataFrame({"model": "<head>", "language": "en", **scores})
        stored["transfers"] = pl.DataFrame(
            {
                "layer": "features",
                "model_language": "en",
                "language": ["en", "de"],
                "accuracy": 0.75,
                "test": 4,
            }
        )
    graph.report(tmp_path / "report.html", source="crowd", figures=tmp_path / "figures")
    drawn = {path.stem for path in (tmp_path / "figures").glob("*.svg")}
    assert drawn >= {"detectors", "transfer", "votes", "ratings", "exact-alignment", "map"}
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count("<head>") == 1
    assert "no language has 20 ANPs with a portrait score" in page


def test_a_ribbon_is_as_wide_as_what_is_shared():
    rows = [("en", "de", 3, 9), ("de", "en", 3, 5), ("en", "fr", 1, 9), ("fr", "en", 1, 2)]
    spec = chord(pl.DataFrame(rows, ["language", "other_language", "shared", "anps"], orient="row"))
    bands = pl.DataFrame(spec["data"]["values"]).filter(opacity=1)
    angle = pl.arctan2("x", "y") % 6.283186
    spans = bands.group_by("language", maintain_order=True).agg(angle.max() - angle.min())["x"]
    assert (spans / spans.sum()).to_list() == pytest.approx([4 / 8, 3 / 8, 1 / 8], abs=1e-3)


def test_all_twelve_scripts_have_glyphs_and_a_missing_one_is_noticed(sample):
    if drawing.undrawable("字ب"):
        missing("needs the Noto fonts")
    assert not drawing.undrawable("".join(sample.query("concepts")["label"].gather_every(9)))
    assert drawing.undrawable("\U00031349") == "\U00031349"

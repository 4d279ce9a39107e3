"""Every answer here is made up."""

import csv

import pytest
from support import ROOT, write_csv

import mvso_kg
from mvso_kg.base.errors import InputError, QueryError
from mvso_kg.store.snapshot import Snapshot

HEADER = ("language", "key", "worker", "answer", "gold")


def read(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def quiz(worker, right):
    return [("de", f"test_{n}", worker, "yes" if n < right else "no", "yes") for n in range(10)]


def test_votes_count_from_workers_with_7_in_10_and_need_three(sample, copy_of, tmp_path, run):
    graph = copy_of(sample)
    one, two, three = graph.query("concepts", languages="de")["key"].head(3)
    votes = {one: "yyny", two: "nnny", three: "yy y"}
    rows = [
        ("German", key, w, a)
        for key, said in votes.items()
        for w, a in zip("abcd", said, strict=True)
    ]
    tests = [
        row
        for worker, right in zip("abcd", (10, 9, 7, 6), strict=True)
        for row in quiz(worker, right)
    ]
    path = write_csv(tmp_path / "votes.csv", [HEADER, *rows, *tests, ("de", one, "untested", "no")])
    done = run("add", graph, "votes", path)
    assert "3 of 5 workers count" in done.err
    assert "2 ANPs have 3 or more judgements that count, and 1 need more" in done.err
    assert "accepted" in done.out
    expected = [("de", 2, 6, 0.5, pytest.approx((2 / 3 + 1) / 2))]
    assert graph.add("votes", path).report.rows() == expected

    graph.add("votes", write_csv(tmp_path / "more.csv", [HEADER, ("de", three, "C", "Yes")]))
    assert graph.query("crowd-votes")["anps"].item() == 3
    (edits := tmp_path / "edits.csv").write_text(
        run("query", graph, "crowd-rejected", "-f", "csv").out
    )
    graph.add("edits", edits)
    assert two not in graph.query("concepts", languages="de")["key"]
    assert graph.validate().passes("error")


def test_sheets_hide_their_test_questions_and_ratings_become_a_source(sample, copy_of, tmp_path):
    graph = copy_of(sample)
    with pytest.raises(QueryError, match="add GRAPH ratings"):
        graph.query("sentiment-by-language", source="crowd")
    graph.tasks("ratings", tmp_path / "sheets", languages="en")
    sheet = read(tmp_path / "sheets/en.csv")
    known = {
        row["key"]: int(row["answer"]) for row in read(ROOT / "mvso_kg/discovery/crowd/ratings.csv")
    }
    scores = dict(graph.query("concepts", languages="en")["key", "sentiment"].rows())
    assert set(scores) <= {row["key"] for row in sheet}
    assert sum(row["key"] in known for row in sheet if row["sheet"] == "1") == 10

    def rating(key):
        return known.get(key) or max(1, min(5, round(3 + 1.5 * scores[key])))

    rows = [(r["language"], r["key"], w, rating(r["key"])) for r in sheet for w in "abcde"]
    rows += [(r["language"], r["key"], "contrary", 6 - rating(r["key"])) for r in sheet]
    report = graph.add("ratings", write_csv(tmp_path / "a.csv", [HEADER, *rows])).report
    assert report["anps", "judgements", "agreement"].row(0) == (len(scores), 5 * len(scores), 1.0)
    assert report["correlation"].item() > 0.9
    assert graph.query("sentiment-by-language", source="crowd")["anps"].item() == len(scores)

    graph.release("1", tmp_path / "release")
    assert not {"judgements", "questions"} & set(Snapshot.open(tmp_path / "release").tables)
    mvso_kg.build(None, graph.path)
    assert graph.query("crowd-ratings").equals(report)


def test_keys_that_look_like_formulas_stay_text_and_come_back(awkward, copy_of, tmp_path):
    (graph := copy_of(awkward)).tasks("votes", tmp_path / "sheets", languages="en")
    sheet = read(tmp_path / "sheets/en.csv")
    assert not any(cell.startswith(("=", "-", "+", "@")) for row in sheet for cell in row.values())
    rows = [(r["language"], r["key"], w, "no") for r in sheet if "1+1" in r["key"] for w in "abc"]
    graph.add("votes", write_csv(tmp_path / "a.csv", [HEADER, *rows]))
    assert graph.query("crowd-rejected")["key"].to_list() == ["=1+1_sum"]


@pytest.mark.parametrize(
    ("kind", "row", "message"),
    [
        ("votes", ("en", "happy dog", "a", "maybe"), "line 2: the answer 'maybe' is not yes or no"),
        ("ratings", ("en", "happy dog", "a", "3.5"), "is not a whole number from 1 to 5"),
        ("ratings", ("en", "happy dog", "", "3"), "has no worker"),
        ("votes", ("en", "happy dog", "a", ""), "no row has an answer"),
        ("votes", ("en", "no such", "a", "no"), "no answer is about an ANP"),
    ],
)
def test_bad_answers_are_refused(tiny, copy_of, tmp_path, kind, row, message):
    with pytest.raises(InputError, match=message):
        copy_of(tiny).add(kind, write_csv(tmp_path / "a.csv", [HEADER, row]))

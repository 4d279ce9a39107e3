"""What a user supplied changes only when they change it."""

import polars as pl
import pytest
from support import (
    add_edits,
    add_rows,
    contents,
    exported,
    one,
    sample_scores,
    table,
    write_csv,
    write_source,
)

import mvso_kg
from mvso_kg.readers.ontology import ontology_checksum
from mvso_kg.readers.sample import sample_folder

ANSWERS = ["language", "key", "worker", "answer"]
COUNTS = ["language", "key", "images"]
FIVE_RATINGS = [["en", "happy_dog", f"good{n}", 5] for n in range(5)]


@pytest.fixture
def graph(sample, copy_of):
    return copy_of(sample)


def verdict(graph):
    return table(graph, "verdicts").filter(anp="en.happy_dog")["judgements", "mean"].row(0)


def saved(graph, name="export.ttl", *replacements, more=""):
    text = exported(graph).decode()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    (graph.path.parent / name).write_text(text + more, "utf-8")
    return graph.path.parent / name


def built(source, folder, **options):
    mvso_kg.build(source, folder, **options)
    return mvso_kg.open(folder)


def test_workers_who_failed_never_count_whatever_comes_between(graph, tmp_path):
    graph.tasks("ratings", tmp_path / "sheets", languages="en")
    questions = table(graph, "questions")["key", "expected"].rows()
    good = [["en", key, f"good{n}", answer] for key, answer in questions for n in range(5)]
    bad = [
        ["en", key, f"bad{n}", 1 if answer > 2 else 5]
        for key, answer in questions
        for n in range(5)
    ]
    spoilers = [["en", "happy_dog", f"bad{n}", 1] for n in range(5)]
    add_rows(graph, "ratings", ANSWERS, *good, *bad, *FIVE_RATINGS, *spoilers)
    answers = table(graph, "judgements")

    add_edits(graph, ["note", "en", "sad_dog", "A note"])
    german = write_source(tmp_path / "german", {"de": sample_scores()["de"]})
    mvso_kg.build(german, graph.path, replace=True)
    mvso_kg.build(sample_folder(), graph.path)
    assert table(graph, "judgements").equals(answers)
    add_rows(graph, "ratings", ANSWERS, ["en", "sad_dog", "good0", 1])
    assert verdict(graph) == (5, 5.0)


def test_a_verdict_from_a_release_outlasts_one_more_rating(graph, tmp_path):
    add_rows(graph, "ratings", ANSWERS, *FIVE_RATINGS)
    graph.release("1", tmp_path / "release")
    restored = built(tmp_path / "release", tmp_path / "restored")
    for worker in ("a", "b"):
        add_rows(restored, "ratings", ANSWERS, ["en", "happy_dog", worker, 1])
        assert verdict(restored) == (5, 5.0)


@pytest.mark.parametrize("kind", ["export", "release"])
def test_an_older_version_built_onto_the_graph_takes_nothing_away(graph, tmp_path, kind):
    older = saved(graph)
    if kind == "release":
        graph.release("1", older := tmp_path / "release")
    add_edits(graph, ["rename", "en", "happy_dog", "Glad dogs"], ["deprecate", "en", "sad_dog", ""])
    add_rows(graph, "counts", COUNTS, ["en", "happy_dog", 7])
    add_rows(graph, "ratings", ANSWERS, *FIVE_RATINGS)
    add_rows(graph, "anps", ["language", "key"], ["en", "old_cat"])
    before = exported(graph)
    mvso_kg.build(older, graph.path)
    assert exported(graph) == before


def test_two_curators_work_is_merged(graph, tmp_path):
    theirs = built(saved(graph), tmp_path / "theirs")
    add_edits(theirs, ["move", "en", "old_dog", "happy_dog"], ["note", "en", "blue_sky", "Theirs"])
    add_rows(theirs, "counts", COUNTS, ["en", "sad_dog", 3])
    add_rows(theirs, "anps", ["language", "key", "sentiment"], ["en", "old_cat", 0.5])
    add_edits(graph, ["relabel", "en", "sad_dog", "unhappy dog"])
    add_rows(graph, "counts", COUNTS, ["en", "happy_dog", 7])

    for _ in range(2):
        mvso_kg.build(saved(theirs, "theirs.ttl"), graph.path)
        assert one(graph, "old dog")["subcluster"] == one(graph, "happy dog")["subcluster"]
        assert (one(graph, "unhappy dog")["images"], one(graph, "happy dog")["images"]) == (3, 7)
        assert one(graph, "old cat")["sentiment"] == 0.5
        assert graph.edits()["action"].to_list() == ["relabel", "move", "note"]
        mvso_kg.build(sample_folder(), graph.path)


@pytest.mark.parametrize(
    ("kind", "header", "row", "name"),
    [
        ("counts", COUNTS, ["en", "happy_dog"], "the counts of en.happy_dog"),
        ("edits", ["action", "language", "key", "value"], ["relabel", "en", "happy_dog"], "relabel en.happy_dog '2'"),
    ],
)  # fmt: skip
def test_a_real_conflict_is_refused_by_name(graph, copy_of, kind, header, row, name):
    theirs = copy_of(graph, "theirs")
    add_rows(theirs, kind, header, [*row, 1])
    add_rows(graph, kind, header, [*row, 2])
    file, before = saved(theirs), contents(graph.path)
    with pytest.raises(mvso_kg.MvsoError, match=name):
        mvso_kg.build(file, graph.path)
    assert contents(graph.path) == before
    mvso_kg.build(file, graph.path, replace=True)
    assert exported(graph) == file.read_bytes()


@pytest.mark.parametrize("method", ["senses", "ward"])
def test_one_language_does_not_replace_a_graph_and_a_slip_costs_no_iri(
    graph, tmp_path, run, method
):
    graph.cluster(method=method, hierarchy=True)
    before = table(graph, "memberships")["anp", "cluster"]
    slip = write_csv(tmp_path / "portuguese.csv", [["cão_feliz", 1], ["casa_velha", 0]])
    refused = run("build", slip, "-o", graph)
    assert refused.code == 2
    assert "deprecate 369 of the graph's 369 ANPs" in refused.err

    assert run("build", slip, "-o", graph, "--replace").code == 0
    mvso_kg.build(sample_folder(), graph.path, replace=True)
    assert table(graph, "memberships")["anp", "cluster"].equals(before)


def test_added_anps_and_their_scores_outlast_a_rebuild(graph, tmp_path):
    graph.add("anps", write_csv(tmp_path / "portuguese.csv", [["cão_feliz", 1.5]]))
    add_rows(graph, "anps", ["Language", "ANP"], ["German", "alte_katze"])
    for same in (graph, built(saved(graph), tmp_path / "restored")):
        mvso_kg.build(sample_folder(), same.path)
        assert one(same, "cão feliz")["sentiment"] == 1.5
        assert one(same, "alte katze")["english"] == "old cat"
        assert same.validate().passes("warning")


def test_a_source_without_emotions_leaves_the_graphs_alone(graph, tmp_path):
    before = table(graph, "emotions")
    mvso_kg.build(source := write_source(tmp_path / "source", sample_scores()), graph.path)
    assert table(graph, "emotions").equals(before)
    mvso_kg.build(source, graph.path, replace=True)
    assert table(graph, "emotions").is_empty()


EDITS = [
    ["move", "en", "happy_dog", "en:blue_sky"],
    ["move", "en", "happy_dog", "new"],
    ["move", "", "s-happy_dog", "n-skies"],
    ["merge", "en", "sad_dog", "happy_dog"],
    ["rename", "en", "happy_dog", "Glad dogs"],
    ["noun", "en", "dark_forest", "dark"],
    ["sense", "es", "perro_feliz", "sad.a"],
    ["reject", "en", "happy_dog", "es:perro_feliz"],
    ["vouch", "en", "happy_dog", "es:perro_triste"],
    ["deprecate", "en", "foggy_moor", ""],
    ["relabel", "en", "happy_dog", "=glad dog"],
    ["sentiment", "en", "happy_dog", "-0,5"],
    ["emotions", "en", "happy_dog", "fear 0.5; rage 0.5"],
    ["definition", "de", "s-happy_dog", "Ein Hund"],
]


@pytest.mark.parametrize("edit", EDITS, ids=" ".join)
def test_an_edit_is_undone_at_once(graph, sample, edit):
    add_edits(graph, edit)
    assert not mvso_kg.diff(sample.path, graph.path).is_empty()
    add_edits(graph, ["undo", *edit[1:3], edit[0]])
    assert exported(graph) == exported(sample)


@pytest.mark.parametrize("edit", [EDITS[0], EDITS[3], EDITS[4], EDITS[7], EDITS[9]], ids=" ".join)
def test_an_edit_that_came_inside_rdf_can_be_undone(graph, sample, tmp_path, edit):
    add_edits(graph, edit)
    restored = built(saved(graph), tmp_path / "restored")
    add_edits(restored, ["undo", *edit[1:3], ""])
    for name, columns in (("memberships", ["anp", "cluster"]), ("matches", ["anp", "other"])):
        assert table(restored, name)[columns].equals(table(sample, name)[columns])
    assert table(restored, "labels").equals(table(sample, "labels"))


@pytest.mark.parametrize(
    "row", [["undo", "en", "hapy_dog", ""], ["undo", "en", "happy_dog", "moove"]]
)
def test_a_misspelt_undo_is_refused(graph, row):
    with pytest.raises(mvso_kg.MvsoError, match="line 2"):
        add_edits(graph, row)


def test_a_file_whose_rows_build_on_one_another_can_be_added_twice(graph):
    rows = [
        ["rename", "en", "happy_dog", "First"],
        ["rename", "en", "happy_dog", "Second"],
        ["move", "en", "happy_dog", "en:blue_sky"],
    ]
    add_edits(graph, *rows)
    once = exported(graph)
    add_edits(graph, *rows)
    assert exported(graph) == once
    assert one(graph, "perro feliz")["subcluster_label"] == "Second"


def test_an_overridden_edit_counts_again_when_it_is_added_again(graph):
    for label in ("first", "second", "first"):
        add_edits(graph, ["relabel", "en", "happy_dog", label])
        assert one(graph, "en.happy_dog")["label"] == label


def test_printed_edits_give_the_same_graph_on_a_new_build(graph, sample, copy_of, tmp_path, run):
    header = ["action", "language", "key", "value", "author", "reason"]
    for edit in EDITS:
        add_rows(graph, "edits", header, [*edit, "Ann", "-a reason"])
    (file := tmp_path / "all.csv").write_text(run("edits", graph).out, "utf-8")
    assert set(graph.edits()["author", "reason"].rows()) == {("Ann", "-a reason")}
    fresh = copy_of(sample, "fresh")
    fresh.add("edits", file)
    assert mvso_kg.diff(graph.path, fresh.path).is_empty()
    assert fresh.edits().equals(graph.edits())

    pl.read_csv(file).filter(action="relabel").write_csv(file)
    graph.add("edits", file, replace=True)
    assert mvso_kg.diff(sample.path, graph.path)["new"].to_list()[0] == "=glad dog"
    assert graph.edits().height == 1


def test_changes_made_in_rdf_outlast_a_rebuild_and_a_refit(sample, graph, tmp_path):
    score = one(sample, "happy dog")["sentiment"]
    joy = table(sample, "emotions").filter(anp="en.happy_dog", emotion="joy")["value"].item()
    file = saved(
        graph,
        "edited.ttl",
        (f"opinion:en.happy_dog.lexicon a marl:Opinion, mvso:LexiconOpinion ;\n    marl:polarityValue {score}e0", "opinion:en.happy_dog.lexicon a marl:Opinion, mvso:LexiconOpinion ;\n    marl:polarityValue -1.5e0"),
        (f"plutchik:joy ;\n    onyx:hasEmotionIntensity {joy}e0", "plutchik:joy ;\n    onyx:hasEmotionIntensity 0.9e0"),
        ("skos:broader concept:s-foggy_moor", "skos:broader concept:mine"),
        more="""concept:en.sad_dog skos:prefLabel "betrübter Hund"@de .
        concept:mine a mvso:Subcluster ; skos:broader concept:n-dogs ; skos:prefLabel "Mine"@en .""",
    )  # fmt: skip
    for edited in (built(file, tmp_path / "new"), built(file, graph.path)):
        for _ in range(2):
            assert one(edited, "en.sad_dog")["label"] == "sad dog"
            assert '"betrübter Hund"@de' in exported(edited).decode()
            assert one(edited, "happy dog")["sentiment"] == -1.5
            assert one(edited, "happy dog")["emotions"][0] == {"emotion": "joy", "value": 0.9}
            moor = one(edited, "foggy moor")
            assert (moor["subcluster"], moor["subcluster_label"], moor["noun_cluster"]) == (
                "mine",
                "Mine",
                "n-dogs",
            )
            mvso_kg.build(sample_folder(), edited.path)
            edited.cluster()


def test_a_label_that_is_changed_back_in_rdf_is_undone(graph, sample):
    add_edits(graph, ["relabel", "en", "sad_dog", "unhappy dog"])
    back = ('skos:prefLabel "unhappy dog"@en ;\n    skos:notation', 'skos:prefLabel "sad dog"@en ;\n    skos:notation')  # fmt: skip
    mvso_kg.build(saved(graph, "back.ttl", back), graph.path)
    assert exported(graph) == exported(sample)


def test_what_an_owl_editor_declares_is_not_kept(graph, sample):
    declarations = """[] a owl:Ontology . mvso:ANP a owl:Class . mvso:noun a owl:AnnotationProperty .
        skos:broader a owl:ObjectProperty . concept:en.happy_dog a owl:NamedIndividual ."""
    mvso_kg.build(saved(graph, "saved.ttl", more=declarations), graph.path)
    assert exported(graph) == exported(sample)


def test_answers_that_are_stored_are_no_failure_when_their_report_fails(graph, monkeypatch):
    def fail(*arguments, **options):
        raise mvso_kg.MvsoError("no engine")

    monkeypatch.setattr(mvso_kg.Graph, "query", fail)
    assert "no engine" in add_rows(graph, "ratings", ANSWERS, *FIVE_RATINGS).notes[-1]


@pytest.mark.parametrize("files", [["aba"], ["ab", "ba"], ["ab", "a"]])
def test_the_last_row_wins_even_if_it_repeats_an_earlier_one(graph, files):
    for labels in files:
        add_edits(graph, *(["relabel", "en", "sad_dog", label] for label in labels))
    assert one(graph, "en.sad_dog")["label"] == "a"


def test_a_graphs_own_printed_edits_change_nothing_in_it_or_after_rdf(graph, tmp_path):
    add_edits(
        graph,
        ["move", "en", "old_dog", "new"],
        ["move", "en", "old_dog", "sad_dog"],
        ["merge", "en", "angry_dog", "happy_dog"],
    )
    before = exported(graph)
    graph.edits().write_csv(tmp_path / "printed.csv")
    graph.add("edits", tmp_path / "printed.csv")
    assert exported(graph) == before
    restored = built(saved(graph), tmp_path / "restored")
    assert restored.edits().row(-1) == graph.edits().row(-1)


def test_a_file_with_no_rows_can_replace_the_edits(graph, sample):
    add_edits(graph, EDITS[0])
    add_edits(graph, replace=True)
    assert exported(graph) == exported(sample)


def test_a_row_after_an_undo_sees_the_hierarchy_without_that_edit(graph):
    merge = ["merge", "en", "sad_dog", "old_dog"]
    add_edits(graph, merge, ["undo", "en", "sad_dog", "merge"], ["rename", "en", "sad_dog", "Mine"])
    assert one(graph, "sad dog")["subcluster_label"] == "Mine"
    assert one(graph, "old dog")["subcluster_label"] == "old dog"


def test_edited_emotions_do_not_replace_the_sources_in_a_merge(graph, sample):
    add_edits(graph, ["emotions", "en", "sad_dog", "joy 1"])
    mvso_kg.build(saved(graph), graph.path)
    add_edits(graph, ["undo", "en", "sad_dog", "emotions"])
    assert exported(graph) == exported(sample)


def test_a_merge_that_was_reverted_can_be_made_again(graph, copy_of):
    theirs = copy_of(graph, "theirs")
    add_edits(theirs, EDITS[4])
    add_rows(theirs, "counts", COUNTS, ["en", "happy_dog", 7])
    mvso_kg.build(file := saved(theirs), graph.path)
    graph.revert()
    mvso_kg.build(file, graph.path)
    assert exported(graph) == file.read_bytes()


def test_a_file_that_may_be_older_than_the_history_overwrites_nothing(graph):
    add_rows(graph, "counts", COUNTS, ["en", "happy_dog", 7])
    older = saved(graph)
    add_rows(graph, "counts", COUNTS, ["en", "happy_dog", 9])
    graph.drop_history(1)
    with pytest.raises(mvso_kg.MvsoError, match=r"the counts of en\.happy_dog"):
        mvso_kg.build(older, graph.path)


def test_a_later_releases_larger_verdict_is_merged(graph, tmp_path):
    add_rows(graph, "ratings", ANSWERS, *FIVE_RATINGS)
    copy = built(saved(graph, "first.ttl"), tmp_path / "restored")
    add_rows(graph, "ratings", ANSWERS, *(["en", "happy_dog", n, 1] for n in range(5)))
    mvso_kg.build(saved(graph, "second.ttl"), copy.path)
    assert verdict(copy) == (10, 3.0)


@pytest.mark.parametrize("languages", ["de", "en", "es,fr"])
def test_an_untouched_export_of_some_languages_changes_nothing(graph, sample, tmp_path, languages):
    graph.export(tmp_path / "part.ttl", languages=languages)
    mvso_kg.build(tmp_path / "part.ttl", graph.path)
    assert exported(graph) == exported(sample)


def test_an_export_from_an_earlier_lexicon_keeps_its_names_and_gains_no_edit(graph, tmp_path):
    older = ontology_checksum(), "0" * 12
    file = saved(graph, "older.ttl", older, ('"dogs"@en', '"canines"@en'))
    restored = built(file, tmp_path / "restored")
    assert restored.edits().is_empty()
    assert exported(restored) == file.read_bytes()


def test_a_sense_and_a_repeated_text_that_are_typed_in_rdf_become_edits(graph):
    add_edits(graph, ["alt-label", "en", "happy_dog", "doggo"])
    sense = "mvso:adjectiveSense sense:{}.a ;\n    mvso:nounSense sense:moor.n"
    typed = 'concept:en.old_dog skos:altLabel "doggo"@en .'
    file = saved(graph, "typed.ttl", (sense.format("foggy"), sense.format("dark")), more=typed)
    mvso_kg.build(file, graph.path)
    assert set(graph.edits()["action", "key", "value"].rows()) == {
        ("alt-label", "happy_dog", "doggo"),
        ("alt-label", "old_dog", "doggo"),
        ("sense", "foggy_moor", "dark.a"),
    }


def test_adding_anps_does_not_rescore_the_sources(graph):
    with pytest.raises(mvso_kg.MvsoError, match="use the edit `sentiment`"):
        add_rows(graph, "anps", ["language", "key", "sentiment"], ["en", "happy_dog", -1])

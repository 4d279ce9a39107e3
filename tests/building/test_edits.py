import pytest
from support import add_edits, contents, sample_scores, write_source

import mvso_kg
from mvso_kg.readers.sample import sample_folder

EDITS = [
    ["merge", "en", "sad dog", "happy dog"],
    ["rename", "en", "happy_dog", 'Dogs, "any mood"'],
    ["move", "es", "cielo_azul", "en:dark_forest"],
    ["move", "de", "blauer_himmel", "new"],
    ["noun", "en", "dark_forest", "Dark"],
    ["relabel", "fr", "chien_heureux", "chien content"],
    ["deprecate", "it", "cane_felice", "es:perro_feliz"],
    ["vouch", "es", "perro_feliz", "en:happy_dog"],
    ["reject", "fr", "chien_heureux", "en:happy_dog"],
    ["definition", "en", "happy_dog", "A dog\nthat wags."],
    ["Alt Label", "en", "happy_dog", "glad dog"],
]


def check(graph):
    def one(text):
        return graph.show(text).row(0, named=True)

    assert one("sad dog")["subcluster"] == one("happy dog")["subcluster"]
    assert one("sad dog")["subcluster_label"] == 'Dogs, "any mood"'
    assert one("cielo azul")["subcluster"] == one("dunkler wald")["subcluster"]
    assert graph.show(one("blauer himmel")["subcluster"]).height == 1
    assert (one("dark forest")["noun"], one("dark forest")["adjective"]) == ("dark", "forest")
    assert one("chien content")["key"] == "chien_heureux"
    assert graph.sparql(
        """ASK {
          concept:it.cane_felice owl:deprecated true ; dcterms:isReplacedBy concept:es.perro_feliz .
          concept:en.happy_dog skos:exactMatch concept:es.perro_feliz ;
              skos:definition "A dog\\nthat wags."@en ; skos:altLabel "glad dog"@en .
          FILTER NOT EXISTS { concept:en.happy_dog skos:closeMatch concept:fr.chien_heureux }
        }"""
    ).item()
    assert graph.validate().passes("warning")


@pytest.fixture
def edited(sample, copy_of):
    graph = copy_of(sample)
    assert add_edits(graph, *EDITS).counts["rows"] == len(EDITS)
    return graph


def test_edits_apply_at_once_and_a_merge_keeps_the_targets_id(sample, edited):
    check(edited)
    kept, merged = (sample.show(text)["subcluster"].item() for text in ("happy dog", "sad dog"))
    assert edited.sparql(f"ASK {{ concept:{merged} dcterms:isReplacedBy concept:{kept} }}").item()


def test_adding_the_same_file_again_changes_nothing(edited):
    before = (edited.path / "manifest.json").read_text()
    assert add_edits(edited, *EDITS).counts["rows"] == 0
    assert (edited.path / "manifest.json").read_text() == before


def test_edits_survive_a_rebuild_and_a_refit(edited, tmp_path):
    ids = edited.show("happy dog")["subcluster"].item()
    mvso_kg.build(sample_folder(), edited.path)
    check(edited)
    scores = sample_scores()
    scores["portuguese"] = {key + "s": 0.5 for key in scores["es"]} | {
        key + "z": 0.5 for key in scores["it"]
    }
    built = mvso_kg.build(write_source(tmp_path / "larger", scores), edited.path)
    assert built.counts["encoded"] > 40
    check(edited)
    assert edited.show("happy dog")["subcluster"].item() == ids


def test_edits_survive_rdf_and_then_a_refit(edited, tmp_path):
    edited.export(tmp_path / "edited.ttl")
    mvso_kg.build(tmp_path / "edited.ttl", tmp_path / "restored")
    check(restored := mvso_kg.open(tmp_path / "restored"))
    restored.cluster()
    check(restored)


def test_an_edit_that_lost_its_subject_is_reported_and_returns_with_it(edited, tmp_path):
    scores = sample_scores()
    del scores["es"]["cielo_azul"]
    notes = mvso_kg.build(write_source(tmp_path / "smaller", scores), edited.path).notes
    assert sum("does not apply" in note and "move es.cielo_azul" in note for note in notes) == 1
    mvso_kg.build(sample_folder(), edited.path)
    check(edited)


def test_a_later_edit_overrides_and_undo_forgets(edited):
    add_edits(
        edited, ["reject", "en", "happy_dog", "es:perro_feliz"], ["undo", "it", "cane_felice", ""]
    )
    mvso_kg.build(sample_folder(), edited.path)
    assert edited.show("cane felice").height == 1
    assert not edited.sparql("ASK { ?a skos:exactMatch ?b }").item()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["paint", "en", "happy_dog", "x"], "not one of"),
        (["move", "en", "no_such", "s1"], "names no ANP"),
        (["move", "en", "happy_dog", "n1"], "is a noun cluster"),
        (["noun", "en", "happy_dog", "cat"], "not one of the words"),
        (["vouch", "en", "happy_dog", "s1"], "needs another ANP"),
        (["rename", "en", "s1", ""], "needs a value"),
    ],
)
def test_one_bad_row_stops_them_all(tiny, copy_of, row, cause):
    graph = copy_of(tiny)
    before = contents(graph.path)
    with pytest.raises(mvso_kg.MvsoError, match=f"line 3: .*{cause}"):
        add_edits(graph, ["merge", "", "s1", "s2"], row)
    assert contents(graph.path) == before

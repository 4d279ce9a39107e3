import polars as pl
from support import add_edits

import mvso_kg
from mvso_kg.store.transaction import writing

SKOS = "@prefix : <urn:x/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> ."


def test_a_graph_its_rdf_and_its_copy_under_another_base(tiny, tmp_path):
    tiny.export(tmp_path / "a.jsonld")
    assert mvso_kg.diff(tiny.path, tmp_path / "a.jsonld").is_empty()
    mvso_kg.build(tiny.path, tmp_path / "moved", base_iri="https://example.org/")
    assert mvso_kg.diff(tiny.path, tmp_path / "moved")["what"].to_list() == ["base IRI"]


def test_each_kind_of_change(tiny, copy_of):
    graph = copy_of(tiny)
    add_edits(
        graph,
        ["move", "en", "new_house", "s3"],
        ["move", "es", "nueva_casa", "s5"],
        ["rename", "en", "n1", "pet"],
        ["reject", "de", "lustiger_hund", "en:sad_dog"],
        ["noun", "en", "sad_dog", "sad"],
    )
    with writing(graph.path) as tables:
        tables["sentiments"] = tables["sentiments"].with_columns(pl.col("value").replace(4.0, 4.5))
        is_joy = (pl.col("anp") == "en.happy_dog") & (pl.col("emotion") == "joy")
        tables["emotions"] = tables["emotions"].with_columns(
            value=pl.when(is_joy).then(0.5).otherwise("value")
        )
    changes = mvso_kg.diff(tiny.path, graph.path).filter(pl.col("change") != "relabelled")
    assert changes["change", "label", "what", "old", "new"].rows() == [
        ("moved", "new house", None, "new house [s4]", "old house [s3]"),
        ("moved", "nueva casa", None, "new house [s4]", "negro gato [s5]"),
        ("split", "new house", None, "new house", "negro gato [s5]; old house [s3]"),
        ("score changed", "froher hund", "crowd sentiment", "4.0", "4.5"),
        ("score changed", "happy dog", "emotions", "joy 0.54", "joy 0.5"),
        ("link changed", "lustiger hund", "sad dog [en.sad_dog]", "closeMatch 0.5", None),
        ("annotated", "sad dog", "adjective", "sad", "dog"),
        ("annotated", "sad dog", "noun", "dog", "sad"),
    ]


def test_link_scores_that_drift_in_a_refit_are_counted(tiny, copy_of):
    graph = copy_of(tiny)
    with writing(graph.path) as tables:
        tables["matches"] = tables["matches"].with_columns(pl.col("score") - 0.01)
    links = mvso_kg.diff(tiny.path, graph.path)
    assert set(links["change"]) == {"link changed"}
    with writing(graph.path) as tables:
        tables["matches"] = tables["matches"].with_columns(run=pl.lit("refit"))
    assert mvso_kg.diff(tiny.path, graph.path)["kind", "new"].rows() == [
        ("links", str(links.height))
    ]


def test_an_edit_is_left_to_its_effect_but_a_change_to_its_record_is_listed(tiny, copy_of):
    add_edits(graph := copy_of(tiny), ["deprecate", "es", "negro_gato", "triste_gato"])
    assert mvso_kg.diff(tiny.path, graph.path)["change", "old", "new"].rows() == [
        ("deprecated", "negro gato", "triste gato [es.triste_gato]"),
        ("relabelled", "negro gato", "triste gato"),
    ]
    with writing((signed := copy_of(graph, "signed")).path) as tables:
        tables["edits"] = tables["edits"].with_columns(author=pl.lit("Ann"))
    assert mvso_kg.diff(graph.path, signed.path)["what", "new"].rows() == [("author", "Ann")]


def test_any_two_skos_files_in_markdown(tmp_path, run):
    (tmp_path / "a.ttl").write_text(SKOS + ':a a s:Concept ; s:prefLabel "cat"@en .')
    (tmp_path / "b.ttl").write_text(
        SKOS + ':a a s:Concept ; s:prefLabel "a|<b>"@en . :b a s:Concept .'
    )
    page = run("diff", tmp_path / "a.ttl", tmp_path / "b.ttl", "--format", "markdown").out
    assert "| added | 1 |" in page
    assert r"| en | cat | a\|\<b\> |" in page

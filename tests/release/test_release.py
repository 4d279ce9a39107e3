import logging
import shutil

import polars as pl
import pytest
import rdflib
import skosify
from rdflib import DCAT, DCTERMS, OWL, VOID
from support import add_edits, contents

import mvso_kg
from mvso_kg.store.transaction import writing


def test_a_release_is_reproducible_and_invents_nothing(tiny, tmp_path):
    for name in "ab":
        tiny.release("1.0", tmp_path / name)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    about = rdflib.Graph().parse(tmp_path / "a/metadata.ttl")
    assert not {DCTERMS.license, DCTERMS.title, DCTERMS.creator, DCTERMS.issued} & set(
        about.predicates()
    )


def test_the_metadata_says_what_the_curator_gave_and_what_is_there(tiny, tmp_path, run):
    options = (
        "--title",
        'A "title"',
        "--creator",
        "A lab",
        "--license",
        "https://example.org/terms",
    )
    assert run("release", tiny, "1.0", "-o", tmp_path / "r", *options).code == 0
    about = rdflib.Graph().parse(tmp_path / "r/metadata.ttl")
    version = about.value(rdflib.URIRef(tiny.base_iri), OWL.versionIRI)
    assert str(about.value(version, DCTERMS.title)) == 'A "title"'
    assert int(about.value(version, VOID.triples)) == len(tiny.to_rdflib())
    files = {path.as_uri() for path in (tmp_path / "r").iterdir()}
    assert set(map(str, about.objects(None, DCAT.downloadURL))) < files


def test_a_release_opens_as_a_graph_and_never_changes(tiny, tiny_release, tmp_path, run):
    before = contents(tiny_release)
    assert mvso_kg.open(tiny_release).query("counts").height == 3
    assert "never overwritten" in run("release", tiny, "1.0", "-o", tiny_release).err
    assert "never changes" in run("build", tiny_release, "-o", tiny_release).err
    assert (
        "released already"
        in run("release", tiny, "1.0", "-o", tmp_path / "r", "--previous", tiny_release).err
    )
    assert contents(tiny_release) == before


def test_nothing_is_published_on_an_error(tiny, copy_of, tmp_path, run):
    graph = copy_of(tiny)
    with writing(graph.path) as tables:
        tables["emotions"] = tables["emotions"].with_columns(pl.col("value") / 2)
    outcome = run("release", graph, "1.0", "-o", tmp_path / "out/r")
    assert (outcome.code, "emotion-sum" in outcome.out) == (1, True)
    assert list((tmp_path / "out").iterdir()) == []


def test_a_chain_keeps_every_iri_and_the_notes_say_what_changed(tiny_release, tmp_path):
    mvso_kg.build(tiny_release, tmp_path / "graph")
    graph, previous = mvso_kg.open(tmp_path / "graph"), tiny_release
    for version, edit in [("2", ["merge", "", "s2", "s1"]), ("3", ["merge", "", "s1", "s3"])]:
        add_edits(graph, edit)
        graph.release(version, tmp_path / version, previous=previous)
        previous = tmp_path / version
    assert "| merged | 1 |" in (previous / "NOTES.md").read_text()
    assert (
        mvso_kg.open(previous).sparql("ASK { concept:s2 dcterms:isReplacedBy+ concept:s3 }").item()
    )


def test_a_lost_or_reused_iri_stops_the_release(tiny, tiny_release, copy_of, tmp_path, run):
    def refusal(graph, previous):
        outcome = run("release", graph, "9", "-o", tmp_path / "next", "--previous", previous)
        assert (outcome.code, (tmp_path / "next").exists()) == (1, False)
        return outcome.out

    with writing((other := copy_of(tiny)).path) as tables:
        for name, column in (("clusters", "id"), ("memberships", "cluster"), ("labels", "cluster")):
            tables[name] = tables[name].with_columns(pl.col(column).replace({"s1": "s9"}))
    other.release("2", tmp_path / "2")
    assert "iri-lost" in refusal(tiny, tmp_path / "2")
    with writing((swapped := copy_of(tiny, "swapped")).path) as tables:
        tables["memberships"] = tables["memberships"].with_columns(
            pl.col("cluster").replace({"s1": "s2", "s2": "s1"})
        )
    assert "iri-reused (2)" in refusal(swapped, tiny_release)


def test_a_release_whose_rdf_was_edited_is_read_from_its_rdf(tiny_release, tmp_path):
    release = shutil.copytree(tiny_release, tmp_path / "release")
    with (release / "core.ttl").open("a") as file:
        file.write('concept:s1 skos:note "typed"@en .')
    mvso_kg.build(release, tmp_path / "graph")
    for new in (release, tmp_path / "graph"):
        assert mvso_kg.diff(tiny_release, new)["what", "new"].rows() == [("note", "typed")]


@pytest.mark.parametrize("name", ["tiny_release", "real_release"])
def test_skosify_finds_nothing_to_repair(request, name, caplog):
    path = request.getfixturevalue(name) / "skos.ttl"
    with caplog.at_level(logging.INFO):
        repaired = skosify.skosify(str(path))
    assert set(repaired) == set(rdflib.Graph().parse(path))
    assert [record.message for record in caplog.records if record.levelno >= logging.WARNING] == []

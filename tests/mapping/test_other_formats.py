import networkx as nx
from sssom.constants import SchemaValidationType
from sssom.parsers import parse_sssom_table
from sssom.validators import validate
from support import AWKWARD_KEYS

CHECKS = [SchemaValidationType.JsonSchema, SchemaValidationType.PrefixMapCompleteness]


def test_sssom_is_valid_and_has_every_link(tiny, awkward, tmp_path):
    for graph in (awkward, tiny):
        graph.export(tmp_path / "links.sssom.tsv")
        mappings = parse_sssom_table(tmp_path / "links.sssom.tsv")
        assert not any(report.results for report in validate(mappings, CHECKS).values())
    assert sorted(mappings.df["similarity_score"]) == [0.5, 0.7, 0.8, 0.85, 0.9, 0.95]
    assert (
        mappings.converter.expand(mappings.df["subject_id"][0])
        == tiny.show("altes haus")["iri"].item()
    )


def test_sssom_has_the_evidence_of_links_and_the_ids_of_senses(sample, tmp_path):
    sample.export(tmp_path / "links.sssom.tsv", languages="en,es")
    mappings = parse_sssom_table(tmp_path / "links.sssom.tsv")
    assert not any(report.results for report in validate(mappings, CHECKS).values())
    rows = mappings.df.set_index(["subject_id", "object_id"])
    link = rows.loc["concept:en.happy_dog", "concept:es.perro_feliz"]
    assert link["mapping_justification"] == "semapv:CompositeMatching"
    assert 0.5 < link["similarity_score"] < 1
    assert 0.5 < link["confidence"] <= 1
    assert link["comment"] == "In English: happy dog"
    assert "ili:i46360" in rows.loc["sense:dog.n"].index


def test_graphml_has_labelled_concepts_and_distinct_edge_ids(awkward, tmp_path):
    awkward.export(tmp_path / "graph.graphml")
    network = nx.read_graphml(tmp_path / "graph.graphml")
    assert {kind for _, kind in network.nodes(data="kind")} == {"ANP", "Subcluster", "NounCluster"}
    assert set(AWKWARD_KEYS) <= {key for _, key in network.nodes(data="key")}
    ids = [id for _, _, id in network.edges(data="id")]
    assert len(set(ids)) == len(ids) > 0


def test_neo4j_csv_leaves_a_folder_of_other_files_alone(tiny, tmp_path, run):
    (tmp_path / "ANP.csv").write_text("mine")
    assert run("export", tiny, "--format", "neo4j-csv", "-o", tmp_path).code == 2
    assert (tmp_path / "ANP.csv").read_text() == "mine"

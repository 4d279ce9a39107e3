"""Whichever triples of a real vocabulary change, the diff is empty only if none did."""

import random

import polars as pl
import pytest
from support import add_edits

import mvso_kg
from mvso_kg.mapping.rdf.reader import ntriples, read_triples
from mvso_kg.mapping.rdf.statements import TRIPLE

ROUNDS = 12
UNDER_BLANK_NODES = [
    ("<urn:x:list>", "<urn:x:has>", "_:a"),
    ("_:a", "<urn:x:next>", "_:b"),
    ("_:b", "<urn:x:next>", "_:a"),
    ("_:b", "<urn:x:says>", '"b"@en'),
]


@pytest.fixture
def physh(data):
    return read_triples([data / "skos/physh.ttl.gz"])


@pytest.fixture
def ours(tiny, copy_of, tmp_path):
    graph = copy_of(tiny)
    add_edits(graph, ["deprecate", "es", "negro_gato", "triste_gato"])
    graph.export(tmp_path / "ours.nt")
    return read_triples([tmp_path / "ours.nt"])


def changed(triples, rng):
    """With one triple dropped, altered or copied. A rare predicate is as likely as a common one."""
    predicate = rng.choice(sorted({p for _, p, _ in triples}))
    alike = [triple for triple in triples if triple[1] == predicate]
    s, p, o = chosen = rng.choice(alike)
    other = rng.choice(alike)
    text = o[: o.rindex('"') + 1] if o.startswith('"') else '"text"'
    replacements = rng.choice(
        [
            [],
            [(s, p, other[2])],
            [(other[0], p, o)],
            [(s, rng.choice(triples)[1], o)],
            [(s, p, f"{text}@fy")],
            [(s, p, f"{text}^^<urn:x:type>")],
            [chosen, (s, p, other[2])],
            [chosen, (s, p, "_:new")],
        ]
    )
    return [triple for triple in triples if triple != chosen] + replacements


def write(triples, path, blank="_:"):
    rows = pl.DataFrame(triples, TRIPLE, orient="row")
    path.write_bytes(ntriples(rows.with_columns(pl.col("s", "o").str.replace("^_:", blank))))
    return path


@pytest.mark.parametrize("name", ["real_physh", "ours"])
def test_the_diff_is_empty_only_for_the_same_graph(request, name, tmp_path):
    vocabulary = request.getfixturevalue(name.removeprefix("real_"))
    triples = vocabulary.unique(maintain_order=True).rows() + UNDER_BLANK_NODES
    old, rng = write(triples, tmp_path / "old.nt"), random.Random(0)
    shuffled = write(rng.sample(triples, len(triples)), tmp_path / "shuffled.nt", blank="_:other")
    assert mvso_kg.diff(old, shuffled).is_empty()
    for _ in range(ROUNDS):
        new = changed(triples, rng)
        # One change to these blank nodes cannot be undone by renaming them.
        difference = set(triples) ^ set(new)
        found = mvso_kg.diff(old, write(new, tmp_path / "new.nt"))
        assert found.is_empty() == (not difference), difference
        assert found.height <= 4, difference

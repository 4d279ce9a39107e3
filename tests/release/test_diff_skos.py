"""Changes between any two SKOS files."""

import itertools

import pytest

import mvso_kg

OPENING = """
@prefix : <urn:x/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix dc: <http://purl.org/dc/terms/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:tree a s:Concept . :oak a s:Concept . :elm a s:Concept . :ash a s:Concept .
"""
TALL = ":tall a s:Concept ; s:broader :tree . :oak s:broader :tall . :elm s:broader :tall ."


@pytest.fixture
def changes(tmp_path):
    def between(old, new):
        (tmp_path / "old.ttl").write_text(OPENING + old)
        (tmp_path / "new.ttl").write_text(OPENING + new)
        found = mvso_kg.diff(tmp_path / "old.ttl", tmp_path / "new.ttl")
        rows = found["change", "subject", "what", "old", "new"].rows()
        return [tuple(cell and cell.replace("urn:x/", "") for cell in row) for row in rows]

    return between


@pytest.mark.parametrize(
    ("predicate", "old", "new", "shown"),
    [
        ("s:altLabel", '"Eiche"@en', '"Eiche"@de', ('"Eiche"@en', '"Eiche"@de')),
        ("s:notation", '"7"', '"7"^^:code', ('"7"', '"7"^^<code>')),
        (":age", "1", "1.0", ('"1"^^xsd:integer', '"1"^^xsd:decimal')),
        (":age", "9007199254740992", "9007199254740993", ("9007199254740992", "9007199254740993")),
        ("s:note", '""', '"tall"', ('""', "tall")),
        ("s:inScheme", ":north", ":south", ("north", "south")),
        ("s:topConceptOf", ":north", ":south", ("north", "south")),
        ("s:note", '[ dc:source [ dc:title "A" ] ]', '[ dc:source [ dc:title "B" ] ]',
         ('[ dcterms:source [ dcterms:title "A" ] ]', '[ dcterms:source [ dcterms:title "B" ] ]')),
        ("s:memberList", "(:elm :ash)", "(:ash :elm)", ("( <elm> <ash> )", "( <ash> <elm> )")),
    ],
)  # fmt: skip
def test_what_has_no_name_is_listed(changes, predicate, old, new, shown):
    found = changes(f":oak {predicate} {old} .", f":oak {predicate} {new} .")
    assert found == [("annotated", "oak", predicate.partition(":")[2], *shown)]


def test_spelling_and_the_names_of_blank_nodes_are_no_change(changes):
    old = ":oak :age 01.50, 2e0 ; :in _:a . _:a :by _:b . _:b :by _:c . _:c :by _:a ."
    new = "_:z :by _:x . _:y :by _:z . _:x :by _:y . :oak :in _:y ; :age 1.5, 0.20E1 ."
    assert changes(old, new) == []


def test_blank_nodes_that_are_shared_repeated_or_loose(changes):
    shared, apart = ":oak :in _:a . :elm :in _:a .", ":oak :in [] . :elm :in [] ."
    assert [row[3:] for row in changes(shared, apart)] == [("[ ] (shared)", "[ ]")] * 2
    assert changes(":oak :in [] .", ":oak :in [], [] .") == [
        ("annotated", "oak", "in", None, "[ ]")
    ]
    assert changes("[] :by :oak .", "") == [
        ("annotated", "[]", "blank node", "[ <by> <oak> ]", None)
    ]


def test_many_blank_nodes_that_look_alike(changes):
    links = [f"_:n{a} :by _:n{b} ." for a, b in itertools.permutations(range(20), 2)]
    assert changes(" ".join(links), " ".join(reversed(links))) == []
    assert changes(" ".join(links), " ".join(links[1:])) != []


def test_a_deleted_parent_is_removed(changes):
    also = ":oak s:broader :ash . :elm s:broader :ash ."
    assert changes(TALL + also, also) == [("removed", "tall", None, None, None)]
    for rest in (":oak s:broader :tree . :elm s:broader :tree .", ":oak s:broader :ash ."):
        assert [row[0] for row in changes(TALL, rest)] == ["removed", "moved", "moved"]


def test_a_parent_whose_children_all_went_elsewhere_is_merged(changes):
    found = changes(TALL, ":oak s:broader :ash . :elm s:broader :ash .")
    assert found[-1] == ("merged", "tall", None, None, "[ash]")


def test_deprecation_its_reversal_and_what_changes_beside_it(changes):
    retired = ":oak owl:deprecated true ; dc:isReplacedBy :elm ."
    assert changes("", retired + ':oak s:changeNote "felled" .') == [
        ("deprecated", "oak", None, None, "[elm]"),
        ("annotated", "oak", "changeNote", None, "felled"),
    ]
    assert changes(retired, "") == [("restored", "oak", None, None, None)]
    assert changes(retired, retired.replace(":elm", ":ash")) == [
        ("annotated", "oak", "isReplacedBy", "elm", "ash")
    ]


def test_one_direction_of_a_link_is_a_change(changes):
    for there, back in (("broader", "narrower"), ("related", "related")):
        one_way = f":oak s:{there} :tree ."
        found = changes(one_way + f":tree s:{back} :oak .", one_way)
        assert found == [("annotated", "tree", back, "oak", None)]

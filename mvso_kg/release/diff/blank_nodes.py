"""Statements with blank nodes, which have no names to compare and so are compared by content."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import polars as pl
from polars import DataFrame, col

from mvso_kg.mapping.rdf.statements import TRIPLE, term
from mvso_kg.release.diff.terms import by_value, in_full

Triple = tuple[str, str, str]

UNNAMED = "[]"
"""The subject and predicate of a blank node that nothing with a name leads to."""
HAS_BLANK = pl.any_horizontal(col("s", "o").str.starts_with("_:"))
_FIRST, _REST, _NIL = map(term, ("rdf:first", "rdf:rest", "rdf:nil"))


def blank_differences(old: DataFrame, new: DataFrame) -> DataFrame:
    """The statements that only one `side` has, with each blank object written out as `[ ... ]`."""
    before, after = _structures(old), _structures(new)
    gone, come = _statements(before - after), _statements(after - before)
    if gone != come:  # equal when the same words describe other connections
        gone, come = gone - come, come - gone
    rows = [
        (*statement, side)
        for side, statements in (("old", gone), ("new", come))
        for statement in statements.elements()
    ]
    return DataFrame(rows, TRIPLE | {"side": pl.String}, orient="row")


def _is_blank(node: str) -> bool:
    return node.startswith("_:")


def _structures(triples: DataFrame) -> Counter[tuple[Triple, ...]]:
    """Each set of connected blank nodes as its triples, named by shape."""
    rows = triples.select("s", "p", in_full(by_value(col("o"))).alias("o")).unique().rows()
    around: dict[str, list[Triple]] = defaultdict(list)
    for triple in rows:
        for node in filter(_is_blank, {triple[0], triple[2]}):
            around[node].append(triple)

    structures: Counter[tuple[Triple, ...]] = Counter()
    while around:
        waiting, connected = [next(iter(around))], {}
        while waiting:
            if (node := waiting.pop()) in around:
                connected[node] = around.pop(node)
                waiting += [end for s, _, o in connected[node] for end in (s, o)]
        names = {node: f"_:{rank}" for node, rank in _ranks(connected).items()}
        renamed = {
            (names.get(s, s), p, names.get(o, o)) for own in connected.values() for s, p, o in own
        }
        structures[tuple(sorted(renamed))] += 1
    return structures


def _ranks(around: dict[str, list[Triple]]) -> dict[str, int]:
    """A different number for each node, from its surroundings, by colour refinement.

    RDFC-1.0 would try each way to break a tie, which takes hours on a dozen nodes that look alike.
    Taking the first can make two highly regular graphs differ, but never makes unlike ones equal.
    """
    ranks = dict.fromkeys(around, 0)

    def surroundings(node: str) -> tuple[int, list[Triple]]:
        seen = [(str(ranks.get(s, s)), p, str(ranks.get(o, o))) for s, p, o in around[node]]
        directed = zip(seen, around[node], strict=True)
        return ranks[node], sorted(
            ("" if s == node else a, p, b) for (a, p, b), (s, *_) in directed
        )

    while tied := _ties(ranks):
        before = dict(ranks)
        for nodes in tied:
            looks = {node: surroundings(node) for node in nodes}
            nodes.sort(key=looks.__getitem__)
            for place in range(1, len(nodes)):
                node, previous = nodes[place], nodes[place - 1]
                is_alike = looks[node] == looks[previous]
                ranks[node] = ranks[previous] if is_alike else before[node] + place
        if ranks == before:
            first, *others = tied[0]
            are_twins = len({_neighbours(node, around[node]) for node in tied[0]}) == 1
            for place, node in enumerate(others, 1):
                ranks[node] = ranks[first] + (place if are_twins else 1)
    return ranks


def _ties(ranks: dict[str, int]) -> list[list[str]]:
    groups = defaultdict(list)
    for node, rank in ranks.items():
        groups[rank].append(node)
    return [nodes for _, nodes in sorted(groups.items()) if len(nodes) > 1]


def _neighbours(node: str, triples: list[Triple]) -> frozenset[Triple]:
    return frozenset(("" if s == node else s, p, "" if o == node else o) for s, p, o in triples)


def _statements(structures: Counter[tuple[Triple, ...]]) -> Counter[Triple]:
    return Counter(row for triples in structures.elements() for row in _Structure(triples).rows())


class _Structure:
    def __init__(self, triples: tuple[Triple, ...]) -> None:
        self.triples = triples
        self.uses = Counter(o for _, _, o in triples)
        self.about: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for s, p, o in triples:
            self.about[s].append((p, o))
        self.written: set[str] = set()

    def rows(self) -> Iterator[Triple]:
        anchors = [triple for triple in self.triples if not _is_blank(triple[0])]
        texts = {o: self.text(o) for o in {o for _, _, o in anchors}}
        yield from ((s, p, texts[o]) for s, p, o in anchors)
        for node in sorted(filter(_is_blank, self.about), key=lambda node: self.uses[node]):
            if node not in self.written:
                yield UNNAMED, UNNAMED, self.text(node)

    def text(self, start: str) -> str:
        """Much as Turtle has it. No recursion, since nesting can be deep."""
        words, waiting, seen = [], [start], set()
        while waiting:
            word = waiting.pop()
            if not _is_blank(word):
                words.append(word)
            elif word in seen:
                words.append("[...]")
            else:
                seen.add(word)
                self.written.add(word)
                waiting += reversed(self.words(word))
        return " ".join(words)

    def words(self, node: str) -> list[str]:
        if items := self.items(node):
            return ["(", *items, ")"]
        words = [word for p, o in self.about[node] for word in (";", p, o)]
        return ["[", *words[1:], "] (shared)" if self.uses[node] > 1 else "]"]

    def items(self, node: str) -> list[str]:
        """Those of the plain RDF list that starts here, if one does."""
        cells: dict[str, str] = {}
        while node != _NIL:
            is_cell = _is_blank(node) and [p for p, _ in self.about[node]] == [_FIRST, _REST]
            if not is_cell or node in cells or self.uses[node] > 1:
                return []
            (_, cells[node]), (_, node) = self.about[node]
        self.written.update(cells)
        return list(cells.values())

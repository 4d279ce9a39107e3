"""The rows of SSSOM files, as a curator's `vouch`, `link` and `reject`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mvso_kg.base.errors import InputError
from mvso_kg.building.curation.edits import LINKING, edits_of, in_force
from mvso_kg.building.curation.interpreting import Row
from mvso_kg.mapping.exports.sssom import IN_ENGLISH, MANUAL, TOOL
from mvso_kg.mapping.namespaces import VOCABULARIES, expand
from mvso_kg.mapping.outside import PREFIXES
from mvso_kg.readers.sssom import read_sssom
from mvso_kg.store.transaction import Transaction

_ACTIONS = {
    expand("skos:exactMatch"): "vouch",
    expand("owl:sameAs"): "vouch",
    expand("owl:equivalentClass"): "vouch",
    expand("skos:closeMatch"): "link",
}
_NO_TERM = "sssom:NoTermFound"


def mapping_rows(graph: Transaction, files: Sequence[Path]) -> tuple[list[Row], list[str]]:
    """A row for each pair whose last mapping the graph has not decided so already, and notes."""
    concepts, senses = f"{graph.base_iri}concept/", f"{graph.base_iri}sense/"
    by_pair: dict[frozenset[str], Row] = {}
    skipped: Counter[str] = Counter()
    for file in files:
        table, curie_map = read_sssom(file)
        prefixes = VOCABULARIES | PREFIXES | {"concept": concepts, "sense": senses} | curie_map
        for cells in table.iter_rows(named=True):
            if _NO_TERM in (cells["subject_id"], cells["object_id"]):
                skipped["say that no term was found"] += 1
                continue
            subject, predicate, target = (
                _expanded(cells[f"{part}_id"], prefixes, file, cells["line"])
                for part in ("subject", "predicate", "object")
            )
            if not subject.startswith(concepts) and target.startswith(concepts):
                subject, target = target, subject
            if predicate not in _ACTIONS:
                skipped[f"have the predicate {cells['predicate_id']}"] += 1
            elif subject.startswith(senses):
                skipped["map a sense, which only the ontology's files do"] += 1
            elif not subject.startswith(concepts):
                raise InputError(f"neither end is a concept under {concepts}", file, cells["line"])
            elif _is_computed_by_us(cells, _ACTIONS[predicate]):
                skipped["mvso-kg computed"] += 1
            else:
                row = _row(cells, _ACTIONS[predicate], subject, target, file)
                pair = frozenset([subject, target])
                # "Close, and not exact" is a close match.
                denies_only_exactness = row.action == "reject" and _ACTIONS[predicate] == "vouch"
                if not (denies_only_exactness and pair in by_pair):
                    by_pair[pair] = row
    decided = _decided(graph, concepts)
    rows = [row for pair, row in by_pair.items() if decided.get(pair) != row.action]
    return rows, [f"Passed over {count:,} rows that {why}." for why, count in skipped.items()]


def _expanded(name: str, prefixes: dict[str, str], file: Path, line: int) -> str:
    prefix, _, local = name.partition(":")
    if prefix in prefixes:
        return prefixes[prefix] + local
    if prefix in ("http", "https", "urn"):
        return name
    raise InputError(f"the curie_map lacks the prefix of {name!r}", file, line)


def _is_computed_by_us(cells: dict[str, Any], action: str) -> bool:
    """A row of our own export that nobody changed. It must not gain a curator's authority."""
    is_unchanged = action == "link" and not cells["predicate_modifier"]
    is_ours = cells["mapping_tool"] == TOOL and cells["mapping_justification"] != MANUAL
    return is_ours and is_unchanged


def _row(cells: dict[str, Any], action: str, subject: str, target: str, file: Path) -> Row:
    comment = cells["comment"]
    return Row(
        "reject" if cells["predicate_modifier"] else action,
        None,
        subject,
        target,
        author=cells["author_label"] or cells["author_id"],
        reason=None if comment and comment.startswith(IN_ENGLISH) else comment,
        file=file,
        line=cells["line"],
    )


def _decided(graph: Transaction, concepts: str) -> dict[frozenset[str], str]:
    """The action that holds for each pair of IRIs."""
    inside = {
        frozenset([concepts + edit.subject, concepts + edit.target]): edit.action
        for edit in in_force(edits_of(graph["edits"]))
        if edit.action in LINKING and edit.target
    }
    outside = graph["outside_links"]["subject", "iri", "action"].rows()
    return inside | {frozenset([concepts + id, iri]): action for id, iri, action in outside}

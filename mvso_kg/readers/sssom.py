"""Mappings in SSSOM's TSV: a table under a header of commented YAML."""

import re
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import polars as pl

from mvso_kg.base.spreadsheet import without_guard
from mvso_kg.readers.cells import prose, refuse
from mvso_kg.readers.table import Column, read_table
from mvso_kg.readers.text import read_text

_REQUIRED = ("subject_id", "predicate_id", "object_id")
_PROSE = ("author_label", "author_id", "comment")
_OPTIONAL = ("predicate_modifier", "mapping_justification", "mapping_tool", *_PROSE)
_COLUMNS = (*map(Column, _REQUIRED), *(Column(name, required=False) for name in _OPTIONAL))
_ENTRY = re.compile(r"""#(\s*)["']?([\w.-]+)["']?:(?:\s+["']?(.*?)["']?)?\s*""")


def read_sssom(path: Path) -> tuple[pl.DataFrame, dict[str, str]]:
    """The rows with their `line`, and the `curie_map`."""
    text = read_text(path)
    lines = text.content.split("\n")
    header = list(takewhile(lambda line: line.startswith("#") or not line.strip(), lines))
    skipped = len(header)
    body = replace(
        text,
        content="\n".join([""] * skipped + lines[skipped:]),
        sheet=text.sheet and [[] for _ in header] + text.sheet[skipped:],
    )
    table = read_table(body, _COLUMNS)
    is_unknown = table.rows["predicate_modifier"].str.to_lowercase() != "not"
    refuse(table, "predicate_modifier", is_unknown, "is neither Not nor empty")
    rows = table.rows.with_columns(without_guard(prose(table, name)) for name in _PROSE)
    return rows, _curie_map(header)


def _curie_map(header: list[str]) -> dict[str, str]:
    """The entries that are indented under it."""
    prefixes, margin = {}, None
    for entry in filter(None, map(_ENTRY.fullmatch, header)):
        indent, name, value = entry.groups()
        if name == "curie_map":
            margin = len(indent)
        elif margin is not None and len(indent) > margin and value:
            prefixes[name] = value
        else:
            margin = None
    return prefixes

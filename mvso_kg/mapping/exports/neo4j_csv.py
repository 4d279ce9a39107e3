"""Files for `neo4j-admin database import`, which give the same database as `load`."""

import shutil
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import DRAFT_SUFFIX, drafting, require_outside_graphs
from mvso_kg.base.outputs import record, require_replaceable
from mvso_kg.base.resources import shipped
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import EDGE_MARK, NODE_MARK, property_graph

SCRIPT = "import.sh"
_REPORT = "import.report"  # which the importer writes
_TYPES = {pl.Float64: ":double", pl.Int64: ":long", pl.Boolean: ":boolean", pl.String: ""}
_ROLES = {"id": "id:ID", "start_id": ":START_ID", "end_id": ":END_ID"}
_HEAD = """#!/bin/sh
# Written by mvso-kg. Imports into a new database while Neo4j is stopped; then start Neo4j and
# run schema.cypher. NEO4J_ADMIN is the path of neo4j-admin. Arguments are passed on to it.
cd "$(dirname "$0")" || exit
exec ${NEO4J_ADMIN:-neo4j-admin} database import full "${NEO4J_DATABASE:-neo4j}" \\
    --multiline-fields=true --legacy-style-quoting=false --report-file=import.report \\
"""


def write_neo4j_csv(projection: Projection, folder: Path, replace: bool = False) -> None:
    earlier = _earlier_export(folder, replace)
    options: dict[str, str] = {}
    with drafting(folder, merge=True) as draft:
        draft.mkdir()
        for kind, rows in property_graph(projection):
            if isinstance(kind, str):
                name, option = f"{kind}.csv", f"nodes={NODE_MARK}:{kind}"
            else:
                name = f"{kind.start[0]}-{kind.type}-{kind.end[0]}.csv"
                option = f"relationships={kind.type}"
                rows = rows.with_columns(pl.lit(True).alias(EDGE_MARK))
            if rows.height:
                header = {c: _ROLES.get(c, c + _TYPES[type(t)]) for c, t in rows.schema.items()}
                with (draft / name).open("ab") as file:
                    rows.rename(header).write_csv(file, include_header=name not in options)
                options[name] = f"    --{option}={name} \\\n"
        script = _HEAD + "".join(sorted(options.values())) + '    "$@"\n'
        (draft / SCRIPT).write_text(script, newline="\n")
        (draft / SCRIPT).chmod(0o755)
        shutil.copyfile(shipped("loaders") / "neo4j/schema.cypher", draft / "schema.cypher")
        _make_room(folder, draft, earlier, replace)


def _earlier_export(folder: Path, replace: bool) -> list[Path]:
    """The files that this export replaces. Only `replace` allows a folder with any others."""
    require_outside_graphs(folder / SCRIPT)
    require_outside_graphs(folder)
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise InputError("this is a file, and neo4j-csv is a folder. Choose another name", folder)
    script = (folder / SCRIPT).read_text("utf-8", "replace") if (folder / SCRIPT).is_file() else ""
    ours = {SCRIPT, "schema.cypher", _REPORT} if "Written by mvso-kg" in script else set()
    files = [path for path in folder.iterdir() if path.suffix != DRAFT_SUFFIX]
    earlier = [p for p in files if p.name in ours or (ours and f"={p.name} " in script)]
    if len(earlier) < len(files) and not replace:
        raise InputError(
            "this is not an empty folder or an earlier export. Choose another, or give --replace",
            folder,
        )
    return earlier


def _make_room(folder: Path, draft: Path, earlier: list[Path], replace: bool) -> None:
    for path in earlier:
        if not replace and path.name != _REPORT:
            require_replaceable(path, draft / path.name)
    for path in draft.iterdir():
        record(path, folder / path.name)
    for path in earlier:
        if not (draft / path.name).exists():
            path.unlink()

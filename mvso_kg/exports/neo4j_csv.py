"""Files for `neo4j-admin database import`, which give the same database as `load`."""

import shutil
from pathlib import Path

import polars as pl

from mvso_kg.errors import InputError
from mvso_kg.files import drafting, remove
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import EDGE_MARK, NODE_MARK, edge_frames, node_frames
from mvso_kg.resources import shipped

SCRIPT = "import.sh"
_TYPES = {pl.Float64: ":double", pl.Int64: ":long", pl.Boolean: ":boolean", pl.String: ""}
_ROLES = {"id": "id:ID", "start_id": ":START_ID", "end_id": ":END_ID"}
_HEAD = """#!/bin/sh
# Written by mvso-kg. Imports into a new database while Neo4j is stopped; then start Neo4j and
# run schema.cypher. NEO4J_ADMIN is the path of neo4j-admin. Arguments are passed on to it.
cd "$(dirname "$0")" || exit
exec ${NEO4J_ADMIN:-neo4j-admin} database import full "${NEO4J_DATABASE:-neo4j}" \\
    --multiline-fields=true --legacy-style-quoting=false --report-file=import.report \\
"""


def write_neo4j_csv(projection: Projection, folder: Path) -> None:
    earlier = _earlier_export(folder)
    nodes = node_frames(projection)
    options = []
    with drafting(folder) as draft:
        draft.mkdir()

        def write(option: str, kind: str, name: str, rows: pl.DataFrame) -> None:
            if rows.height:
                header = {c: _ROLES.get(c, c + _TYPES[type(t)]) for c, t in rows.schema.items()}
                rows.rename(header).write_csv(draft / f"{name}.csv")
                options.append(f"    --{option}={kind}={name}.csv \\\n")

        for label, rows in nodes.items():
            write("nodes", f"{NODE_MARK}:{label}", label, rows)
        for edge, rows in edge_frames(projection, nodes):
            marked = rows.with_columns(pl.lit(True).alias(EDGE_MARK))
            write("relationships", edge.type, f"{edge.start[0]}-{edge.type}-{edge.end[0]}", marked)
        (draft / SCRIPT).write_text(_HEAD + "".join(options) + '    "$@"\n', newline="\n")
        (draft / SCRIPT).chmod(0o755)
        shutil.copyfile(shipped("loaders") / "neo4j/schema.cypher", draft / "schema.cypher")
        for path in earlier:
            remove(path)


def _earlier_export(folder: Path) -> list[Path]:
    """The files that this export replaces. A folder with any others is refused."""
    if not folder.exists():
        return []
    script = (folder / SCRIPT).read_text("utf-8", "replace") if (folder / SCRIPT).is_file() else ""
    ours = {SCRIPT, "schema.cypher", "import.report"} if "Written by mvso-kg" in script else set()
    files = list(folder.iterdir()) if folder.is_dir() else [folder]
    if any(path.name not in ours and not (ours and f"={path.name} " in script) for path in files):
        raise InputError("this is not an empty folder or an earlier export. Choose another", folder)
    return files

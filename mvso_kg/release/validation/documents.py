"""A report as the standard SHACL graph, and as a page."""

from html import escape

import polars as pl
from pyoxigraph import Literal

from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.release.validation.shape_graph import NAMED_BLANK

_LEVELS = {"error": "sh:Violation", "warning": "sh:Warning", "info": "sh:Info"}
_STYLE = """body{font:16px/1.5 system-ui,sans-serif;max-width:70rem;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse;width:100%}td,th{border-top:1px solid #ccc;padding:.2rem .6rem;
text-align:left;overflow-wrap:anywhere}.error{color:#b00020}.warning{color:#8a5a00}"""


def shacl_report(results: pl.DataFrame) -> str:
    """Turtle. A finding of a rule names a constraint component of ours, after its code."""
    blocks = []
    for row in results.iter_rows(named=True):
        rule = f"<https://w3id.org/mvso-kg/shapes#{row['code']}>"
        facts = {
            "sh:resultSeverity": row["level"] or _LEVELS[row["severity"]],
            "mvso:code": Literal(row["code"]),
            "sh:focusNode": _as_written(row["focus"]),
            "sh:resultPath": row["path"],
            "sh:value": _as_written(row["value"]),
            "sh:sourceShape": _as_written(row["shape"]) or rule,
            "sh:sourceConstraint": _as_written(row["constraint"]),
            "sh:sourceConstraintComponent": row["component"] or rule,
            "sh:resultMessage": row["messages"] or Literal(row["message"]),
        }
        lines = "".join(
            f" ;\n        {name} {value}" for name, value in facts.items() if value is not None
        )
        blocks.append(f" ;\n    sh:result [ a sh:ValidationResult{lines}\n    ]")
    head = "".join(f"@prefix {name}: <{VOCABULARIES[name]}> .\n" for name in ("mvso", "sh"))
    conforms = "false" if blocks else "true"
    return f"{head}\n[] a sh:ValidationReport ;\n    sh:conforms {conforms}{''.join(blocks)} .\n"


def _as_written(node: str | None) -> str | None:
    if node and node.startswith(NAMED_BLANK):
        return f"_:shape-{node[len(NAMED_BLANK) : -1]}"
    return node


def html_report(findings: pl.DataFrame, verdict: str, summary: list[str]) -> str:
    sections = [f"<p>{escape(line)}</p>\n" for line in summary]
    groups = findings.group_by("severity", "code", "message", "remedy", maintain_order=True)
    for (severity, code, message, remedy), group in groups:
        rows = "\n".join(
            "<tr>" + "".join(f'<td dir="auto">{escape(cell or "")}</td>' for cell in row) + "</tr>"
            for row in group["label", "value", "path", "focus"].iter_rows()
        )
        sections.append(
            f'<h2 class="{severity}">{severity}: {escape(code)}</h2>\n<p>{escape(message)}</p>\n'
            + (f"<p><b>Remedy:</b> {escape(remedy)}</p>\n" if remedy else "")
            + f"<details{'' if severity == 'info' else ' open'}>"
            f"<summary>{group.height:,} found</summary>\n"
            f"<table><tr><th>Label</th><th>Value</th><th>Path</th><th>Focus</th></tr>"
            f"\n{rows}\n</table></details>\n"
        )
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>Validation report</title>\n'
        f"<style>{_STYLE}</style>\n<h1>{escape(verdict)}</h1>\n{''.join(sections)}</html>\n"
    )

"""Changes as Markdown."""

import re

import polars as pl

_MARKUP = re.compile(r"([\\`*_\[\]<>|#&~$!])")


def escaped(text: str | None) -> str:
    return _MARKUP.sub(r"\\\1", " ".join((text or "").split()))


def markdown(changes: pl.DataFrame, most: int | None = None) -> str:
    """A table of counts, then a section for each kind of change with up to `most` rows."""
    if changes.is_empty():
        return "No changes.\n"
    groups = changes.partition_by("change", maintain_order=True, as_dict=True)
    lines = ["| Change | Count |", "|---|---:|"]
    lines += [f"| {change} | {rows.height:,} |" for (change,), rows in groups.items()]
    for (change,), rows in groups.items():
        names = [
            name
            for name in ("label", "kind", "what", "old", "new", "subject")
            if rows[name].count()
        ]
        shown = rows[names].head(most or rows.height)
        lines += ["", f"### {str(change).capitalize()}", ""]
        lines += [f"| {' | '.join(map(str.capitalize, names))} |", "|---" * len(names) + "|"]
        lines += [f"| {' | '.join(map(escaped, row))} |" for row in shown.iter_rows()]
        if rest := rows.height - shown.height:
            lines += ["", f"And {rest:,} more."]
    return "\n".join(lines) + "\n"

"""The ANP list of VSO, the English ontology that came before MVSO (Borth et al. 2013)."""

import re
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.readers.cells import KEY, keys, numbers, without_repeats
from mvso_kg.readers.table import Table
from mvso_kg.readers.text import read_text, shown

_ANP = re.compile(
    r"""(?P<key> [^\s_\[,;]++ _ [^\s\[,;]++ )
    (?: \s*+ \[ sentiment: \s*+ (?P<sentiment> [^]\s]++ ) \s*+ \]
        \s*+ \[ \#imgs: \s*+ (?P<images> [0-9]{1,3} (?: ,?[0-9]{3} ){0,4} ) \s*+ \] )?""",
    re.VERBOSE | re.IGNORECASE,
)
# The list groups its ANPs under numbered adjectives, whose own scores are not ours to keep.
_ADJECTIVE = re.compile(r"[0-9]++\.\s++[^\s_]++\s++\[sentiment:.*", re.IGNORECASE)


def read_vso(path: Path) -> pl.DataFrame:
    """key, adjective, noun, sentiment, images, in the file's order.

    The file is VSO's own list, or has one key a line; then sentiment and images are null.
    """
    text = read_text(path)
    found: list[tuple[str, str | None, str | None, int]] = []
    for number, padded in enumerate(text.content.split("\n"), 1):
        line = _bare(padded)
        if match := _ANP.fullmatch(line):
            found.append((match["key"], match["sentiment"], match["images"], number))
        elif line and not _ADJECTIVE.fullmatch(line) and (found or not _is_heading(line)):
            raise InputError(
                f"{shown(line)} is not an ANP. Write one a line, as happy_dog or as "
                "happy_dog [sentiment: 1.5] [#imgs: 2,000]",
                text.file,
                number,
            )
    if not found:
        raise InputError("the file lists no ANPs", text.file)

    schema = {"key": pl.String, "sentiment": pl.String, "images": pl.String, "line": pl.Int64}
    table = Table(text.file, pl.DataFrame(found, schema=schema, orient="row"))
    images = pl.col("images").str.replace_all(",", "").cast(pl.Int64)
    rows = table.rows.with_columns(keys(table), numbers(table, "sentiment"), images)
    words = pl.col("key").str.splitn("_", 2).struct.rename_fields(["adjective", "noun"])
    distinct = without_repeats(rows, ["key"], text.file)
    return distinct.select("key", words.struct.unnest(), "sentiment", "images")


def _bare(line: str) -> str:
    """A line without the padding, empty columns and quotes that a spreadsheet adds."""
    cell = line.strip().strip(",;\t \ufeff")
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _is_heading(line: str) -> bool:
    """A column's name or a sentence. One or two other words may be a mistyped ANP."""
    words = line.split()
    is_sentence = len(words) > 2 and "_" not in words[0] and "[" not in line
    return (
        is_sentence or line.lower() in (KEY.name, *KEY.aliases) or line.startswith(("# ", "sep="))
    )

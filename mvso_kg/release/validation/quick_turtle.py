"""Reads Turtle that is laid out as we write it, a triple a line, as whole columns.

Any block that departs from that layout goes to the real parser, so the triples are the same.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl
from polars import col, lit

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.reader import MOST_BYTES, read_triples
from mvso_kg.mapping.rdf.statements import TRIPLE, term

_LEAST_BYTES = 1 << 20
_HEADER = re.compile(rb"(?:@prefix [a-z]+: <https?://[\w.-]+/[\w./&'~+-]*#?> \.\n)+\n")
_DECLARATION = re.compile(r"@prefix (\w+): <(.*)>")
_CHANGES_CONTEXT = r"""\"\"\"|'''|\r|\x00|@prefix|@base|(?i-u:prefix|base)\s*(\S*:\s*)?(<|#|$)"""
_LETTERS = r"\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{2ff}\u{37f}-\u{1fff}"
_TEXT = r'"[^"\\\x00-\x1f\x7f\u{fffe}\u{ffff}]*"(?:@[a-z]{2,3})?'
_NUMBER = r"-?[0-9]+(?:(?:\.[0-9]+)?e[-+]?[0-9]+)?"


def is_plain_turtle(path: Path) -> bool:
    """Whether an engine can be given the file as it is."""
    if path.suffix not in (".ttl", ".nt") or not path.is_file():
        return False
    if path.stat().st_size > MOST_BYTES // 5:  # reading it first finds out if it is too large
        return False
    with path.open("rb") as file:
        return file.read(3) != b"\xef\xbb\xbf"


def quick_triples(paths: Sequence[Path], scratch: Path) -> pl.DataFrame:
    """What `read_triples` gives, in another order."""
    frames, rests = [pl.DataFrame(schema=TRIPLE)], list(paths)
    for n, path in enumerate(paths):
        is_worthwhile = is_plain_turtle(path) and path.stat().st_size >= _LEAST_BYTES
        if is_worthwhile and path.suffix == ".ttl" and (split := _split(path.read_bytes())):
            frames.append(split[0])
            rests[n] = scratch / f"rest-{n}.ttl"
            rests[n].write_bytes(f"@base <{path.resolve().as_uri()}> .\n{split[1]}".encode())
    try:
        return pl.concat([*frames, read_triples(rests)])
    except InputError:
        if rests == list(paths):
            raise
        return read_triples(paths)  # which names the right file and line


def _split(content: bytes) -> tuple[pl.DataFrame, str] | None:
    """The triples of the regular blocks, and the others as a document."""
    if not (header := _HEADER.match(content)):
        return None
    prefixes = dict(_DECLARATION.findall(header[0].decode()))
    try:
        lines = pl.read_lines(content, name="line").slice(header[0].count(b"\n"))
    except pl.exceptions.PolarsError:
        return None
    line = col("line")
    is_blank = line == ""
    opens = line.shift(1, fill_value="") == ""
    indent = line.str.starts_with(" ").cast(pl.Int8) + line.str.starts_with("     ").cast(pl.Int8)
    goes_on = line.str.ends_with(";").cast(pl.Int8) + 2 * line.str.ends_with(",").cast(pl.Int8)
    is_in_place = (indent == goes_on.shift(1, fill_value=0)) & (opens == (indent == 0))
    is_last = line.shift(-1, fill_value="") == ""
    fits = line.str.contains(_line_pattern(prefixes)) & is_in_place & (is_last == (goes_on == 0))
    lines = lines.with_columns(block=is_blank.cum_sum(), indent=indent, fits=is_blank | fits)
    is_odd = col("block").is_in(lines.filter(~col("fits"))["block"].unique().implode())
    odd = lines.filter(is_odd)
    # A block that does not end its statement would take the next one in.
    is_unfinished = odd.filter(is_last & ~is_blank)["line"].str.ends_with(" .").not_().any()
    if is_unfinished or odd["line"].str.contains(_CHANGES_CONTEXT).any():
        return None
    rest = header[0].decode() + odd["line"].str.join("\n").item() + "\n"
    return _triples(lines.filter(~is_odd, ~is_blank), prefixes), rest


def _line_pattern(prefixes: dict[str, str]) -> str:
    letter = rf"(?:[A-Za-z0-9_{_LETTERS}]|%[0-9A-F]{{2}})"
    name = rf"(?:{'|'.join(prefixes)}):{letter}(?:(?:{letter}|[.-])*(?:{letter}|-))?"
    value = f"(?:{name}|{_TEXT}|{_NUMBER}|true|false)"
    statement = f"(?:a {name}(?:, {name})*|{name} {value})"
    return f"^(?:{name} {statement}|    {statement}|        {value})(?: ;|,| [.])$"


def _triples(lines: pl.DataFrame, prefixes: dict[str, str]) -> pl.DataFrame:
    """Each of the three kinds of line is cut apart from the others."""
    words = col("line").str.strip_suffix(",").str.strip_suffix(" ;").str.strip_suffix(" .")
    opens, states = col("indent") == 0, col("indent") < 2
    lines = lines.select("indent", "line", subject=opens.cum_sum(), statement=states.cum_sum())
    places = ("subject", "statement")
    first = lines.filter(opens).select(*places, _cut(words, "s", "p", "o")).unnest("line")
    later = lines.filter(indent=1).select(*places, _cut(words.str.strip_prefix(" " * 4), "p", "o"))
    stated = pl.concat([first.drop("s"), later.unnest("line")])
    further = lines.filter(indent=2).select("statement", o=words.str.strip_prefix(" " * 8))
    further = further.join(stated.drop("o"), on="statement").select(stated.columns)
    subjects = first.select(_expanded(col("s"), prefixes)).to_series()

    frames = [pl.DataFrame(schema=TRIPLE).lazy()]
    rows = pl.concat([stated, further]).drop("statement")
    for (name,), group in rows.partition_by("p", as_dict=True).items():
        prefix, _, local = str(name).partition(":")
        predicate = term("rdf:type") if name == "a" else f"<{prefixes[prefix]}{local}>"
        pairs = _one_class_a_row(group) if name == "a" else group
        pairs = pairs.select("o", s=subjects.gather(pairs["subject"] - 1))
        frames.append(pairs.lazy().select("s", p=lit(predicate), o=_object(pairs["o"], prefixes)))
    return pl.concat(frames).collect()


def _cut(words: pl.Expr, *names: str) -> pl.Expr:
    return words.str.splitn(" ", len(names)).struct.rename_fields(list(names))


def _one_class_a_row(types: pl.DataFrame) -> pl.DataFrame:
    is_list = col("o").str.contains(", ", literal=True) & ~col("o").str.starts_with('"')
    listed = types.filter(is_list).with_columns(col("o").str.split(", ")).explode("o")
    return pl.concat([types.filter(~is_list), listed])


def _expanded(names: pl.Expr, prefixes: dict[str, str]) -> pl.Expr:
    parts = names.str.splitn(":", 2).struct
    starts = {prefix: f"<{iri}" for prefix, iri in prefixes.items()}
    return pl.concat_str(parts[0].replace_strict(starts, default=None), parts[1], lit(">"))


def _object(values: pl.Series, prefixes: dict[str, str]) -> pl.Expr:
    value = col("o")
    is_text, is_name = value.str.starts_with('"'), value.str.contains(":", literal=True)
    prefix = values[0].partition(":")[0]
    if prefix in prefixes and values.str.starts_with(f"{prefix}:").all():
        return f"<{prefixes[prefix]}" + value.str.strip_prefix(f"{prefix}:") + ">"
    if not values.str.starts_with('"').any() and values.str.contains(":", literal=True).all():
        return _expanded(value, prefixes)
    datatype = (
        pl.when(value.is_in(["true", "false"]))
        .then(lit(term("xsd:boolean")))
        .when(value.str.contains("e", literal=True))
        .then(lit(term("xsd:double")))
        .otherwise(lit(term("xsd:integer")))
    )
    return (
        pl.when(is_text)
        .then(value)
        .when(is_name)
        .then(_expanded(value, prefixes))
        .otherwise(pl.concat_str(lit('"'), value, lit('"^^'), datatype))
    )

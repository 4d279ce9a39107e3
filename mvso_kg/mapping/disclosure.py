"""What of a graph's tables others may see. The graph folder itself keeps all that was supplied.

Exports, releases, servers and pages read their rows through here. Disclosing rows a second time
changes nothing, so a graph that is built from an export gives that export again.
"""

import json
import re
from collections.abc import Callable
from functools import cached_property

import polars as pl
from polars import col

from mvso_kg.base.redaction import MAY_NEED_REDACTING, public_model, public_text, public_url
from mvso_kg.store.pseudonyms import PSEUDONYM, pseudonyms
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import Snapshot

REDACTED = ("images", "runs", "banks", "extras")
"""The tables whose rows may change on the way out."""

_PLAIN_URL = r"^https?://[\w.-]+/[\w./-]*$"
LOCAL_OR_SECRET = (
    r"(?i)^<file:|\bfile:/|^\"(?:[a-z]:\\|/(?:home|users)/)|://[^/\s]*:[^/\s]*@"
    r"|[?&;][\w-]*(?:key|token|secret|password|signature|sig)="
)


class Disclosure:
    def __init__(self, graph: Snapshot, name_uploaders: bool = False) -> None:
        self._graph, self._name_uploaders = graph, name_uploaders

    def read(self, table: str) -> pl.DataFrame:
        return self.of(table, self._graph.read(table))

    def of(self, table: str, rows: pl.DataFrame) -> pl.DataFrame:
        """Any of a table's rows, as others may see them."""
        match table:
            case "images":
                return self._images(rows)
            case "runs":
                rows = _changed(rows, "parameters", _public_json)
                return _changed(_changed(rows, "method", public_text), "model", public_model)
            case "banks":
                return _changed(rows, "model", public_model)
            case "extras":
                is_private = pl.any_horizontal(col("s", "p", "o").str.contains(LOCAL_OR_SECRET))
                is_uploader = col("p").str.ends_with("/mvso-kg/ontology#uploader>")
                return rows.filter(~is_private, ~is_uploader)
        return rows

    def restored(self, table: str, own: pl.DataFrame, returning: pl.DataFrame) -> pl.DataFrame:
        """Rows from an export, with the graph's `own` value in place of its disclosed one."""
        key = TABLES[table].key
        facts = [name for name in TABLES[table].columns if name not in key]
        if table == "extras":
            withheld = own.join(self.of(table, own), on=key, how="anti")
            return pl.concat([returning, withheld]).unique()
        both = returning.join(own, on=key, how="left", suffix="_own")
        both = both.join(self.of(table, own), on=key, how="left", suffix="_disclosed")
        return both.select(
            *key,
            *(
                pl.when(col(name).eq_missing(col(f"{name}_disclosed")))
                .then(f"{name}_own")
                .otherwise(name)
                .alias(name)
                for name in facts
            ),
        )

    @cached_property
    def _pseudonyms(self) -> pl.DataFrame:
        return pseudonyms(self._graph.scan("images"), self._graph.read("pseudonyms"))

    def _images(self, rows: pl.DataFrame) -> pl.DataFrame:
        url = col("url")
        is_plain = url.str.contains(_PLAIN_URL) & ~url.str.contains("(?i)key|token")
        rows = _changed(rows, "url", public_url, ~is_plain)
        for name in ("title", "license", "keywords"):
            rows = _changed(rows, name, public_text)
        if not self._name_uploaders and rows["uploader"].count():
            rows = rows.join(self._pseudonyms, on="uploader", how="left", maintain_order="left")
            for name in ("title", "license", "keywords"):
                rows = _without_full_names(rows, name)
            own = pl.when(col("uploader").str.contains(PSEUDONYM)).then("uploader")
            rows = rows.with_columns(uploader=pl.coalesce("pseudonym", own)).drop("pseudonym")
        return rows.with_columns(file=pl.lit(None, pl.String))


def _changed(
    rows: pl.DataFrame, name: str, change: Callable[[str], str | None], where: pl.Expr | None = None
) -> pl.DataFrame:
    """Python is slow, so it sees only the values that may need it, and each once."""
    suspect = col(name).str.contains(MAY_NEED_REDACTING) if where is None else where
    values = rows.filter(suspect)[name].unique()
    if values.is_empty():
        return rows
    changed = pl.Series(list(map(change, values)), dtype=pl.String)
    return rows.with_columns(col(name).replace(values, changed))


def _without_full_names(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """As in "Photo by Ann Lee". A name of one plain word stays, as it may be any word."""
    uploader = col("uploader").str.to_lowercase()
    is_named = (
        col("pseudonym").is_not_null()
        & uploader.str.contains(r"\p{L}.*[ _.\d]")
        & col(name).str.to_lowercase().str.contains(uploader, literal=True)
    )
    places = rows.select(is_named).to_series().arg_true()
    if places.is_empty():
        return rows
    texts = [
        re.sub(rf"(?i)(?<![\w-]){re.escape(person)}(?!\w)", pseudonym, text)
        for text, person, pseudonym in rows[places].select(name, "uploader", "pseudonym").rows()
    ]
    return rows.with_columns(rows[name].clone().scatter(places, texts))


def _public_json(text: str) -> str:
    def public(string: re.Match[str]) -> str:
        value = json.loads(string[0])
        return string[0] if public_model(value) == value else json.dumps(public_model(value))

    return re.sub(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"', public, text)

"""Everything that the graph says about the concepts that some text names."""

from collections.abc import Collection
from difflib import get_close_matches

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.folding import folded
from mvso_kg.query.lookup.concepts import detailed_concepts
from mvso_kg.store.languages import known_languages
from mvso_kg.store.snapshot import Snapshot


def names(text: str, column: str = "label") -> pl.Expr:
    """Whether a row's label is this text, whatever its case, accents and spacing."""
    label = folded(col(column)).str.replace_all(" ", "")
    wanted = folded(pl.lit(text)).str.replace_all(" ", "")
    return label == wanted


def show(graph: Snapshot, text: str, languages: Collection[str] = ()) -> pl.DataFrame:
    """A row for each ANP that has this key, label, id or IRI, or lies in the cluster that has.

    Where there is none, a row for each ANP that has this English.
    """
    anps = _named(graph, graph.read("anps"), text, known_languages(graph, languages))
    return detailed_concepts(graph, anps).sort(col("key") != text, "language", "key")


def _named(graph: Snapshot, anps: pl.DataFrame, text: str, languages: list[str]) -> pl.DataFrame:
    if languages:
        anps = anps.filter(col("language").is_in(languages))
    name = text.strip().removeprefix(f"{graph.base_iri}concept/")
    spelt = (col("key") == name) | (pl.format("{}:{}", "language", "key") == name)
    if (found := anps.filter(spelt | (col("id") == name) | names(name))).height:
        return found
    clusters = graph.read("clusters").filter((col("id") == name) | (col("parent") == name))
    members = graph.read("memberships").join(clusters, left_on="cluster", right_on="id", how="semi")
    if (found := anps.join(members, left_on="id", right_on="anp", how="semi")).height:
        return found
    if graph.read("retired").filter(id=name).height:
        successors = ", ".join(graph.read("successions").filter(id=name)["successor"]) or "nothing"
        raise InputError(f"{name} is deprecated, and replaced by {successors}")
    translated = graph.read("english").filter(names(name, "english"))
    if (found := anps.join(translated, left_on="id", right_on="anp", how="semi")).height:
        return found
    near = get_close_matches(name.lower(), anps["label"].unique().sort().to_list(), 3, 0.7)
    hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
    raise InputError(f"no concept is called {text!r}.{hint} `mvso-kg search` looks by meaning")

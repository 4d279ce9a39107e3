"""A release's notes."""

import polars as pl

from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.release.details import Details
from mvso_kg.release.diff.markdown import escaped, markdown
from mvso_kg.store.runs import last_run
from mvso_kg.store.schema import NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.snapshot import Snapshot

_ROWS_A_CHANGE = 50


def release_notes(
    graph: Snapshot, details: Details, previous: Details | None, changes: pl.DataFrame | None
) -> str:
    clusters, runs = graph.read("clusters"), Disclosure(graph).read("runs")
    languages = (
        graph.read("anps")["language"]
        .value_counts()
        .sort("count", "language", descending=[True, False])
    )
    counts = ", ".join(f"{code} {n:,}" for code, n in languages.rows())
    facts = {
        "Version IRI": details.version_iri(graph.base_iri),
        "Date": details.date,
        "Creators": ", ".join(details.creators),
        "Licence": details.license or "none stated, so no permission is given here",
        "Source": last_run(runs, "source").get("method"),
        "Encoder": last_run(runs, "embed").get("model"),
        "ANPs": f"{graph.rows('anps'):,} ({counts})",
        "Subclusters": f"{clusters.filter(level=SUBCLUSTER).height:,}",
        "Noun clusters": f"{clusters.filter(level=NOUN_CLUSTER).height:,}",
        "Senses": f"{graph.rows('senses'):,}" if graph.rows("senses") else None,
        "Deprecated concepts": f"{graph.rows('retired'):,}",
        "Curators' edits": f"{graph.rows('edits'):,}",
    }
    text = f"# {escaped(details.title) or 'Release'} {details.version}\n\n"
    text += "".join(f"- {name}: {escaped(value)}\n" for name, value in facts.items() if value)
    text += "\nNouns, links and clusters were computed by a model, unless an edit says otherwise.\n"
    if graph.rows("senses"):
        text += "The senses, and the English that comes from them, are model-labelled.\n"
    if previous and changes is not None:
        text += f"\n## Changes since {previous.version}\n\n`changes.csv` lists them all.\n\n"
        text += markdown(changes, _ROWS_A_CHANGE)
    return text

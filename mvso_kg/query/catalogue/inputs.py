"""An analysis whose input is absent says so, since an empty answer would look like a finding."""

from typing import Any

import polars as pl

from mvso_kg.base.errors import QueryError
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.query.catalogue.header import NamedQuery
from mvso_kg.query.lookup.concepts import cluster_labels
from mvso_kg.readers.judgements import RATINGS, VOTES
from mvso_kg.store.schema import CROWD
from mvso_kg.store.snapshot import Snapshot

_REMEDIES = {
    "translations": "English: `mvso-kg cluster GRAPH`, or `mvso-kg add GRAPH translations FILE`",
    "counts": "image counts: `mvso-kg add GRAPH counts FILE`",
    "tags": "photos that are tagged with ANPs: `mvso-kg add GRAPH photos FILE`",
    "images": "photos: `mvso-kg add GRAPH photos FILE`, or `mvso-kg detect GRAPH FOLDER`",
    "detections": "detections: `mvso-kg detect GRAPH`",
    "portraits": "faces in photos that have ANPs: `mvso-kg faces GRAPH`",
    VOTES: "ANPs with 3 votes that count: `mvso-kg add GRAPH votes FILE`",
    RATINGS: "ANPs with 5 ratings that count: `mvso-kg add GRAPH ratings FILE`",
    "vso": "VSO's list: `mvso-kg add GRAPH vso FILE`",
    "emotions": "emotion scores, which the graph's source did not have",
}


def has_input(graph: Snapshot, name: str) -> bool:
    if name in (VOTES, RATINGS):
        return name in graph.read("verdicts")["kind"]
    if name == "translations":
        return graph.rows(name) + graph.rows("english") > 0
    return graph.rows(name) > 0


def check_inputs(query: NamedQuery, parameters: dict[str, Any], graph: Snapshot) -> None:
    implied = {
        "counts": parameters.get("min_images", 0) > 0,
        "translations": parameters.get("matching") == "translations",
        "tags": parameters.get("basis") == "tags",
        "detections": parameters.get("basis") == "detections",
        "emotions": parameters.get("measure") in EMOTIONS,
    }
    for table in (*query.needs, *(name for name, is_needed in implied.items() if is_needed)):
        if not has_input(graph, table):
            hint = ". Or try -p basis=detections" * (table == "tags" and implied["tags"])
            raise QueryError(f"{query.name} needs {_REMEDIES[table]}{hint}")
    source = parameters.get("source", "all")
    if source != "all" and graph.read("sentiments").filter(source=source).is_empty():
        raise QueryError(
            f"{query.name} needs sentiment from the source {source}, and the graph has none"
            + ". `mvso-kg add GRAPH ratings FILE` gives it some" * (source == CROWD)
        )
    if (noun := parameters.get("noun")) and noun not in graph.read("words")["noun"]:
        raise QueryError(
            f"no ANP has the noun {noun!r}. Give one as the graph spells it, with -p noun="
        )
    if cluster := parameters.get("cluster"):
        names = pl.concat(cluster_labels(graph).select("id", "label"))
        if cluster not in names:
            raise QueryError(f"no cluster has the id or label {cluster!r}")

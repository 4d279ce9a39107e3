"""A graph's ontology in memory, for a program that looks up concept after concept."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from statistics import multimode
from typing import Any
from urllib.parse import unquote

import polars as pl
from polars import col

from mvso_kg.base.folding import folded
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.query.lookup.concepts import cluster_labels, detailed_concepts
from mvso_kg.store.schema import CROWD, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.snapshot import Snapshot

Row = dict[str, Any]
_DETAILS = ("iri", "emotions", "senses", "matches", "variants")
"""Columns that only an ANP's own page needs."""


def _by(rows: pl.DataFrame, key: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows.iter_rows(named=True):
        groups[row.pop(key)].append(row)
    return groups


def _by_id(rows: pl.DataFrame) -> dict[str, Row]:
    return {row["id"]: row for row in rows.iter_rows(named=True)}


class ConceptPages:
    def __init__(self, graph: Snapshot) -> None:
        self.graph = graph
        crowd = graph.read("sentiments").filter(source=CROWD).select(id="anp", crowd="value")
        concepts = detailed_concepts(graph, graph.read("anps")).join(crowd, on="id", how="left")
        concepts = concepts.sort("language", "label", "id")
        self.frame = concepts.drop(_DETAILS)
        self._details = concepts.select(_DETAILS)
        self._positions = {id: position for position, id in enumerate(concepts["id"])}
        self.anps = _by_id(self.frame)
        self.languages: Row = dict(
            self.frame["language"].value_counts().sort(-col("count").cast(int), "language").rows()
        )
        self.retired = _by_id(graph.read("retired"))
        self._members: defaultdict[str, list[Row]] = defaultdict(list)
        for anp in self.anps.values():
            for level in (SUBCLUSTER, NOUN_CLUSTER):
                self._members[anp[level]].append(anp)
        self.clusters = _by_id(
            cluster_labels(graph).join(graph.read("clusters")["id", "run"], on="id")
        )
        self._children: defaultdict[str | None, list[Row]] = defaultdict(list)
        for id, cluster in self.clusters.items():
            members = self._members[id]
            cluster |= {"size": len(members), "languages": sorted({m["language"] for m in members})}
            self._children[cluster["parent"]].append(cluster)
        for children in self._children.values():
            children.sort(key=lambda cluster: (-cluster["size"], cluster["label"], cluster["id"]))

        self._notes = _by(graph.read("annotations"), "subject")
        self._edits = _by(graph.read("edits")["subject", "action", "value"], "subject")
        self._verdicts = _by(graph.read("verdicts"), "anp")
        self._labels = _by(graph.read("labels"), "cluster")
        self._successors = _by(graph.read("successions"), "id")
        self._runs = _by_id(Disclosure(graph).read("runs"))
        self._word_runs = dict(graph.read("words")["anp", "run"].rows())
        self._reading_runs = dict(graph.read("readings")["anp", "run"].rows())
        # A web server hands over a path with its escapes undone.
        self._ids = {unquote(id): id for id in (*self.retired, *self.clusters, *self.anps)}
        self._index()

    def _index(self) -> None:
        """All labels and English in one string, the likeliest first, which `find` scans quickly."""
        named = self.frame.select("id", "language", "label", rank=0, text=folded(col("label")))
        translated = self.frame.filter(col("english") != col("label")).select(
            "id", "language", "label", rank=2, text=folded(col("english"))
        )
        clusters = self.graph.read("labels").join(
            self.graph.read("clusters").filter(level=NOUN_CLUSTER), left_on="cluster", right_on="id"
        )
        above = clusters.select(id="cluster", language="language", label="label", rank=1)
        rows = pl.concat([named, above.with_columns(text=folded(col("label"))), translated])
        rows = rows.sort("rank", col("text").str.len_chars(), col("language") != "en", "text", "id")
        self._entries = rows["id", "language", "label"].rows()
        lines = ("\n " + rows["text"] + " \t" + rows["text"].str.replace_all(" ", "")).to_list()
        self._text, self._starts = "".join(lines), [0, *accumulate(map(len, lines))]

    def id_of(self, name: str) -> str | None:
        return self._ids.get(name) or self._ids.get(unquote(name))

    def named(self, text: str, language: str | None, limit: int) -> list[Row]:
        """Labels that are this text, then those with it as a word, as a start, and anywhere."""
        needle = pl.select(folded(pl.lit(text))).item()
        found: dict[str, Row] = {}
        forms = (f"\n {needle} \t", f" {needle} ", f" {needle}", needle, needle.replace(" ", ""))
        for form in forms if needle else ():
            at = self._text.find(form)
            while at >= 0 and len(found) < limit:
                line = bisect_right(self._starts, at) - 1
                id, code, label = self._entries[line]
                if language in (None, code):
                    entry = self.anps.get(id) or self.clusters[id]
                    english = entry["english"] if id in self.anps else entry["label"]
                    shown = {"language": code, "label": label, "english": english}
                    found.setdefault(id, entry | shown)
                at = self._text.find(form, self._starts[line + 1])
        return list(found.values())

    def noun_clusters(self) -> list[Row]:
        return self._children[None]

    def themes(self) -> list[Row]:
        """The noun clusters by theme. Those that have none come last, under a null id."""
        groups = defaultdict(list)
        for cluster in self.noun_clusters():
            groups[cluster["theme"], cluster["theme_label"]].append(cluster)
        themes = [
            {"id": id, "label": label, "noun_clusters": clusters}
            for (id, label), clusters in groups.items()
        ]
        return sorted(themes, key=lambda theme: (theme["id"] is None, theme["label"]))

    def describe(self, id: str) -> Row:
        """All that is known of an ANP, a cluster or a deprecated concept. `level` tells which."""
        if id in self.anps:
            about = self._anp(id)
        elif id in self.clusters:
            about = self._cluster(id)
        else:
            heirs = (row["successor"] for row in self._successors.get(id, ()))
            known = (self.anps.get(h) or self.clusters.get(h) or self.retired.get(h) for h in heirs)
            about = self.retired[id] | {
                "level": "deprecated",
                "successors": list(filter(None, known)),
            }
        return about | {
            "iri": f"{self.graph.base_iri}concept/{id}",
            "notes": self._notes.get(id, []),
            "edits": self._edits.get(id, []),
        }

    def _anp(self, id: str) -> Row:
        anp, details = self.anps[id], self._details.row(self._positions[id], named=True)
        links = sorted(details["matches"], key=lambda link: (-link["score"], link["id"]))
        scores = {row["emotion"]: row["value"] for row in details["emotions"]}
        has_emotions = len(scores) == len(EMOTIONS)
        source = next((run for run, row in self._runs.items() if row["stage"] == "source"), None)
        return anp | {
            "level": "anp",
            "emotions": {name: scores[name] for name in EMOTIONS} if has_emotions else None,
            "senses": details["senses"],
            "matches": [self.anps[link["id"]] | link for link in links],
            "variants": [self.anps[anp_id(anp["language"], key)] for key in details["variants"]],
            "verdicts": self._verdicts.get(id, []),
            "provenance": self._provenance(
                ("Sentiment and emotions", source),
                ("Adjective and noun", self._word_runs.get(id)),
                ("Senses", self._reading_runs.get(id)),
                ("Cluster", self.clusters.get(anp[SUBCLUSTER], {}).get("run")),
                *dict.fromkeys(("Matches", link["run"]) for link in links),
            ),
        }

    def _cluster(self, id: str) -> Row:
        cluster, members = self.clusters[id], defaultdict(list)
        for anp in self._members[id]:
            members[anp["language"]].append(anp)
        labels = {row["language"]: row["label"] for row in self._labels.get(id, ())}
        groups = [
            {"language": code, "label": labels.get(code), **_summary(anps), "members": anps}
            for code in self.languages
            if (anps := members.get(code))
        ]
        top = self.clusters.get(cluster["parent"], cluster)
        return cluster | {
            "parent_label": top["label"] if cluster["parent"] else None,
            "theme": top["theme"],
            "theme_label": top["theme_label"],
            "labels": labels,
            "children": self._children.get(id, []),
            "by_language": groups,
            "provenance": self._provenance(("Members", cluster["run"])),
        }

    def _provenance(self, *facts: tuple[str, str | None]) -> list[Row]:
        return [{"fact": fact} | self._runs[run] for fact, run in facts if run in self._runs]


def _summary(anps: list[Row]) -> Row:
    """Mean scores, and the top emotion that most of them have, if one leads."""
    means = {}
    for name in ("sentiment", "crowd"):
        values = [anp[name] for anp in anps if anp[name] is not None]
        means[name] = sum(values) / len(values) if values else None
    commonest = multimode(anp["top_emotion"] for anp in anps if anp["top_emotion"])
    return means | {"top_emotion": commonest[0] if len(commonest) == 1 else None}

"""One concept, laid out for a terminal."""

from itertools import groupby
from typing import Any

from mvso_kg.cli.output import cell

_EMOTIONS_SHOWN = 5


def concept_page(anp: dict[str, Any]) -> str:
    facts = [
        ("Adjective", anp["adjective"]),
        ("Noun", anp["noun"]),
        ("Sentiment", "none given" if anp["sentiment"] is None else anp["sentiment"]),
        ("Emotions", _emotions(anp)),
        ("Noun cluster", f"{anp['noun_cluster_label']}  [{anp['noun_cluster']}]"),
        ("Subcluster", f"{anp['subcluster_label']}  [{anp['subcluster']}]"),
        ("Also spelt", anp["variants"]),
        ("Matches", "" if anp["matches"] else "none"),
    ]
    lines = [f"{cell(anp['label'])}  ({anp['language']})  {anp['iri']}"]
    lines += [
        f"  {name:14}{cell(value)}".rstrip() for name, value in facts if value not in (None, [])
    ]
    for language, links in groupby(anp["matches"], lambda link: link["language"]):
        matches = [f"{link['label']} ({link['score']:.2f})" for link in links]
        lines.append(f"    {language:12}{cell(matches)}")
    return "\n".join(lines)


def _emotions(anp: dict[str, Any]) -> str:
    if not anp["emotions"]:
        return "none given"
    if anp["uniform_emotions"]:
        return "no evidence: all 24 scores are equal"
    top = (f"{row['emotion']} {row['value']:.3f}" for row in anp["emotions"][:_EMOTIONS_SHOWN])
    return ", ".join(top) + ("" if anp["top_emotion"] else "  (tied for first)")

"""One concept, laid out for a terminal."""

from typing import Any

from mvso_kg.cli.output import cell

_EMOTIONS_SHOWN = 5


def concept_page(anp: dict[str, Any]) -> str:
    facts = [
        ("English", _english(anp)),
        ("Adjective", anp["adjective"]),
        ("Noun", anp["noun"]),
        *_senses(anp["senses"]),
        ("Sentiment", "none given" if anp["sentiment"] is None else anp["sentiment"]),
        ("Emotions", _emotions(anp)),
        ("Theme", anp["theme_label"]),
        ("Noun cluster", f"{anp['noun_cluster_label']}  [{anp['noun_cluster']}]"),
        ("Subcluster", f"{anp['subcluster_label']}  [{anp['subcluster']}]"),
        ("Membership", _evidence(anp["membership_origin"], anp["membership_confidence"]) or None),
        ("Also spelt", anp["variants"]),
        ("Matches", "" if anp["matches"] else "none"),
    ]
    lines = [f"{cell(anp['label'])}  ({anp['language']})  {anp['iri']}"]
    lines += [
        f"  {name:14}{cell(value)}".rstrip() for name, value in facts if value not in (None, [])
    ]
    lines += [f"    {link['language']:12}{cell(_match(link))}" for link in anp["matches"]]
    return "\n".join(lines)


def _english(anp: dict[str, Any]) -> str | None:
    if anp["english"] is None or anp["language"] == "en":
        return None
    return f"{anp['english']}  ({_evidence(anp['english_origin'], None)})"


def _senses(senses: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """A line a sense, and one for the evidence, which is the same for all of them."""
    if not senses:
        return []
    lines = [f"{one['label']} [{one['id']}]: {one['definition']}" for one in senses]
    lines.append(_evidence(senses[0]["origin"], senses[0]["confidence"]))
    return [("Senses", lines[0]), *(("", line) for line in lines[1:])]


def _match(link: dict[str, Any]) -> str:
    name = link["label"]
    if link["english"] not in (None, name):
        name += f' "{link["english"]}"'
    facts = [f"score {link['score']:.2f}", _evidence(link["origin"], link["confidence"])]
    return f"{name}  ({', '.join(filter(None, facts))})"


def _evidence(origin: str | None, confidence: float | None) -> str:
    facts = [f"from the {origin}"] if origin else []
    if confidence is not None:
        facts.append(f"confidence {confidence:.2f}")
    return ", ".join(facts)


def _emotions(anp: dict[str, Any]) -> str:
    if not anp["emotions"]:
        return "none given"
    if anp["uniform_emotions"]:
        return "no evidence: all 24 scores are equal"
    top = (f"{row['emotion']} {row['value']:.3f}" for row in anp["emotions"][:_EMOTIONS_SHOWN])
    return ", ".join(top) + ("" if anp["top_emotion"] else "  (tied for first)")

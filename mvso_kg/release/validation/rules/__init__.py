"""Checks that span the whole graph. As SHACL-SPARQL they could run for hours; these are joins."""

from mvso_kg.release.validation.rules import (
    hierarchy,
    labels,
    languages,
    links,
    mvso,
    schemes,
    terms,
)
from mvso_kg.release.validation.rules.rule import Rule

RULES: list[Rule] = [
    value
    for module in (terms, labels, languages, hierarchy, schemes, links, mvso)
    for value in vars(module).values()
    if isinstance(value, Rule)
]

__all__ = ["RULES", "Rule"]

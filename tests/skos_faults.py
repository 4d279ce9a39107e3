"""For each SKOS check, Turtle that breaks a sound vocabulary, and the same with its remedy followed."""

PREFIXES = """
@prefix : <https://example.org/birds/> . @prefix far: <https://example.net/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix mvso: <https://w3id.org/mvso-kg/ontology#> .
"""


def concept(name, parent=None):
    text = f"""
    :{name} a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "{name}"@en ;
        skos:definition "A {name}"@en ; skos:closeMatch far:{name} ."""
    return text + under(name, parent) if parent else text


def under(child, parent):
    return f" :{child} skos:broader :{parent} . :{parent} skos:narrower :{child} ."


def top(name, scheme="scheme"):
    return f" :{name} skos:topConceptOf :{scheme} . :{scheme} skos:hasTopConcept :{name} ."


SOUND = (
    PREFIXES
    + ':scheme a skos:ConceptScheme ; skos:prefLabel "Birds"@en .'
    + concept("bird")
    + top("bird")
    + concept("owl", "bird")
    + concept("duck", "bird")
    + concept("teal", "duck")
)

BARE = ":x a skos:Concept ."
EGGS = concept("egg") + concept("yolk", "egg")
GERMAN = ':owl skos:prefLabel "Eule"@de .'

SKOS_FAULTS = {
    "blank-concept": ("[] a skos:Concept .", BARE),
    "disconnected-cluster": (EGGS, EGGS + top("egg")),
    "empty-label": (':owl skos:altLabel " \\t"@en .', ':owl skos:altLabel "hooter"@en .'),
    "link-as-text": (":owl skos:altLabel :hooter .", ':owl xl:altLabel :hooter . :hooter xl:literalForm "hooter"@en .'),
    "mapping-within-scheme": (":owl skos:relatedMatch :teal .", ":owl skos:related :teal ."),
    "missing-label": (BARE, BARE + ':x xl:prefLabel [ xl:literalForm "x"@en ] .'),
    "missing-language-tag": (':owl skos:altLabel "Strix" .', ':owl skos:altLabel "Strix"@zxx .'),
    "missing-translation": (GERMAN, GERMAN + ':bird skos:prefLabel "Vogel"@de . :duck skos:prefLabel "Ente"@de . :teal skos:altLabel "Krickente"@de-AT .'),
    "no-common-language": (BARE + ':x skos:prefLabel "Ei"@de .', BARE + ':x skos:prefLabel "Ei"@de, "egg"@en .'),
    "no-outward-link": (BARE, BARE + ":x skos:exactMatch far:x ."),
    "no-top-concept": (":other a skos:ConceptScheme .", ":other a skos:ConceptScheme ; skos:hasTopConcept :bird ."),
    "non-http-iri": ("<urn:x> a skos:Concept .", BARE),
    "one-way-link": (concept("emu") + ":emu a mvso:ANP ; skos:broader :bird .", concept("emu", "bird") + ":emu a mvso:ANP ."),
    "only-transitive": (":teal skos:broaderTransitive :owl .", ":teal skos:broaderTransitive :bird ."),
    "overlapping-label": (':owl skos:altLabel "Teal"@en .', ':owl skos:altLabel "Teal (owl)"@en .'),
    "redundant-parent": (under("teal", "bird"), under("teal", "owl")),
    "related-siblings": (":owl skos:related :duck .", ":owl skos:related :teal ."),
    "self-link": (":owl skos:related :owl .", ""),
    "several-notations": (':owl skos:notation "1", "2" .', ':owl skos:notation "1"^^:old, "2"^^:new .'),
    "shared-notation": (':owl skos:notation "1" . :teal skos:notation "1" .', ':owl skos:notation "1" . :teal skos:notation "2" .'),
    "skos-s35": (":set skos:memberList (:owl), (:teal) .", ":set skos:memberList (:owl :teal) ."),
    "skos-s48": (':owl xl:literalForm "hooter"@en .', ':hooter xl:literalForm "hooter"@en .'),
    "skos-s52": (':owl xl:altLabel [ xl:literalForm "a"@en, "b"@en ] .', ':owl xl:altLabel [ xl:literalForm "a"@en ], [ xl:literalForm "b"@en ] .'),
    "text-as-link": (':owl skos:exactMatch "https://example.net/strix" .', ":owl skos:exactMatch far:strix ."),
    "top-concept-with-parent": (top("duck"), top("duck", "other")),
    "undocumented-concept": (BARE, BARE + ':x skos:scopeNote "Any"@en .'),
    "unknown-language-tag": (':owl skos:altLabel "fukurou"@jp .', ':owl skos:altLabel "fukurou"@ja-Latn .'),
    "unknown-skos-term": (':owl skos:altlabel "hooter"@en .', ':owl skos:altLabel "hooter"@en .'),
    "unlabelled-scheme": (":owl skos:inScheme :other .", ':owl skos:inScheme :other . :other rdfs:label "Other"@en .'),
    "unprintable-label": (':owl skos:altLabel "a\\u0007b"@en .', ':owl skos:altLabel "a\\u200Cb \\\\n"@en .'),
    "unrelated-concept": (BARE, BARE + under("x", "owl")),
}  # fmt: skip

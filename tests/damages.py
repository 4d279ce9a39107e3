"""For each check, the damage that it must catch: SPARQL Update on a valid release.

`?x` is a victim drawn at random from what the pattern after the code selects.
"""

ANP = "?x a mvso:ANP"
SUB = "?x a mvso:Subcluster"
TOP = "?x a mvso:NounCluster"
OPINION = "?x a mvso:LexiconOpinion"
EMOTION = "?x a onyx:Emotion"
MATCH = "?x a mvso:Match"


def without(predicate):
    return f"DELETE WHERE {{ ?x {predicate} ?old }}"


def plus(triples, where=""):
    return f"INSERT {{ {triples} }} WHERE {{ {where} }}"


def replaced(predicate, value):
    return f"DELETE {{ ?x {predicate} ?old }} INSERT {{ ?x {predicate} {value} }} WHERE {{ ?x {predicate} ?old }}"


DAMAGES = {
    "anp-key": (ANP, without("skos:notation")),
    "anp-label": (ANP, replaced("skos:prefLabel", '"untagged"')),
    "anp-language": (ANP, replaced("mvso:language", '"English"')),
    "anp-words": (ANP, without("mvso:noun")),
    "cluster-label": (SUB, without("rdfs:label")),
    "collection": ("?x a mvso:Collection", without("mvso:clustering")),
    "image": ("?x a schema:ImageObject", plus('?x mvso:taggedWith "happy dog"')),
    "detection": ("?x a mvso:Detection", replaced("mvso:score", "2e0")),
    "face": ("?x a mvso:Face", without("mvso:width")),
    "portrait-profile": ("?x a mvso:PortraitProfile", without("mvso:basis")),
    "dangling-reference": (ANP, plus("?x skos:closeMatch concept:en.nothing")),
    "deprecation": ("?x a mvso:DeprecatedConcept", without("owl:deprecated")),
    "edit": ("?x a mvso:Edit", without("mvso:action")),
    "emotion-category": (EMOTION, replaced("onyx:hasEmotionCategory", "plutchik:hunger")),
    "emotion-count": (EMOTION, "DELETE WHERE { ?set onyx:hasEmotion ?x }"),
    "emotion-repeated": ("?x onyx:hasEmotionCategory plutchik:joy", replaced("onyx:hasEmotionCategory", "plutchik:fear")),
    "emotion-sum": (EMOTION, replaced("onyx:hasEmotionIntensity", "0.9e0")),
    "emotion-value": (EMOTION, replaced("onyx:hasEmotionIntensity", "-0.1e0")),
    "empty-cluster": (SUB, "DELETE WHERE { ?anp skos:broader ?x }"),
    "hierarchy-cycle": (SUB, plus("?top skos:broader ?x", "?x skos:broader ?top")),
    "homonym": (SUB, plus('<urn:a> skos:broader ?x ; skos:prefLabel "a" . <urn:b> skos:broader ?x ; skos:prefLabel "a"')),
    "implied-inverse": (ANP, plus("<urn:a> a skos:Concept . <urn:b> a skos:Concept ; skos:broader <urn:a>")),
    "label-language": (ANP, replaced("skos:prefLabel", '"chien"@fr')),
    "link-to-deprecated": (ANP, plus("?x skos:closeMatch ?old", "?old owl:deprecated true")),
    "loose-concept": (ANP, plus('<urn:a> a skos:Concept ; skos:prefLabel "a"@en')),
    "match-ends": (MATCH, without("mvso:second")),
    "match-method": (MATCH, replaced("mvso:method", '"guess"')),
    "match-score": (MATCH, replaced("mvso:score", "1.5e0")),
    "missing-label": (SUB, without("skos:prefLabel")),
    "not-in-scheme": (ANP, without("skos:inScheme")),
    "one-way-link": ("?x skos:closeMatch []", without("skos:closeMatch")),
    "orphan": (ANP, without("skos:broader")),
    "run": ("?x a mvso:Run", without("mvso:stage")),
    "sentiment-out-of-range": (OPINION, replaced("marl:polarityValue", "2.5e0")),
    "sentiment-scale": ("?x a marl:SentimentAnalysis", replaced("marl:minPolarityValue", "9e0")),
    "sentiment-source": (OPINION, without("prov:wasGeneratedBy")),
    "sentiment-value": (OPINION, without("marl:polarityValue")),
    "several-parents": (ANP, plus("?x skos:broader ?sub", "?sub a mvso:Subcluster")),
    "skos-s9": (ANP, plus("scheme:mvso a skos:Concept")),
    "skos-s13": (ANP, plus("?x skos:altLabel ?label", "?x skos:prefLabel ?label")),
    "skos-s14": (SUB, plus('?x skos:prefLabel "one"@en, "two"@en')),
    "skos-s27": (ANP, plus("?x skos:related ?top", "?x skos:broader/skos:broader ?top")),
    "skos-s37": (SUB, plus("?x a skos:Collection")),
    "skos-s46": (ANP, plus("?x skos:exactMatch <urn:a> ; skos:broadMatch <urn:b> . <urn:b> skos:exactMatch <urn:a>")),
    "spelling-variant": (ANP, plus("?x mvso:spellingVariant ?x")),
    "top-concept": (TOP, without("skos:topConceptOf")),
    "unlinked-match": (MATCH, "DELETE { ?a skos:closeMatch ?b . ?b skos:closeMatch ?a } WHERE { ?x mvso:first ?a ; mvso:second ?b }"),
    "verdict": ("?x a mvso:Verdict", replaced("mvso:agreement", "2e0")),
    "vso-key": ("?x a mvso:VsoANP", without("mvso:vsoKey")),
    "word": ("?x a ontolex:Word", without("lexinfo:partOfSpeech")),
    "word-form": ("?x a ontolex:Form", without("ontolex:writtenRep")),
    "wrong-level": (ANP, "DELETE { ?x skos:broader ?sub } INSERT { ?x skos:broader ?top } WHERE { ?x skos:broader ?sub . ?sub skos:broader ?top }"),
}  # fmt: skip

SENSE = "?x a mvso:Sense"
MEANING_DAMAGES = {
    "cluster-theme": (TOP, replaced("mvso:theme", '"animals"')),
    "confidence": (ANP, replaced("mvso:membershipConfidence", "1.5e0")),
    "english": (ANP, replaced("mvso:english", '"chien"@fr')),
    "origin": (MATCH, replaced("mvso:origin", '"guess"')),
    "reading": (ANP, replaced("mvso:nounSense", "<urn:a>")),
    "sense": (SENSE, without("skos:definition")),
    "sense-id": ("?x mvso:ili []", replaced("mvso:ili", "wd:Q144")),
    "sense-relation": ("?x mvso:adjectiveClass [] ; a mvso:Sense", plus("?x mvso:opposite ?class", "?x mvso:adjectiveClass ?class")),
    "subcluster-meaning": (SUB, plus("?x mvso:nounSense ?sense", "?sense a mvso:Sense")),
    "theme": ("?x a mvso:Theme", without("skos:prefLabel")),
    "theme-member": (TOP, without("mvso:theme")),
    "word-sense": ("?x a ontolex:Word", plus('?x ontolex:evokes "dog"')),
}  # fmt: skip
"""These need a release that has senses."""


def _first_table(release):
    return min((release / "tables").iterdir())


def _append(path, text):
    path.write_bytes(path.read_bytes() + text)


FILE_DAMAGES = {
    "broken-rdf": lambda release: _append(release / "core.ttl", b"concept:a skos:broader ."),
    "checksum-mismatch": lambda release: _append(release / "NOTES.md", b" "),
    "missing-file": lambda release: (release / "mappings.ttl").unlink(),
    "no-target": lambda release: (release / "skos.ttl").write_text(""),
    "tables-disagree": lambda release: _append(release / "core.ttl", b"<urn:a> <urn:b> 1 ."),
    "truncated-table": lambda release: _first_table(release).write_bytes(b"PAR1"),
    "unlisted-file": lambda release: (release / "stray.txt").write_text("x"),
}

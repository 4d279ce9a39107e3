"""What each table becomes, in RDF and in the property graph.

Exporters, loaders, engines, the diff and the RDF reader all go by this list. Within one subject, a
predicate comes from one entry only, since JSON-LD cannot repeat a key.
"""

from functools import partial

import polars as pl
from polars import col, lit

from mvso_kg.mapping import views
from mvso_kg.mapping.meaning_entries import MEANING_ENTRIES
from mvso_kg.mapping.photo_entries import PHOTO_ENTRIES
from mvso_kg.mapping.terms import Edge, Inverse, Node, Text, Value, entry, link, resource
from mvso_kg.store.schema import ANNOTATIONS, NOUN_CLUSTER, SUBCLUSTER

ONTOLOGY_MODULES = ("core", "lexicon", "emotions", "mappings", "clusterings", "portraits")
PHOTO_MODULES = ("images", "detections")
MODULES = (*ONTOLOGY_MODULES, *PHOTO_MODULES)

_LIVE_CONCEPTS = ("ANP", "Subcluster", "NounCluster")
_CONCEPTS = (*_LIVE_CONCEPTS, "DeprecatedConcept")
_SCHEME = "scheme:mvso"
_CLUSTER_PROPERTIES = "label run ^label_in_.*$"

_HIERARCHY = (
    entry("core", views.scheme, resource("scheme:{id}", "skos:ConceptScheme", {})),
    entry(
        "core",
        views.scheme_labels,
        link("scheme:{id}", "skos:prefLabel", Text("label", "language")),
    ),
    entry(
        "core",
        views.concepts,
        resource(
            "concept:{id}",
            "skos:Concept mvso:ANP",
            {
                "skos:prefLabel": Text("label", "language"),
                "skos:notation": Text("key"),
                "mvso:language": Text("language"),
                "skos:inScheme": _SCHEME,
                "skos:broader": "concept:{cluster}",
                "mvso:membershipConfidence": Value("confidence"),
                "mvso:membershipOrigin": Text("origin"),
                "mvso:topEmotion": "plutchik:{top_emotion}",
                "mvso:imageCount": Value("images", "integer"),
            },
        ),
        Node(
            "ANP",
            "language key label english english_origin adjective noun"
            " sentiment top_emotion uniform_emotions images",
            "concept:{id}",
        ),
        inverses=[
            Inverse("anps"),
            Inverse("memberships", "cluster", {"anp": col("id")}),
            Inverse("counts", "images", {"anp": col("id"), "source": lit("table")}),
        ],
    ),
    entry(
        "core",
        views.noun_clusters,
        resource(
            "concept:{id}",
            "skos:Concept mvso:NounCluster",
            {
                "rdfs:label": Text("label", "label_language"),
                "skos:inScheme": _SCHEME,
                "skos:topConceptOf": _SCHEME,
                "mvso:topic": Text("topic"),
                "mvso:theme": "theme:{theme}",
                "prov:wasGeneratedBy": "run:{run}",
            },
        ),
        link(_SCHEME, "skos:hasTopConcept", "concept:{id}"),
        link("theme:{theme}", "skos:member", "concept:{id}"),
        Node("NounCluster", f"topic {_CLUSTER_PROPERTIES}", "concept:{id}"),
        Edge(("NounCluster", "id"), "IN_THEME", ("Theme", "theme")),
        inverses=[Inverse("clusters", columns={"level": lit(NOUN_CLUSTER)})],
    ),
    entry(
        "core",
        views.subclusters,
        resource(
            "concept:{id}",
            "skos:Concept mvso:Subcluster",
            {
                "rdfs:label": Text("label", "label_language"),
                "skos:inScheme": _SCHEME,
                "skos:broader": "concept:{parent}",
                "mvso:adjectiveClass": "sense:{adjective_class}",
                "mvso:nounSense": "sense:{noun_sense}",
                "prov:wasGeneratedBy": "run:{run}",
            },
        ),
        link("concept:{parent}", "skos:narrower", "concept:{id}"),
        Node("Subcluster", _CLUSTER_PROPERTIES, "concept:{id}"),
        Edge(("Subcluster", "id"), "IN_NOUN_CLUSTER", ("NounCluster", "parent")),
        Edge(("Subcluster", "id"), "HAS_ADJECTIVE_CLASS", ("Sense", "adjective_class")),
        Edge(("Subcluster", "id"), "HAS_HEAD_SENSE", ("Sense", "noun_sense")),
        inverses=[Inverse("clusters", columns={"level": lit(SUBCLUSTER)})],
    ),
    entry(
        "core",
        "labels",
        link("concept:{cluster}", "skos:prefLabel", Text("label", "language")),
    ),
    entry(
        "core",
        "memberships",
        link("concept:{cluster}", "skos:narrower", "concept:{anp}"),
        Edge(
            ("ANP", "anp"),
            "IN_SUBCLUSTER",
            ("Subcluster", "cluster"),
            "clustering confidence origin",
        ),
        inverses=[],  # an editor changes skos:broader, so that is what is read
    ),
    entry(
        "core",
        lambda variants: views.both_ways(variants),
        link("concept:{anp}", "mvso:spellingVariant", "concept:{other}"),
        Edge(("ANP", "anp"), "SPELLING_VARIANT", ("ANP", "other")),
    ),
)

_SENTIMENT = (
    entry(
        "core",
        views.sentiment_sources,
        resource(
            "analysis:{id}",
            "marl:SentimentAnalysis",
            {
                "dcterms:identifier": Text("id"),
                "marl:minPolarityValue": Value("minimum"),
                "marl:maxPolarityValue": Value("maximum"),
            },
        ),
        Node("SentimentSource", "minimum maximum", "analysis:{id}"),
    ),
    entry(
        "core",
        views.opinions,
        link("concept:{anp}", "marl:hasOpinion", "opinion:{anp}.{source}"),
        resource(
            "opinion:{anp}.{source}",
            "marl:Opinion mvso:{kind}Opinion",
            {
                "marl:polarityValue": Value("value"),
                "mvso:givenValue": Value("given"),
                "marl:hasPolarity": "marl:{polarity}",
                "prov:wasGeneratedBy": "analysis:{source}",
            },
        ),
        Edge(("ANP", "anp"), "HAS_SENTIMENT", ("SentimentSource", "source"), "value"),
        inverses=[Inverse("sentiments", "value")],
    ),
    entry(
        "core",
        lambda verdicts: verdicts.with_columns(id=pl.format("{}.{}", "anp", "kind")),
        resource(
            "verdict:{anp}.{kind}",
            "mvso:Verdict",
            {
                "mvso:concept": "concept:{anp}",
                "mvso:judgementKind": Text("kind"),
                "mvso:judgementCount": Value("judgements", "integer"),
                "mvso:meanAnswer": Value("mean"),
                "mvso:agreement": Value("agreement"),
            },
        ),
        Node("Verdict", "kind judgements mean agreement", "verdict:{id}"),
        Edge(("ANP", "anp"), "HAS_VERDICT", ("Verdict", "id")),
        inverses=[Inverse("verdicts", "judgements mean agreement")],
    ),
)

_HISTORY = (
    entry(
        "core",
        lambda retired: retired.with_columns(deprecated=True),
        resource(
            "concept:{id}",
            "mvso:DeprecatedConcept",
            {
                "skos:prefLabel": Text("label", "language"),
                "owl:deprecated": Value("deprecated", "boolean"),
                "mvso:formerLevel": Text("level"),
            },
        ),
        Node("DeprecatedConcept", "level language label deprecated", "concept:{id}"),
        inverses=[Inverse("retired")],
    ),
    entry(
        "core",
        "successions",
        link("concept:{id}", "dcterms:isReplacedBy", "concept:{successor}"),
        *(
            Edge(("DeprecatedConcept", "id"), "REPLACED_BY", (label, "successor"))
            for label in _CONCEPTS
        ),
    ),
    entry(
        "core",
        "runs",
        resource(
            "run:{id}",
            "prov:Activity mvso:Run",
            {
                "mvso:stage": Text("stage"),
                "mvso:method": Text("method"),
                "mvso:parameters": Text("parameters"),
                "mvso:model": Text("model"),
                "mvso:revision": Text("revision"),
                "mvso:seed": Value("seed", "integer"),
                "mvso:inputs": Text("inputs"),
            },
        ),
        Node("Run", "stage method parameters model revision seed inputs", "run:{id}"),
    ),
)

_CURATION = (
    *(
        entry(
            "core",
            partial(views.annotations_of_kind, kind),
            link("concept:{subject}", predicate, Text("text", "language")),
            inverses=[Inverse("annotations", columns={"kind": lit(kind)})],
        )
        for kind, predicate in ANNOTATIONS.items()
    ),
    entry(
        "core",
        views.annotation_nodes,
        Node("Annotation", "kind language text"),
        *(Edge((label, "subject"), "HAS_ANNOTATION", ("Annotation", "id")) for label in _CONCEPTS),
    ),
    entry(
        "core",
        views.stated_edits,
        resource(
            "edit:{id}",
            "mvso:Edit",
            {
                "mvso:position": Value("position", "integer"),
                "mvso:action": Text("action"),
                "mvso:subjectId": Text("subject"),
                "mvso:subjectLevel": Text("level"),
                "mvso:targetId": Text("target"),
                "mvso:valueLanguage": Text("language"),
                "mvso:value": Text("value"),
                "mvso:subjectMembers": Text("subject_members"),
                "mvso:targetMembers": Text("target_members"),
                "mvso:author": Text("author"),
                "mvso:reason": Text("reason"),
            },
        ),
        inverses=[Inverse("edits")],
    ),
    entry("core", "added", link("concept:{anp}", "mvso:addedBy", Text("origin"))),
    entry("core", "flags", link("concept:{anp}", "mvso:flag", Text("flag"))),
    # In RDF these go out with the extras.
    entry("core", views.outside_concepts, Node("OutsideConcept", "iri")),
    entry(
        "core",
        views.outside_matches,
        *(
            Edge((label, "subject"), "MATCHES_OUTSIDE", ("OutsideConcept", "iri"), "exact")
            for label in _LIVE_CONCEPTS
        ),
    ),
    entry(
        "core",
        lambda outside_links: outside_links.filter(action="reject"),
        *(
            Edge((label, "subject"), "REJECTED_OUTSIDE", ("OutsideConcept", "iri"))
            for label in _LIVE_CONCEPTS
        ),
    ),
    entry("core", "extras", inverses=[]),  # these are triples already
)

_EMOTIONS = (
    entry("emotions", views.wheel, Node("Emotion", "name family intensity", "plutchik:{id}")),
    entry(
        "emotions",
        views.emotion_summaries,
        resource("concept:{anp}", "", {"onyx:hasEmotionSet": "emotionset:{anp}"}),
        resource(
            "emotionset:{anp}",
            "onyx:EmotionSet",
            {"mvso:isUniform": Value("uniform_emotions", "boolean")},
        ),
    ),
    entry(
        "emotions",
        "emotion_checksums",
        resource("emotionset:{anp}", "", {"mvso:checksum": Value("checksum")}),
    ),
    entry(
        "emotions",
        "emotions",
        link("emotionset:{anp}", "onyx:hasEmotion", "emotion:{anp}.{emotion}"),
        resource(
            "emotion:{anp}.{emotion}",
            "onyx:Emotion",
            {
                "onyx:hasEmotionCategory": "plutchik:{emotion}",
                "onyx:hasEmotionIntensity": Value("value"),
            },
        ),
        Edge(("ANP", "anp"), "EVOKES", ("Emotion", "emotion"), "value"),
        inverses=[Inverse("emotions", "value")],
    ),
)

_MAPPINGS = (
    entry(
        "mappings",
        lambda matches: views.both_ways(views.links(matches).filter(~pl.col("exact"))),
        link("concept:{anp}", "skos:closeMatch", "concept:{other}"),
    ),
    entry(
        "mappings",
        lambda matches: views.both_ways(views.links(matches).filter("exact")),
        link("concept:{anp}", "skos:exactMatch", "concept:{other}"),
    ),
    entry(
        "mappings",
        views.links,
        resource(
            "match:{anp}.{other}",
            "mvso:Match",
            {
                "mvso:first": "concept:{anp}",
                "mvso:second": "concept:{other}",
                "mvso:score": Value("score"),
                "mvso:method": Text("method"),
                "mvso:confidence": Value("confidence"),
                "mvso:origin": Text("origin"),
                "prov:wasGeneratedBy": "run:{run}",
            },
        ),
        Edge(
            ("ANP", "anp"), "MATCHES", ("ANP", "other"), "score method exact confidence origin run"
        ),
        inverses=[Inverse("matches", "score")],
    ),
    entry(
        "mappings",
        "rejections",
        link("concept:{anp}", "mvso:rejectedMatch", "concept:{other}"),
        Edge(("ANP", "anp"), "REJECTED_MATCH", ("ANP", "other")),
    ),
    entry(
        "mappings",
        views.english_translations,
        link("concept:{anp}", "mvso:translation", Text("english", "language")),
        Edge(("ANP", "anp"), "TRANSLATES_TO", ("Translation", "id")),
        inverses=[Inverse("translations")],
    ),
    entry(
        "mappings",
        lambda anps, translations, english: views.english_translations(
            anps, translations, english
        ).unique("id"),
        Node("Translation", "english"),
    ),
    entry(
        "mappings",
        "vso",
        resource(
            "reference:{id}",
            "mvso:VsoANP",
            {"mvso:vsoKey": Text("key"), "mvso:imageCount": Value("images", "integer")},
        ),
        Node("VsoANP", "key images", "reference:{id}"),
    ),
)

_CLUSTERINGS = (
    entry(
        "clusterings",
        views.groups,
        resource(
            "collection:{id}",
            "skos:Collection mvso:Collection",
            {
                "rdfs:label": Text("label", "language"),
                "mvso:clustering": Text("clustering"),
                "mvso:number": Value("number", "integer"),
                "mvso:parentNumber": Value("parent", "integer"),
                "prov:wasGeneratedBy": "run:{run}",
            },
        ),
        Node("Collection", "clustering label number parent run", "collection:{id}"),
    ),
    entry(
        "clusterings",
        views.group_members,
        link("collection:{id}", "skos:member", "concept:{anp}"),
        Edge(("ANP", "anp"), "MEMBER_OF", ("Collection", "id")),
    ),
)

_PORTRAITS = (
    entry(
        "portraits",
        views.portrait_profiles,
        resource(
            "portraits:{anp}.{basis}",
            "mvso:PortraitProfile",
            {
                "mvso:concept": "concept:{anp}",
                "mvso:basis": Text("basis"),
                "mvso:imageCount": Value("images", "integer"),
                "mvso:faceCount": Value("faces", "integer"),
                "mvso:portraitScore": Value("score"),
                "mvso:faceSize": Value("face_size"),
            },
        ),
        Node("PortraitProfile", "basis images faces score face_size", "portraits:{anp}.{basis}"),
        Edge(("ANP", "anp"), "HAS_PORTRAITS", ("PortraitProfile", "id")),
        inverses=[Inverse("portraits", "images faces")],
    ),
)

ENTRIES = [
    *_HIERARCHY,
    *_SENTIMENT,
    *_HISTORY,
    *_CURATION,
    *MEANING_ENTRIES,
    *_EMOTIONS,
    *_MAPPINGS,
    *_CLUSTERINGS,
    *_PORTRAITS,
    *PHOTO_ENTRIES,
]

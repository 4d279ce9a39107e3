"""What the tables of words, senses, themes and English become."""

from mvso_kg.mapping import views
from mvso_kg.mapping.terms import Edge, Inverse, Node, Text, Value, entry, link, resource

_WORDS = (
    entry(
        "lexicon",
        views.lexicon,
        resource(
            "word:{id}",
            "ontolex:Word",
            {
                "rdfs:label": Text("text", "language"),
                "lexinfo:partOfSpeech": "lexinfo:{part_of_speech}",
                "ontolex:lexicalForm": "form:{id}",
            },
        ),
        resource("form:{id}", "ontolex:Form", {"ontolex:writtenRep": Text("text", "language")}),
        Node("Word", "language text part_of_speech", "word:{id}"),
    ),
    entry(
        "lexicon",
        "words",
        resource(
            "concept:{anp}",
            "",
            {
                "mvso:adjective": "word:{adjective_id}",
                "mvso:noun": "word:{noun_id}",
                "mvso:wordsFoundBy": "run:{run}",
            },
        ),
        Edge(("ANP", "anp"), "HAS_ADJECTIVE", ("Word", "adjective_id"), "run"),
        Edge(("ANP", "anp"), "HAS_NOUN", ("Word", "noun_id"), "run"),
    ),
)

_SENSES = (
    entry(
        "lexicon",
        lambda senses: views.in_english(senses),
        resource(
            "sense:{id}",
            "ontolex:LexicalConcept mvso:Sense",
            {
                "rdfs:label": Text("label", "language"),
                "skos:definition": Text("definition", "language"),
                "mvso:partOfSpeech": "lexinfo:{part_of_speech}",
                "mvso:adjectiveClass": "sense:{adjective_class}",
                "mvso:ili": "ili:{ili}",
                "mvso:wikidata": "wd:{wikidata}",
            },
        ),
        Node("Sense", "label definition part_of_speech ili wikidata", "sense:{id}"),
        Edge(("Sense", "id"), "IN_CLASS", ("Sense", "adjective_class")),
        inverses=[Inverse("senses")],
    ),
    entry(
        "lexicon",
        "opposites",
        link("sense:{sense}", "mvso:opposite", "sense:{opposite}"),
        Edge(("Sense", "sense"), "OPPOSITE_OF", ("Sense", "opposite")),
    ),
    entry(
        "lexicon",
        views.word_senses,
        link("word:{word}", "ontolex:evokes", "sense:{sense}"),
        Edge(("Word", "word"), "MEANS", ("Sense", "sense")),
    ),
    entry(
        "lexicon",
        lambda readings: views.in_english(readings),
        resource(
            "concept:{anp}",
            "",
            {
                "mvso:readAs": Text("kind"),
                "mvso:adjectiveSense": "sense:{adjective_sense}",
                "mvso:nounSense": "sense:{noun_sense}",
                "mvso:gloss": Text("gloss", "language"),
                "mvso:senseConfidence": Value("confidence"),
                "mvso:senseOrigin": Text("origin"),
                "mvso:sensesFoundBy": "run:{run}",
            },
        ),
        Edge(
            ("ANP", "anp"),
            "HAS_ADJECTIVE_SENSE",
            ("Sense", "adjective_sense"),
            "confidence origin run",
        ),
        Edge(("ANP", "anp"), "HAS_NOUN_SENSE", ("Sense", "noun_sense"), "confidence origin run"),
        inverses=[Inverse("readings", "kind")],
    ),
)

_ENGLISH_AND_THEMES = (
    entry(
        "core",
        lambda english: views.in_english(english),
        resource(
            "concept:{anp}",
            "",
            {"mvso:english": Text("english", "language"), "mvso:englishOrigin": Text("origin")},
        ),
        inverses=[Inverse("english", "english")],
    ),
    entry(
        "core",
        views.theme_nodes,
        resource("theme:{id}", "skos:Collection mvso:Theme", {}),
        Node("Theme", "label ^label_in_.*$", "theme:{id}"),
    ),
    entry("core", "themes", link("theme:{id}", "skos:prefLabel", Text("label", "language"))),
)

MEANING_ENTRIES = (*_ENGLISH_AND_THEMES, *_WORDS, *_SENSES)

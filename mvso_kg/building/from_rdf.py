"""Reads our own RDF back into tables, and notices what a person changed in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.words import label
from mvso_kg.building.curation.edits import Edit, edits_of, table_of
from mvso_kg.building.curation.interpreting import Row
from mvso_kg.building.curation.rdf_edits import hand_edits, take_outside_links
from mvso_kg.building.tables import with_word_ids
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.declarations import without_declarations
from mvso_kg.mapping.rdf.extras import canonical, comparable
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import Statements, language_of, projected_triples, term, text_of
from mvso_kg.mapping.rdf.unmapping import Unmapper
from mvso_kg.methods.photo_tags import spellings, tagged
from mvso_kg.store.schema import (
    BY_SOURCE,
    BY_TRANSLATOR,
    BY_USER,
    DEFAULT,
    NOUN_CLUSTER,
    SUBCLUSTER,
    TABLES,
)
from mvso_kg.store.snapshot import Snapshot

_FOLLOW_FROM_OTHERS = {
    "concept": "skos:narrower skos:closeMatch skos:exactMatch mvso:topEmotion mvso:spellingVariant"
    " marl:hasOpinion onyx:hasEmotionSet mvso:adjective mvso:noun",
    "scheme": "skos:hasTopConcept",
    "theme": "skos:member",
    "word": "ontolex:evokes",
    "opinion": "marl:hasPolarity",
    "emotionset": "mvso:isUniform",
}
"""Statements between our own terms that are written anew from the tables."""
_OF_A_WORD = "rdf:type rdfs:label lexinfo:partOfSpeech ontolex:lexicalForm ontolex:writtenRep"
_OF_A_MATCH = (
    "rdf:type mvso:first mvso:second mvso:score mvso:method mvso:confidence mvso:origin"
    " prov:wasGeneratedBy"
)


@dataclass(frozen=True)
class Published:
    """A graph's content, as a release or RDF holds it."""

    base_iri: str
    tables: dict[str, pl.DataFrame]
    edits: list[Row] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    withdrawn: set[str] = field(default_factory=set)
    """The ids of edits that it lists, and whose result someone has changed back."""
    photos: Snapshot | None = None
    """A graph to copy the tables by photo from, if `tables` lacks them."""


def read_rdf(paths: Sequence[Path]) -> Published:
    triples = read_triples(paths)
    statements = Statements.from_triples(triples)
    base_iri = statements.base_iri()
    if not base_iri or statements.instances("mvso:ANP").is_empty():
        raise InputError(
            "this is not RDF that mvso-kg exported: it lacks our scheme or has no mvso:ANP."
            " Plain SKOS and modules other than core are not enough",
            paths[0],
        )
    rdf = Unmapper(statements, base_iri)
    try:
        tables = {name: TABLES[name].conform(rows) for name, rows in _tables(rdf).items()}
        _check(tables, rdf, base_iri)
    except InputError as error:
        raise InputError(str(error), paths[0]) from error
    tables["extras"] = _extras(triples, tables, base_iri, paths[0])
    take_outside_links(tables, base_iri)
    deleted = _deleted(tables)
    tables["retired"] = pl.concat([tables["retired"], deleted])
    rows, withdrawn = hand_edits(tables, rdf)
    deprecations = [
        Edit(digest("deprecate", id, None, None, None), "deprecate", id, "anp", row=id)
        for id in deleted["id"]
    ]
    tables["edits"] = table_of([*edits_of(tables["edits"]), *deprecations])
    tables["baked"] = tables["edits"]["id", "action"]
    tables["sentiments"] = tables["sentiments"].with_columns(value=pl.coalesce("given", "value"))
    typed_in = tables["anps"].join(tables["memberships"], left_on="id", right_on="anp", how="anti")
    typed_in = typed_in.select(anp="id", origin=pl.lit(BY_USER))
    tables["added"] = pl.concat([tables["added"], typed_in]).unique("anp")
    return Published(base_iri, tables, rows, withdrawn=withdrawn)


def _tables(rdf: Unmapper) -> dict[str, pl.DataFrame]:
    """The mapping's tables, with what RDF states only by implication filled in."""
    tables = rdf.tables()
    anps, clusters, images = tables["anps"], tables["clusters"], tables["images"]
    concepts = pl.concat([anps["id"], clusters["id"]]).implode()
    tags = tables["tags"].join(images, on="image", how="semi")
    collections = rdf.rows_stating("mvso:clustering", "collection")
    members = rdf.rows_stating("skos:member", "collection")
    return tables | {
        "annotations": tables["annotations"].filter(col("subject").is_in(concepts)),
        "labels": tables["labels"].filter(col("cluster").is_in(clusters["id"].implode())),
        "flags": tables["flags"].sort("flag").unique("anp", keep="first"),
        "memberships": tables["memberships"].with_columns(clustering=pl.lit(_clustering(tables))),
        "words": with_word_ids(_with_spellings(tables["words"], rdf), anps),
        "groupings": collections.join(members, on="id").drop_nulls(["clustering", "number"]),
        "translations": _supplied_translations(tables),
        "anps": _with_own_labels(anps, rdf),
        "edits": tables["edits"].with_columns(row="id"),
        "tags": tags,
        "listings": tags.join(tagged(images, spellings(anps)), on=["image", "anp"], how="anti"),
        "counts": _with_sources(tables["counts"], anps, tags),
    }


def _with_own_labels(anps: pl.DataFrame, rdf: Unmapper) -> pl.DataFrame:
    """An ANP's label is the one in its language. One in another stays a triple that we keep."""
    labels = rdf.statements["skos:prefLabel"].select(
        id=rdf.local("concept", "s"), language=language_of(col("o")), label=text_of(col("o"))
    )
    tagged_as = labels.with_columns(col("language").str.to_lowercase()).sort("label")
    own = anps.select("id", col("language").str.to_lowercase()).join(
        tagged_as, on=["id", "language"]
    )
    return anps.update(own.select("id", "label").unique("id", keep="first"), on="id")


def _supplied_translations(tables: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """Those that do not follow from the senses, and any English that someone changed or typed."""
    english, stated = tables["english"], tables["translations"]
    if english.is_empty():
        return stated
    english = english.join(tables["readings"]["anp", "gloss"], on="anp", how="left")
    english = english.filter(col("origin").ne_missing(BY_SOURCE))
    is_supplied = col("origin").is_in([BY_USER, BY_TRANSLATOR]).fill_null(True)
    is_typed = (col("english") != col("gloss")).fill_null(False)
    supplied = english.filter(is_supplied | is_typed).select(
        "anp", col("english").str.to_lowercase()
    )
    glosses = english.filter(~is_supplied).select("anp", english=col("gloss").str.to_lowercase())
    foreign = stated.filter(~col("anp").str.starts_with("en."))
    others = foreign.join(glosses, on=["anp", "english"], how="anti").drop("run")
    return pl.concat([others, supplied]).unique()


def _clustering(tables: dict[str, pl.DataFrame]) -> str:
    """The name of the clustering that is the hierarchy, which its run gives."""
    runs = tables["runs"].join(tables["clusters"], left_on="id", right_on="run", how="semi")
    names = runs.filter(stage="cluster")["parameters"].str.json_path_match("$.name")
    return str(names.first() or DEFAULT)


def _with_spellings(words: pl.DataFrame, rdf: Unmapper) -> pl.DataFrame:
    written = dict(rdf.rows_stating("ontolex:lexicalForm", "word")["id", "text"].rows())
    return words.with_columns(
        col(f"{part}_id").replace_strict(written, default=None, return_dtype=pl.String).alias(part)
        for part in ("adjective", "noun")
    ).drop_nulls("noun")


def _with_sources(counts: pl.DataFrame, anps: pl.DataFrame, tags: pl.DataFrame) -> pl.DataFrame:
    """A language's counts came from a table, unless they are those of its photos."""
    rows = counts.join(anps.select("language", anp="id"), on="anp")
    rows = rows.join(tags.group_by("anp").len(), on="anp", how="left")
    is_counted = (col("images") == col("len").fill_null(0)).all().over("language")
    has_photos = col("images").sum().over("language") > 0
    source = pl.when(is_counted & has_photos).then(pl.lit("photos")).otherwise("source")
    return rows.with_columns(source=source)


def _check(tables: dict[str, pl.DataFrame], rdf: Unmapper, base_iri: str) -> None:
    """Refuse what has no one reading."""
    namespace = f"{base_iri}concept/"
    for iri in rdf.statements.instances("mvso:ANP mvso:Subcluster mvso:NounCluster")["s"].sort():
        if not re.fullmatch(rf"<{re.escape(namespace)}[\w%-]+(\.[\w%-]+)?>", iri, re.ASCII):
            raise InputError(f"{iri} needs an IRI such as {namespace}my-name")
    for id, language, key, text in tables["anps"].rows():
        if None in (language, key, text):
            raise InputError(
                f"{namespace}{id} needs skos:notation, mvso:language and a tagged skos:prefLabel"
            )
        if id != anp_id(language, key):
            raise InputError(
                f"{key!r} in {language} must have the IRI {namespace}{anp_id(language, key)}"
            )
    parents = (
        rdf.statements["skos:broader"]
        .select(rdf.local("concept", "s"), rdf.local("concept", "o"))
        .drop_nulls()
    )
    for id in parents.filter(col("s").is_duplicated())["s"].sort():
        raise InputError(f"{namespace}{id} has more than one skos:broader. Keep one")
    clusters = tables["clusters"]
    for level, children in (
        (SUBCLUSTER, tables["memberships"].select(id="anp", parent="cluster")),
        (NOUN_CLUSTER, clusters.filter(level=SUBCLUSTER)),
    ):
        for id in children.join(
            clusters.filter(level=level), left_on="parent", right_on="id", how="anti"
        )["id"].sort():
            raise InputError(
                f"the skos:broader of {namespace}{id} must be a {level.replace('_', ' ')}"
            )


def _extras(
    triples: pl.DataFrame, tables: dict[str, pl.DataFrame], base_iri: str, file: Path
) -> pl.DataFrame:
    """The triples that the tables do not account for."""
    projection = Projection(Snapshot(file, base_iri), tables=tables)
    rest = triples.join(projected_triples(projection), on=["s", "p", "o"], how="anti").unique()
    if rest.is_empty():
        return rest
    # Editors write numbers their own way, so compare what is left by value.
    ours = comparable(pl.concat(projected_triples(projection, p) for p in rest["p"].unique()))
    by_value = comparable(rest).with_columns(typed=rest["o"])
    rest = by_value.join(ours, on=["s", "p", "o"], how="anti").select("s", "p", o="typed")
    is_ours = col("o").str.contains(
        rf'^<({re.escape(base_iri)}|https://w3id.org/mvso-kg/|http://www.gsi.upm.es/)|^"(true|false)"'
    )
    for kind, names in _FOLLOW_FROM_OTHERS.items():
        follows = col("s").str.starts_with(f"<{base_iri}{kind}/") & col("p").is_in(
            list(map(term, names.split()))
        )
        rest = rest.filter(~(follows & is_ours))
    # What an editor leaves of a match when one of its ANPs is deleted.
    is_match = col("s").str.starts_with(f"<{base_iri}match/") & (col("o") == term("mvso:Match"))
    is_remnant = is_match.any().over("s") & col("p").is_in(list(map(term, _OF_A_MATCH.split())))
    # And of its words, and of a collection's label, which follow from the ANPs that are left.
    is_word = col("s").str.contains_any([f"<{base_iri}word/", f"<{base_iri}form/"])
    is_unused = is_word & ~col("s").is_in(_used_words(tables, base_iri))
    is_of_a_word = is_unused & col("p").is_in(list(map(term, _OF_A_WORD.split())))
    is_collection = col("s").str.starts_with(f"<{base_iri}collection/")
    rest = rest.filter(
        ~is_remnant, ~is_of_a_word, ~(is_collection & (col("p") == term("rdfs:label")))
    )
    clusters = (f"<{base_iri}concept/" + tables["clusters"]["id"] + ">").implode()
    anps = (f"<{base_iri}concept/" + tables["anps"]["id"] + ">").implode()
    is_edit = (col("s").is_in(clusters) & (col("p") == term("rdfs:label"))) | (
        col("s").is_in(anps) & (col("p") == term("owl:deprecated"))
    )
    return canonical(without_declarations(rest.filter(~is_edit)))


def _used_words(tables: dict[str, pl.DataFrame], base_iri: str) -> list[str]:
    ids = pl.concat([tables["words"]["adjective_id"], tables["words"]["noun_id"]]).drop_nulls()
    return [f"<{base_iri}{kind}/{id}>" for kind in ("word", "form") for id in ids.unique()]


def _deleted(tables: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """ANPs that someone deleted, and whose scores or links show that they were there."""
    mentioned = {
        *tables["sentiments"]["anp"],
        *tables["emotions"]["anp"].unique(),
        *tables["matches"]["anp"],
        *tables["matches"]["other"],
    }
    rows = []
    for id in sorted(mentioned - {*tables["anps"]["id"], *tables["retired"]["id"]}):
        language, _, key = id.partition(".")
        rows.append((id, "anp", language, label(unquote(key))))
    return pl.DataFrame(rows, TABLES["retired"].columns, orient="row")

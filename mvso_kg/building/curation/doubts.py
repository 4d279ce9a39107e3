"""How doubtful each reading, membership and link is, why, and which edit would mend it.

Doubt joins the stored confidence with the encoder's second opinion. It is not a probability.
"""

import numpy as np
import polars as pl
from polars import col, lit

from mvso_kg.base.arrays import Floats, Rows, unit
from mvso_kg.base.folding import folded
from mvso_kg.building.curation.edits import ITS_PLACE, ITS_SENSES, NO_ADJECTIVE
from mvso_kg.building.meaning import dictionary_of
from mvso_kg.building.steps import Steps
from mvso_kg.methods.senses.hierarchy import meanings
from mvso_kg.methods.space import Space
from mvso_kg.models.text.cache import remembered
from mvso_kg.readers.ontology import shipped_ontology
from mvso_kg.store.schema import BY_CURATOR, BY_ENCODER, BY_LEXICON, OTHER_PHRASE, PAIR
from mvso_kg.store.transaction import Transaction

LINK = "link"
_MOST_DISAGREEMENT = 0.95
"""So that an ANP with no sense comes before any that the encoder merely disputes."""
_CONVINCING = 0.6
"""A rival that is less near than this is only the nearest of unrelated things."""
_SET_PHRASE_WEIGHT = 0.3
"""The encoder takes an idiom or a name literally, so it disputes those that are right, too."""
_UNLISTED_SENSE_WEIGHT = 0.6
"""For a rival reading with a sense that the lexicon does not give the ANP's words."""
_BATCH_ROWS = 20_000
_SURE_SCORE = 0.8
_LOW_SCORE_WEIGHT = 0.5
"""A low score alone mostly shows a word that the encoder does not know."""


def doubts(graph: Transaction, steps: Steps) -> pl.DataFrame:
    """The columns are kind, anp, other (for a link), doubt, reason, action and value."""
    steps.progress("Weighing doubts", 0, 1)
    anps = _described(graph)
    neighbours = _neighbours(anps, steps.space)
    parts = [
        _readings(graph, anps, neighbours, steps),
        _memberships(graph, anps, neighbours, steps.space),
        _links(graph, anps, steps),
    ]
    return pl.concat(parts, how="diagonal").with_columns(col("doubt").round(4))


def _described(graph: Transaction) -> pl.DataFrame:
    """Each `anp` with its `cluster`, its `name` in an edit, and how it is `shown` in a reason.

    `weight` is how much the encoder's opinion of it counts.
    """
    set_phrases = graph["readings"].filter(col("kind") != PAIR, origin=BY_LEXICON)["anp"]
    anps = graph["anps"].rename({"id": "anp"}).join(graph["english"], on="anp", how="left")
    name = pl.format("{}:{}", "language", "key")
    in_english = pl.when(col("language") != "en").then(pl.format("({})", "english"))
    return anps.join(graph["memberships"]["anp", "cluster"], on="anp").select(
        "anp",
        "cluster",
        weight=pl.when(col("anp").is_in(set_phrases.implode()))
        .then(_SET_PHRASE_WEIGHT)
        .otherwise(1.0),
        english=col("english").str.to_lowercase(),
        name=name,
        shown=pl.concat_str(name, in_english, separator=" ", ignore_nulls=True),
    )


def _rows_in(space: Space, ids: pl.Series) -> Rows:
    return space.ids.search_sorted(ids).to_numpy().astype(np.intp)


def _with_similarity(pairs: pl.DataFrame, space: Space) -> pl.DataFrame:
    scores = space.similarity(_rows_in(space, pairs["anp"]), _rows_in(space, pairs["other"]))
    return pairs.with_columns(similarity=pl.Series(scores, dtype=pl.Float64).clip(0, 1))


def _neighbours(anps: pl.DataFrame, space: Space) -> pl.DataFrame:
    """Each `anp` with each `other` that the encoder finds near it, in another language."""
    first, second = space.foreign_pairs(2)
    pairs = pl.DataFrame(
        {"anp": space.ids[np.r_[first, second]], "other": space.ids[np.r_[second, first]]}
    )
    live = pairs.unique().filter(pl.all_horizontal(pl.all().is_in(anps["anp"].implode())))
    return _with_similarity(live, space)


def _nearest(pairs: pl.DataFrame, score: str) -> pl.DataFrame:
    return pairs.sort(-col(score), "other").unique("anp", keep="first", maintain_order=True)


def _doubt(disagreement: pl.Expr) -> pl.Expr:
    agreement = 1 - _MOST_DISAGREEMENT * disagreement.fill_null(0).clip(0, 1)
    return 1 - col("confidence").fill_null(1) * agreement


def _sentences(*parts: pl.Expr) -> pl.Expr:
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)


def _by_the_encoder(verb: str) -> pl.Expr:
    text = pl.format(f"The encoder {verb}, with confidence {{}}.", col("confidence").round(2))
    return pl.when(origin=BY_ENCODER).then(text)


def _vectors_of(texts: pl.Series, steps: Steps) -> Floats:
    """A row for each English text, in the space."""
    distinct = texts.unique().sort()
    stored = [text for text in distinct if text in steps.vectors]
    new = [text for text in distinct if text not in steps.vectors]
    parts = [steps.vectors.of(stored)]
    if new:
        parts.append(remembered(steps.encoder, new, steps.progress))
    vectors = unit(np.concatenate(parts) @ steps.space.noun_map)
    place = {text: n for n, text in enumerate([*stored, *new])}
    return vectors[[place[text] for text in texts]]


def _similarities(first: Floats, second: Floats, space: Space) -> pl.Series:
    cosines = np.einsum("ij,ij->i", first, second)
    return pl.Series(1 - (1 - cosines) / space.spread, dtype=pl.Float64).clip(0, 1)


def _with_fit(rows: pl.DataFrame, steps: Steps) -> pl.DataFrame:
    """With the `fit` of each `anp` to a `gloss`."""
    space = steps.space
    fits = [
        _similarities(
            space.phrases[_rows_in(space, batch["anp"])], _vectors_of(batch["gloss"], steps), space
        )
        for batch in rows.iter_slices(_BATCH_ROWS)
    ]
    return rows.with_columns(fit=pl.concat([pl.Series(dtype=pl.Float64), *fits]))


def _listed_senses(graph: Transaction) -> pl.DataFrame:
    """Each `anp` with the senses that are `listed` for its words."""
    dictionary = dictionary_of(graph)
    words = graph["words"].unpivot(["adjective", "noun"], index="anp", value_name="word")
    words = words.drop_nulls().join(graph["anps"], left_on="anp", right_on="id")
    rows = [
        (anp, entry.sense)
        for anp, *word in words.select("anp", "language", "word", plain=folded(col("word"))).rows()
        for entry in dictionary.entries(*word)
    ]
    senses = pl.DataFrame(rows, dict.fromkeys(("anp", "listed"), pl.String), orient="row")
    return senses.group_by("anp").agg("listed")


def _readings(
    graph: Transaction, anps: pl.DataFrame, neighbours: pl.DataFrame, steps: Steps
) -> pl.DataFrame:
    """An ANP that lacks a sense, or that fits a neighbour's English better than its own."""
    meant = meanings(graph["readings"], shipped_ontology()).with_columns(
        col("gloss").str.to_lowercase()
    )
    senses = _sentences(col("adjective_sense").fill_null(NO_ADJECTIVE), col("noun_sense"))
    offers = meant.filter("is_complete").join(anps, on="anp").drop_nulls("gloss")
    offers = offers.select("gloss", "shown", other="anp", senses=senses, its_cluster="cluster")
    rivals = neighbours.join(offers, on="other").join(anps["anp", "cluster"], on="anp")
    rivals = _with_fit(rivals.filter(col("cluster") != col("its_cluster")), steps)
    rivals = rivals.filter(col("fit") >= _CONVINCING)
    rival = _nearest(rivals, "fit").select("anp", "senses", "shown", rival_fit="fit")
    own = _with_fit(meant.drop_nulls("gloss")["anp", "gloss"], steps).drop("gloss")
    rows = meant.join(own, on="anp", how="left").join(rival, on="anp", how="left")
    rows = rows.join(_listed_senses(graph), on="anp", how="left").join(
        anps["anp", "weight"], on="anp"
    )

    is_listed = col("senses").str.split(" ").list.set_difference("listed").list.len() == 0
    is_plausible = is_listed.fill_null(False) | (col("origin") == BY_ENCODER)
    weight = col("weight") * pl.when(is_plausible).then(1.0).otherwise(_UNLISTED_SENSE_WEIGHT)
    lacks_sense = ~col("is_complete") & (col("kind") != OTHER_PHRASE)
    lead = col("rival_fit") - col("fit")
    is_outdone = (lead > 0).fill_null(False)
    lacking = pl.when(col("noun_sense").is_null()).then(lit("noun")).otherwise(lit("adjective"))
    reason = _sentences(
        pl.when(lacks_sense)
        .then(pl.format("Its {} has no sense.", lacking))
        .otherwise(_by_the_encoder("chose its senses")),
        pl.when(is_outdone).then(
            pl.format(
                "It is nearer to the English of {} than to its own: {} against {}.",
                "shown",
                col("rival_fit").round(2),
                col("fit").round(2),
            )
        ),
        pl.when(lacks_sense, ~is_outdone).then(pl.format("It is near {}.", "shown")),
    )
    return rows.filter(lacks_sense | (col("origin") != BY_CURATOR)).select(
        "anp",
        kind=lit(ITS_SENSES),
        doubt=pl.when(lacks_sense).then(1.0).otherwise(_doubt(weight * lead)),
        reason=reason,
        action=lit("sense"),
        value=pl.when(lacks_sense | is_outdone).then("senses").otherwise(senses),
    )


def _memberships(
    graph: Transaction, anps: pl.DataFrame, neighbours: pl.DataFrame, space: Space
) -> pl.DataFrame:
    """An ANP that is nearer to one in another subcluster than to any companion."""
    members = anps["anp", "cluster"]
    companions = members.join(members.rename({"anp": "other"}), on="cluster")
    companions = _with_similarity(companions.filter(col("anp") != col("other")), space)
    own = companions.group_by("anp").agg(own=col("similarity").max())
    outsiders = neighbours.join(companions, on=["anp", "other"], how="anti")
    rival = _nearest(outsiders, "similarity").join(anps, left_on="other", right_on="anp")
    rows = graph["memberships"].join(own, on="anp").join(rival.drop("weight"), on="anp")
    rows = rows.join(anps["anp", "weight"], on="anp").filter(col("similarity") >= _CONVINCING)
    lead = col("similarity") - col("own")
    weight = col("weight") * pl.when(origin=BY_LEXICON).then(_UNLISTED_SENSE_WEIGHT).otherwise(1.0)
    comparison = pl.format(
        "Its similarity is {} to its nearest companion, and {} to {}.",
        col("own").round(2),
        col("similarity").round(2),
        "shown",
    )
    return rows.filter(lead > 0, col("origin").ne_missing(BY_CURATOR)).select(
        "anp",
        kind=lit(ITS_PLACE),
        doubt=_doubt(weight * lead),
        reason=_sentences(_by_the_encoder("placed it"), comparison),
        action=lit("move"),
        value="name",
    )


def _links(graph: Transaction, anps: pl.DataFrame, steps: Steps) -> pl.DataFrame:
    """A link with a low score, unless its two ends say much the same in English."""
    best = graph["matches"].sort(-col("score"), "method").unique(["anp", "other"], keep="first")
    ends = anps.select("anp", own_weight="weight", own_english="english")
    rows = best.join(anps, left_on="other", right_on="anp").join(ends, on="anp")
    rows = rows.filter(col("score") < _SURE_SCORE)
    glossed = rows.drop_nulls(["english", "own_english"])
    first, second = (_vectors_of(glossed[name], steps) for name in ("english", "own_english"))
    glossed = glossed.select("anp", "other", alike=_similarities(first, second, steps.space))
    rows = rows.join(glossed, on=["anp", "other"], how="left")

    weight = _LOW_SCORE_WEIGHT * pl.min_horizontal("weight", "own_weight")
    reason = _sentences(
        pl.format("Its link to {} scores {}.", "shown", col("score").round(2)),
        pl.format("Their English has the similarity {}.", col("alike").round(2)),
        _by_the_encoder("made it"),
    )
    rows = rows.with_columns(
        reason=reason, confidence=pl.max_horizontal(col("confidence").fill_null(1), "alike")
    )
    return rows.select(
        "anp",
        "other",
        "reason",
        kind=lit(LINK),
        doubt=_doubt(weight * (1 - pl.max_horizontal("score", "alike"))),
        action=lit("reject"),
        value="name",
    )

"""The choice between the encoder and spaCy, for the pairs of one language."""

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_name
from mvso_kg.base.progress import Progress
from mvso_kg.models.tagger import pipelines
from mvso_kg.models.tagger.pair_rule import ENOUGH, chances
from mvso_kg.models.tagger.spelling import as_written, spelled

TAGGERS = ("auto", "spacy", "encoder")


def judge(
    pairs: pl.DataFrame, language: str, tagger: str, encoder: str, progress: Progress
) -> pl.DataFrame:
    """The pairs with their `noun`, null unless they are an ANP, and the `tagger` that decided."""
    first, second = (spelled(pairs[column], language) for column in ("first", "second"))
    pipeline = None if tagger == "encoder" else pipelines.installed(language)
    if tagger == "spacy" and not pipeline:
        raise InputError(
            f"no spaCy pipeline is installed for {language_name(language)}. "
            "Install one, or use the tagger `encoder`"
        )
    if pipeline:
        both = pipelines.chances(first, second, pipeline, progress)
        name = f"spacy:{pipeline}"
    else:
        both = chances(first, second, language, encoder, progress)
        name = f"encoder:{encoder}"

    noun = pairs["first"].zip_with(pl.Series(both[:, 0] > both[:, 1]), pairs["second"])
    return pairs.with_columns(
        noun=pl.when(pl.Series(both.max(axis=1) >= ENOUGH)).then(as_written(noun, language)),
        tagger=pl.lit(name),
    )

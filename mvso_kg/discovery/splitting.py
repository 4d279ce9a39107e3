"""Which two words, in which language, a spelling is made of. Word frequencies decide."""

from collections.abc import Collection

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_name
from mvso_kg.discovery.corpus import ANY
from mvso_kg.models.text.dictionaries import HAN, frequency_bands, frequency_files

# On the Zipf scale: the base-10 logarithm of a word's uses in a billion.
_RAREST, _COMMON = 2.0, 3.0
_MARGIN = 0.7
"""A pair counts in each language that makes it at least a fifth as likely as the best does."""
_ENGLISH_EDGE = 1.0
"""Speakers of every language tag in English, so it wins the pairs that it shares with others."""
_SHORTEST = 3
_SPELLINGS_A_BATCH = 500_000


def require_frequencies(languages: Collection[str]) -> None:
    for code in (code for code in languages if code.partition("-")[0] not in frequency_files()):
        raise InputError(
            f"there are no word frequencies for {language_name(code)}."
            f" There are for {', '.join(sorted(frequency_files()))}"
        )


def vocabulary(languages: Collection[str]) -> pl.DataFrame:
    """`word`, `language` and `zipf`, the commonest word first."""
    frames = []
    for code in languages:
        bands = frequency_bands(code)[: round(100 * (9 - _RAREST))]
        words = pl.DataFrame({"word": bands}, {"word": pl.List(pl.String)})
        zipf = 9 - pl.int_range(pl.len()) / 100
        words = words.with_columns(language=pl.lit(code), zipf=zipf).explode("word").drop_nulls()
        # The lists of other scripts also hold names and English in Latin letters.
        is_latin = col("word").str.contains(r"\p{Latin}")
        frames.append(words.filter(~is_latin | (is_latin.head(100).mean() > 0.5)))
    return pl.concat(frames)


def language_shares(forms: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Each `language` with its `prior`: the logarithm of its share of the one-word tags.

    It settles pairs such as "national monument", which is English among English tags.
    """
    used = words.join(forms.select(word=_listed(col("form"))), on="word", how="semi")
    likeliest = used.sort("zipf", "language", descending=True).unique("word", keep="first")
    counts = pl.concat([likeliest["language"], words["language"].unique()]).value_counts()
    share = (col("count") / col("count").sum()).log10()
    return counts.select("language", prior=share + _ENGLISH_EDGE * (col("language") == "en"))


def _listed(word: pl.Expr) -> pl.Expr:
    """As the frequency lists spell it."""
    return word.str.replace_many({"ß": "ss", "ς": "σ"})


def candidates(forms: pl.DataFrame, languages: Collection[str]) -> pl.DataFrame:
    """`language`, `spelling`, `first`, `second`, `frequency`, `is_spaced` and `is_known`.

    A tag of two words that none of the languages has is a candidate with no language. A tag with
    no space that splits in none is not a candidate.
    """
    # English is always weighed, as the paper did: its words are strewn among all others.
    words = vocabulary({*languages, "en"})
    shares = language_shares(forms, words)
    batches = 1 + forms.height // _SPELLINGS_A_BATCH
    return pl.concat(
        _candidates(
            forms.filter(col("spelling").hash() % batches == n), words, shares, languages
        ).with_columns(col(pl.String) + "")  # copies, so that `forms` can be freed
        for n in range(batches)
    ).sort("language", "spelling")


def _candidates(
    forms: pl.DataFrame, words: pl.DataFrame, shares: pl.DataFrame, wanted: Collection[str]
) -> pl.DataFrame:
    is_spaced = col("form").str.contains(" ", literal=True)
    typed = (
        forms.with_columns(is_spaced=is_spaced)
        .sort("is_spaced", "frequency", "form", descending=True)
        .unique("spelling", keep="first")
        .select("spelling", "form", "is_spaced")
    )
    # One writer's "sun set" does not make "sunset" two words.
    wholes = words.filter(col("zipf") >= _COMMON).select(spelling="word")
    spaced_share = (col("frequency") * is_spaced).sum() / col("frequency").sum()
    single = forms.join(wholes, left_on=_listed(col("spelling")), right_on="spelling", how="semi")
    single = single.group_by("spelling").agg(share=spaced_share).filter(col("share") < 0.5)
    typed = typed.join(single, on="spelling", how="anti")

    readings = _readings(typed, words).join(shares, on="language")
    readings = readings.with_columns(
        is_known=_is_near_the_best(col("zipf")),
        is_likely=_is_near_the_best(col("zipf") + col("prior")),
    )
    readings = readings.filter(col("language").is_in(list(wanted)))
    counted = forms.group_by("spelling", "scope").agg(col("frequency").sum())
    is_own = col("scope") == col("language")
    found = (
        readings.join(counted, on="spelling")
        .filter(is_own | (col("is_likely") & (col("scope") == ANY)))
        .group_by("language", "spelling")
        .agg(
            col("frequency").sum(),
            col("at").first(),
            is_known=(col("is_known") | col("is_likely")).first(),
        )
    )
    strangers = (
        typed.filter("is_spaced")
        .join(found, on="spelling", how="anti")
        .join(counted.group_by("spelling").agg(col("frequency").sum()), on="spelling")
        .select("spelling", "frequency", at=_space(), is_known=False)
    )
    letters = col("form").str.replace(" ", "", literal=True)
    return (
        pl.concat([found, strangers], how="diagonal")
        .join(typed, on="spelling")
        .with_columns(first=letters.str.head(col("at")), second=letters.str.slice(col("at")))
        .select("language", "spelling", "first", "second", "frequency", "is_spaced", "is_known")
    )


def _is_near_the_best(score: pl.Expr) -> pl.Expr:
    return score >= score.max().over("spelling") - _MARGIN


def _space() -> pl.Expr:
    return col("form").str.split(" ").list.first().str.len_chars().cast(pl.Int64)


def _readings(typed: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Each language's likeliest split `at` a letter, with the two words' summed `zipf`."""
    spelling = col("spelling")
    shortest = pl.when(spelling.str.contains(HAN)).then(1).otherwise(_SHORTEST)
    anywhere = pl.int_ranges(shortest, spelling.str.len_chars().cast(pl.Int64) - shortest + 1)
    guessed = typed.filter(~col("is_spaced")).select("spelling", at=anywhere).explode("at")
    given = typed.filter("is_spaced").select("spelling", at=_space())
    found = []
    for splits, known in ((given, words), (guessed, words.filter(col("zipf") >= _COMMON))):
        halves = splits.lazy().with_columns(word=_listed(spelling.str.head(col("at"))))
        halves = halves.join(known.lazy().select("word"), on="word", how="semi")
        found.append(
            halves.with_columns(other=_listed(spelling.str.slice(col("at"))))
            .join(known.lazy().select(other="word"), on="other", how="semi")
            .join(known.lazy(), on="word")
            .join(known.lazy().rename({"word": "other"}), on=["other", "language"])
            .select("spelling", "language", "at", zipf=col("zipf") + col("zipf_right"))
            .collect()
        )
    best = pl.concat(found).sort("zipf", "at", descending=True)
    return best.unique(["spelling", "language"], keep="first")

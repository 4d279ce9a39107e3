"""Sheets for workers, with test questions mixed in. Ours are model-labelled."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import drafting, require_unused
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.base.words import label
from mvso_kg.methods.flags import attachable
from mvso_kg.readers.judgements import RATINGS, VOTES, read_questions
from mvso_kg.store.intent import current_intent
from mvso_kg.store.languages import graph_languages, known_languages
from mvso_kg.store.transaction import writing

ANPS_A_SHEET, QUESTIONS_A_SHEET = 40, 10
"""One row in five is a test question, as in the 2016 paper."""
_INSTRUCTIONS = {
    VOTES: "Under `answer`, write yes if the phrase is a valid adjective-noun pair, and else no.\n"
    "It is valid if it is an adjective with its noun, grammatical, in this one language, in\n"
    "general use (not a name), and makes sense.\n",
    RATINGS: "Under `answer`, write how the phrase feels: 1 very negative, 2 slightly negative,\n"
    "3 neutral, 4 slightly positive, 5 very positive.\n",
}


def write_tasks(
    folder: Path,
    kind: str,
    to: Path,
    languages: Collection[str],
    own: Path | None,
    seed: int,
    progress: Progress,
) -> Outcome:
    if kind not in _INSTRUCTIONS:
        raise InputError(f"there are tasks for {VOTES} and {RATINGS}, not for {kind!r}")
    require_unused(to)
    questions = read_questions(Path(__file__).with_name(f"{kind}.csv"), kind)
    if own:
        given = read_questions(own, kind)
        questions = pl.concat([questions.join(given, on="language", how="anti"), given])
    # A dry run makes the sheets too, in a folder that is thrown away.
    destination = _thrown_away() if current_intent().dry_run else drafting(to)
    with destination as draft, writing(folder, progress) as graph:
        codes = known_languages(graph.before, languages) or graph_languages(graph.before)
        anps = attachable(graph["anps"], graph["flags"], True).filter(col("language").is_in(codes))
        graph.upsert(
            "questions",
            questions.with_columns(kind=pl.lit(kind)).filter(col("language").is_in(codes)),
        )
        draft.mkdir()
        for code in codes:
            tests = questions.filter(language=code)["key"]
            sheets = _sheets(anps.filter(language=code)["key"], tests, np.random.default_rng(seed))
            rows = sheets.select(
                "sheet",
                language=pl.lit(code),
                key="key",
                phrase=pl.Series(map(label, sheets["key"]), dtype=pl.String),
                worker=None,
                answer=None,
            )
            # Without the mark, Excel reads other alphabets as nonsense.
            spreadsheet_safe(rows).write_csv(draft / f"{code}.csv", include_bom=True)
        (draft / "instructions.txt").write_text(
            "Do all the rows of a sheet, and put your name or number under `worker` in each.\n"
            + _INSTRUCTIONS[kind]
        )
    untested = sorted(set(codes) - set(questions["language"]))
    return Outcome(
        f"Wrote {anps.height:,} ANPs in {len(codes)} languages to {to}.",
        {"anps": anps.height},
        tuple(f"{code} has no test questions. --questions gives some." for code in untested),
    )


@contextmanager
def _thrown_away() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder) / "sheets"


def _sheets(keys: pl.Series, tests: pl.Series, draw: np.random.Generator) -> pl.DataFrame:
    """Any one sheet is enough to grade a worker."""
    rest = draw.permutation(keys.filter(~keys.is_in(tests.implode())).to_list()).tolist()
    rows = []
    for start in range(0, max(1, len(rest)), ANPS_A_SHEET):
        asked = draw.permutation(tests.to_list())[:QUESTIONS_A_SHEET].tolist()
        mixed = draw.permutation(rest[start : start + ANPS_A_SHEET] + asked).tolist()
        rows += [(start // ANPS_A_SHEET + 1, key) for key in mixed]
    return pl.DataFrame(rows, {"sheet": pl.Int64, "key": pl.String}, orient="row")

"""What many tests need beside fixtures."""

import csv
import os
from pathlib import Path

import pytest

from mvso_kg.plutchik import EMOTIONS

ROOT = Path(__file__).parent.parent

AWKWARD_KEYS = [
    'say_"cheese"',
    "it's_fine",
    "back\\_slash\\",
    'quote\\"_after',
    "big dog",
    "a/b_../c",
    "<b>_bold&</b>",
    "50%_off.",
    "=1+1_sum",
    "semi;colon,_comma",
    "#hash_$dollar{x}",
    "-dash_*",
    "single",
    "three_word_key",
]


def missing(reason):
    """Skip on a user's machine and fail in CI, where everything must be present."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def emotion_row(**scores):
    """Scores for some emotions; the others share what is left of 1."""
    rest = (1 - sum(scores.values())) / (len(EMOTIONS) - len(scores))
    return [scores.get(emotion, rest) for emotion in EMOTIONS]


def write_source(folder, sentiments, emotions=None):
    """The official layout from {language: {key: score}} and {language: {key: emotion_row}}."""
    for language, scores in sentiments.items():
        write_csv(folder / "mvso_sentiment" / f"{language}.csv", scores.items())
    for language, rows in (emotions or {}).items():
        path = folder / "ANP_emotion_scores" / f"ANP_emotion_mapping_{language}.csv"
        write_csv(path, [["ANP", *EMOTIONS], *([key, *row] for key, row in rows.items())])
    return folder


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }

"""Which file of an MVSO release holds what, in which language."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import find_language, language_name
from mvso_kg.readers.tree import Entry

SENTIMENT_FOLDER = "mvso_sentiment"
EMOTION_FOLDER = "ANP_emotion_scores"
IMAGE_FOLDER = "image_url_mappings"
DISCOVERY_FOLDER = "mvso_discovery"

_EMOTION_PREFIX = re.compile(r"anp[\W_]*emotion[\W_]*mapping[\W_]*", re.IGNORECASE)
# Windows hides extensions, so people end up with english.csv.txt.
_EXTENSIONS = re.compile(r"(\.(csv|tsv|txt|xlsx))+$", re.IGNORECASE)
_TABLES = (".csv", ".tsv")
_WORKBOOKS = (".xls", ".ods", ".numbers")


@dataclass
class Layout:
    """A release's files by language code."""

    sentiment: dict[str, Entry] = field(default_factory=dict)
    emotions: dict[str, Entry] = field(default_factory=dict)
    unused: list[Entry] = field(default_factory=list)
    """Files that might hold scores, but are out of place or in another format."""


def find_layout(entries: list[Entry], source: Path) -> Layout:
    """Sort the files of a source. With no sentiment folder, loose tables are sentiment files."""
    layout = Layout()
    entries = [
        entry
        for entry in entries
        if not (_is_in(entry, IMAGE_FOLDER) or _is_in(entry, DISCOVERY_FOLDER))
    ]
    has_folder = any(_is_in(entry, SENTIMENT_FOLDER) for entry in entries)
    workbooks = []
    for entry in entries:
        suffix = entry.path.suffix.lower()
        named = find_language(_language_part(entry).partition(".")[0])
        is_table = suffix in _TABLES or (suffix in (".txt", ".xlsx", "") and named)
        is_emotions = _is_in(entry, EMOTION_FOLDER) or _EMOTION_PREFIX.match(entry.path.name)
        in_place = is_emotions or _is_in(entry, SENTIMENT_FOLDER) or not has_folder
        files = layout.emotions if is_emotions else layout.sentiment
        if is_table and in_place:
            _add(files, entry)
        elif is_table or named or suffix in _WORKBOOKS:
            layout.unused.append(entry)
            if in_place and named and suffix in _WORKBOOKS:
                workbooks.append((entry, named, files))
    for entry, language, files in workbooks:
        if language not in files:
            raise InputError('this format is not read. Save it as .xlsx or "CSV UTF-8"', entry.file)
    if not layout.sentiment and not layout.emotions:
        found = f"found {entries[0].path.name}, but " if entries else "is empty: found "
        raise InputError(
            f"{found}no MVSO files, such as {SENTIMENT_FOLDER}/english.csv. "
            "Give the folder or the zip that holds them",
            source,
        )
    return layout


def _add(files: dict[str, Entry], entry: Entry) -> None:
    name = _language_part(entry)
    language = find_language(name)
    if language is None:
        raise InputError(
            f"the file's name names no language ({name!r}). Name it after one, such as "
            "portuguese or pt-BR, or move it away",
            entry.file,
        )
    # Too many three-letter codes are also words: bak.csv, run.csv, sms.csv.
    if len(name) == 3 and name.lower() != language_name(language).lower():
        raise InputError(
            f"the file's name names no language for certain. If it is {language_name(language)}, "
            f"write that in place of {name!r}; if not, move the file away",
            entry.file,
        )
    if language in files:
        message = f"{language_name(language)} is also in {files[language].file}. Keep one file"
        raise InputError(message, entry.file)
    files[language] = entry


def _language_part(entry: Entry) -> str:
    return _EMOTION_PREFIX.sub("", _EXTENSIONS.sub("", entry.path.name)).strip()


def _is_in(entry: Entry, folder: str) -> bool:
    return re.sub(r"[ -]", "_", entry.path.parent.name.lower()) == folder.lower()

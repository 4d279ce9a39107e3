"""Our parsers, on damaged copies of good input: they read it, or refuse it in our own words."""

import contextlib
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import yfcc_row

from mvso_kg.base.errors import MvsoError
from mvso_kg.query.engines.sparql import bind
from mvso_kg.readers.counts import read_counts
from mvso_kg.readers.edits import read_edits
from mvso_kg.readers.flags import read_flags
from mvso_kg.readers.gold import read_gold
from mvso_kg.readers.judgements import read_judgements
from mvso_kg.readers.keywords import read_keywords
from mvso_kg.readers.lexicons import read_lexicon
from mvso_kg.readers.mvso import read_source
from mvso_kg.readers.pairs import read_pairs
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.streams import Stream, Tally
from mvso_kg.readers.translations import read_translations
from mvso_kg.readers.vso import read_vso


def photos(path):
    return list(read_photos(Stream(path), Tally(str(path))))


def lexicon(path):
    return read_lexicon(str(path))


GOOD = [
    (read_source, "happy_dog,1.25\nsad_dog,-0.5\n"),
    (read_counts, "language,key,images\nen,happy_dog,1200\n"),
    (read_edits, 'action,language,key,value\nnote,en,happy_dog,"a, b"\n'),
    (read_flags, "language,key,flag\nen,happy_dog,none\n"),
    (read_gold, "language,key,english\nde,alter_hund,old dog|old hound\n"),
    (read_translations, "language;key;english\nde;alter_hund;old dog\n"),
    (partial(read_judgements, kind="ratings"), "language,key,worker,answer,gold\nen,a_b,w,4,5\n"),
    (read_pairs, "language\tfirst\tsecond\nen\thappy\tdog\n"),
    (read_keywords, 'language,emotion,keywords\nen,joy,"glad, merry"\n'),
    (read_vso, "happy_dog\nsad_dog\n"),
    (lexicon, "happy\t3\nhapp*\t2\tstem\n"),
    (lexicon, "a\t00000001\t0.75\t0\thappy#1 glad#2\tglad\n"),
    (photos, 'id,owner,tags,file,language\n1,2@N00,"happy dog, park",a.jpg,en\n'),
    (photos, '{"id": 1, "tags": ["happy dog"], "url": "https://example.org/a"}\n{"title": "a"}\n'),
    (
        photos,
        '{"photos": {"photo": [{"id": "1", "ispublic": 1, "tags": {"tag": [{"raw": "a"}]}}]}}',
    ),
    (photos, yfcc_row(1, "2@N00", ["happy dog", "schön"], "a title") * 2),
    (
        lambda path: bind(path.read_text(errors="replace"), {"a": 1}),
        "SELECT * { VALUES ?a { 0 } ?a ?b '?a' }",
    ),
]
PIECES = [
    *'",;\t\n\r {}[]%*#-.0\\\0\ufeff',
    "null",
    "1e999",
    "%FF",
    "\\ud800",
    "\udcff",
    "9" * 30,
    "",
]


@pytest.mark.parametrize(("read", "text"), GOOD, ids=lambda _: "")
@settings(max_examples=settings().max_examples * 3)
@given(
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES)),
        min_size=1,
        max_size=4,
    )
)
def test_damage_is_read_or_refused(tmp_path_factory, read, text, damages):
    for place, length, piece in damages:
        at = int(place * len(text))
        text = text[:at] + piece + text[at + length :]
    path = tmp_path_factory.getbasetemp() / "english.csv"
    path.write_bytes(text.encode(errors="surrogateescape"))
    with contextlib.suppress(MvsoError):
        assert read(path) is not None

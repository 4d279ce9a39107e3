import pytest
from support import write_csv, write_source

import mvso_kg
from mvso_kg.methods.flags import _entries, flag_of, is_blocked


@pytest.mark.parametrize(
    ("words", "language", "flag"),
    [
        ("hot coffee", "en", None),
        ("Hot Woman", "en", "sexual"),
        ("black cat", "en", None),
        ("black man", "en", "sensitive"),
        ("mujer fea", "es", "demeaning"),
        ("sexy frau", "de", "sexual"),
        ("blue tits", "en", None),
        ("happy girl", "en", None),
    ],
)
def test_a_word_is_flagged_alone_or_beside_a_person(words, language, flag):
    assert flag_of(words.split(), language) == flag


def test_every_language_can_block_and_nothing_lifts_that():
    assert len(_entries()) == 12
    for language, entries in _entries().items():
        words = [
            min(
                word for word, kinds in entries.items() if kinds == {kind} and "_" not in word
            ).rstrip("*")
            for kind in ("sexual", "minor")
        ]
        assert flag_of(words, language, given="none") == "blocked"
        assert is_blocked(f"a {words[0]} of some {words[1]}!")
    assert not is_blocked("children playing with a dog")


def test_a_curator_can_flag_and_clear(tmp_path):
    source = write_source(
        tmp_path / "source", {"english": {"hot_woman": 1, "happy_dog": 1, "old_man": 0}}
    )
    mvso_kg.build(source, tmp_path / "graph", encoder="fast")
    graph = mvso_kg.open(tmp_path / "graph")
    assert graph.flags().rows() == [("en", "hot_woman", "sexual")]
    rows = [
        ("language", "key", "flag"),
        ("en", "hot woman", "none"),
        ("en", "old_man", "Sensitive"),
    ]
    graph.add("flags", write_csv(tmp_path / "flags.csv", rows))
    assert graph.flags().rows() == [("en", "old_man", "sensitive")]


def test_the_sample_has_none(sample):
    assert sample.flags().is_empty()

import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.readers.vso import read_vso


def read(tmp_path, content):
    (tmp_path / "vso.txt").write_text(content, encoding="utf-8")
    return read_vso(tmp_path / "vso.txt")


def test_vsos_own_format(tmp_path):
    anps = read(
        tmp_path,
        """A sentence about the list.

        1. calm [sentiment: 1.00] [#images: 1,300]
            calm_bay [sentiment: 1.25] [#imgs: 1,200]
            calm_owl [sentiment: -0.50] [#imgs: 100]""",
    )
    assert anps.columns == ["key", "adjective", "noun", "sentiment", "images"]
    assert anps.rows() == [
        ("calm_bay", "calm", "bay", 1.25, 1200),
        ("calm_owl", "calm", "owl", -0.5, 100),
    ]


def test_a_plain_list_has_no_numbers(tmp_path):
    assert read(tmp_path, 'ANP,\n"calm_bay",\n\n old_elm_tree\ncalm_bay').rows() == [
        ("calm_bay", "calm", "bay", None, None),
        ("old_elm_tree", "old", "elm_tree", None, None),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("calm bay\nold_elm", "line 1: 'calm bay' is not an ANP"),
        ("calm_bay [sentiment: 1] [#imgs: many]\nold_elm", "line 1: .* is not an ANP"),
        ("old_elm\ncalm_bay [sentiment: nan] [#imgs: 1]", "line 2: .* not a finite number"),
        ("a_b [sentiment: 1] [#imgs: 1]\na_b [sentiment: 2] [#imgs: 1]", "line 2: .* on line 1"),
        ("\n", "lists no ANPs"),
    ],
)
def test_a_bad_line_is_named(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_the_real_lists(data):
    anps = read_vso(data / "vso" / "3244ANPs.txt")
    assert len(anps.drop_nulls()) == len(anps) == 3_244
    assert len(read_vso(data / "vso" / "mvso_english_detector_labels.txt")) == 4_342

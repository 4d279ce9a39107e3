import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvso_kg.base.words import label, phrase, words


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("Özel_konser", "Özel konser"),
        ("citta\u0300_morta", "città morta"),
        ("小_嬰兒", "小嬰兒"),
        ("فرش_دست\u200cباف", "فرش دست\u200cباف"),
        ("___", "___"),
    ],
)
def test_label(key, expected):
    assert label(key) == expected


def test_turkish_keeps_its_two_kinds_of_i():
    assert words("IŞIKLI_İzmir", "tr") == ["ışıklı", "izmir"]
    assert words("ICY_Lake", "en") == ["icy", "lake"]


def test_german_nouns_are_encoded_with_their_capital():
    assert phrase("kleines_boot", "de") == "kleines Boot"
    assert phrase("kleine_boot", "nl") == "kleine boot"


@given(st.text(min_size=1))
def test_every_key_has_a_word(key):
    assert words(key, "en")
    assert all(words(key, "en"))

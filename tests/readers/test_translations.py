import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.readers.translations import read_translations


def read(tmp_path, content):
    (tmp_path / "t.csv").write_text(content, encoding="utf-8")
    return read_translations(tmp_path / "t.csv")


def test_an_anp_may_have_several_translations(tmp_path):
    content = """Language;ANP;Translation
        German;süße_katze;cute cat
        de;süße_katze;sweet cat
        DE;süße_katze;cute\xa0cat
    """
    translations = read(tmp_path, content)
    assert translations.columns == ["language", "key", "english", "line"]
    assert translations.rows() == [
        ("de", "süße_katze", "cute cat", 2),
        ("de", "süße_katze", "sweet cat", 3),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Elvish,a_b,c d", "line 2: 'Elvish' names no language"),
        ("de,a_b,", "line 2: .* no english"),
    ],
)
def test_a_bad_row_names_its_line(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"language,key,english\n{row}")

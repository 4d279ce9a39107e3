import subprocess
import sys

import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_code, language_name


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("english", "en"),
        (" Portuguese ", "pt"),
        ("PERSIAN", "fa"),
        ("farsi", "fa"),
        ("bengali", "bn"),
        ("maori", "mi"),
        ("cantonese", "yue"),
        ("traditional_chinese", "zh-Hant"),
        ("DE", "de"),
        ("deu", "de"),
        ("pt-br", "pt-BR"),
        ("zh_Hant", "zh-Hant"),
        ("es-419", "es-419"),
    ],
)
def test_names_and_codes_give_one_code(text, code):
    assert language_code(text) == code
    assert language_code(code) == code
    assert language_code(language_name(code)) == code


@pytest.mark.parametrize(
    "text",
    ["notes", "data", "all", "new", "old", "test", "tmp", "root", "und", "en_copy", "my_data", ""],
)
def test_ordinary_words_are_not_languages(text):
    with pytest.raises(InputError, match="names no language"):
        language_code(text)


def test_a_code_without_a_name_is_shown_as_it_is():
    assert language_name("zh") == "Chinese"
    assert language_name("de-LU") == "German (LU)"
    assert language_name("qqq") == "qqq"


def test_importing_loads_no_language_data():
    code = "import sys, mvso_kg.base.languages; sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

import pytest
import xlsxwriter

from mvso_kg.base.errors import InputError
from mvso_kg.readers.lexicons import read_lexicon
from mvso_kg.readers.mvso import read_source
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.streams import Stream, Tally
from mvso_kg.readers.table import Column, read_table
from mvso_kg.readers.vso import read_vso

COLUMNS = (Column("key"), Column("value"))
HEADER = ("Key", "Value")


def workbook(path, *sheets, hidden=()):
    """Each sheet's rows start at B3."""
    with xlsxwriter.Workbook(path) as book:
        for number, rows in enumerate(sheets):
            sheet = book.add_worksheet()
            for n, row in enumerate(rows, 2):
                sheet.write_row(n, 1, row)
            if number in hidden:
                sheet.hide()
    return path


def test_cells_read_as_they_were_typed_with_their_rows(tmp_path):
    rows = [["My title"], HEADER, ("a_b", 'x\n"y",\tz'), (), (" c_d ", 5), ("e_f", 0.1)]
    path = workbook(tmp_path / "t.XLSX", [], rows, [["choices"]], hidden=[2])
    assert read_table(path, COLUMNS).rows.rows() == [
        ("a_b", 'x\n"y",\tz', 5),
        ("c_d", "5", 7),
        ("e_f", "0.1", 8),
    ]


def test_what_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match="several filled sheets: 'Sheet1', 'Sheet2'"):
        read_table(workbook(tmp_path / "t.xlsx", [HEADER], [HEADER]), COLUMNS)
    with xlsxwriter.Workbook(path := tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write(1, 0, "a_b")
        sheet.write_formula(1, 1, "=NA()", None, "#N/A")
    with pytest.raises(InputError, match=r"t.xlsx, row 2: the value '#N/A'"):
        read_table(path, COLUMNS)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match="damaged"):
        read_table(path, COLUMNS)


def test_scores_word_lists_and_photos_may_be_workbooks(tmp_path):
    scores = workbook(tmp_path / "english.xlsx", [("happy_dog", 0.5), ("sad_dog", -1)])
    assert read_source(scores).anps.rows() == [("en", "happy_dog", 0.5), ("en", "sad_dog", -1)]
    assert read_lexicon(str(scores)).words["score"].to_list() == [0.5, -1]
    assert read_vso(workbook(tmp_path / "vso.xlsx", [["happy_dog"]]))["key"].item() == "happy_dog"
    path = workbook(tmp_path / "a.xlsx", [("id", "owner", "tags"), (531235000001, "1@N0", "a, b")])
    (photos,) = read_photos(Stream(path), Tally(""))
    assert photos["id", "tags", "line"].rows() == [("flickr-531235000001", ["a", "b"], 4)]

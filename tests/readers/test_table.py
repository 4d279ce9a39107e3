import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvso_kg.base.errors import InputError
from mvso_kg.readers import text
from mvso_kg.readers.cells import KEY, numbers
from mvso_kg.readers.table import Column, read_table

SCORES = (KEY, Column("score"))
EDITS = (Column("action"), KEY, Column("value", ("text",), required=False))


def table(content, columns=SCORES, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_table(text.decode(data, "t.csv"), columns, **options)


def scores(content):
    read = table(content, header_optional=True)
    return list(zip(read.rows["key"], numbers(read, "score"), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "calm_bay,0.5\nsad_owl,-1.25",
        "calm_bay,0.5\r\nsad_owl,-1.25\r\n",
        "calm_bay,0.5\rsad_owl,-1.25\r",
        "\ufeffcalm_bay,0.5\n\ufeffsad_owl,-1.25\n",
        "calm_bay;0,5\nsad_owl;-1,25\n",
        "calm_bay\t0,5\nsad_owl\t-1,25\n",
        "calm_bay | 0.5\nsad_owl | -1.25\n",
        "calm_bay,\t0.5\nsad_owl,\t-1.25\n",
        "key\t,score\ncalm_bay\t,0.5\nsad_owl\t,-1.25\n",
        ";calm_bay;0,5\n;sad_owl;-1,25\n",
        "calm_bay, 0.5\nsad_owl, -1.25\n",
        'calm_bay,"0,5"\nsad_owl,"-1,25"\n',
        ' "calm_bay" , 0.5 \n\xa0sad_owl\t, "-1.25" \n',
        "\n,,\ncalm_bay,0.5,,\n\n , \nsad_owl,-1.25,,\n,,,\n",
        "calm_bay,+5E-1\nsad_owl,−1.25\n",
        "sep=;\ncalm_bay;0,5\nsad_owl;-1,25\n",
        "My scores,\n\ncalm_bay,0.5\nsad_owl,-1.25\n",
        "# made today, by me\ncalm_bay,0.5\nsad_owl,-1.25\n",
        "ANP score\ncalm_bay,0.5\nsad_owl,-1.25\n",
        "Scores, second try\n ANP ;SCORE\ncalm_bay;0,5\nsad_owl;-1,25\n",
        ",Score,remark,Key\n0,0.5,fine,calm_bay\n1,-1.25,,sad_owl\n",
        "anp,score\ncalm_bay,0.5\nanp,score\nsad_owl,-1.25\n",
        "calm_bay,0.5\nanp,score\nsad_owl,-1.25\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert scores(content) == [("calm_bay", 0.5), ("sad_owl", -1.25)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("calm_bay,high\nsad_owl,1", "line 1: the score 'high' is not a finite number"),
        ("calm bay,n/a\nsad owl,1", "line 1: the score 'n/a' is not a finite number"),
        ("calm_bay\nsad_owl,1", "line 1: the row 'calm_bay' has no score"),
        ("calm bay,\nsad owl,1", "line 1: the row 'calm bay' has no score"),
        ("calm_bay;1\nsad_owl,1\nold_elm,2", "line 1: .* has no score"),
        ("calm_bay 0.5\nsad_owl -1.25", "line 1: .* has no score. Separate its cells"),
        ("Exported,2024\nkey,score\ncalm_bay,0.5", "line 1: this lies above the header"),
        ("calm_bay,1\n,2", "line 2: the row '2' has no key"),
        ("calm_bay,1\n\nsad_owl,NaN", "line 3: the score 'NaN' is not a finite"),
        ("calm_bay,1e999", "line 1: the score '1e999' is not a finite"),
        ("calm_bay;0,5\nsad_owl;x,5\nold_elm;y,5", "line 2: the score 'x,5' is not a finite"),
        ("calm_bay,1\nsad_owl,0,5", "line 2: the row has 3 cells"),
        ('calm_bay,0.5\nsad_owl,"1,250"', "line 2: .* a thousands mark"),
        ("calm_bay;0,5\nsad_owl;1.250", "line 2: .* a thousands mark"),
        ('calm_bay,1\n"sad_owl,2\nold_elm,3', "line 2: a cell opens with a quotation mark"),
        ('"calm"_bay,1\nsad_owl,2', "line 1: a cell opens with a quotation mark"),
        ("key,score,Score\ncalm_bay,1,2", "line 1: the columns 'score' and 'Score' both"),
        ("calm_bay,1\ncafé_vide,2".encode("cp1252"), "line 2: this is not UTF-8 text. Save"),
        ("calm_bay,1".encode("utf-16"), "line 1: this is not UTF-8"),
        ("calm_bay,1".encode("utf-16-le"), "line 1: this is not UTF-8"),
        (" \n\n", "t.csv: the file is empty"),
        ("key,score\n,\n", "t.csv: the table has no rows"),
        (",,\n,,\n", "t.csv: the table has no rows"),
    ],
)
def test_bad_input_names_its_line_and_cause(content, message):
    with pytest.raises(InputError, match=message):
        scores(content)


def test_free_text_keeps_its_commas_quotes_and_line_breaks():
    read = table('Action,ANP,Text\r\nnote,calm_bay,"a, ""b"" ,\r\nc"\r\nhide,sad_owl\r\n', EDITS)
    assert read.rows.rows() == [
        ("note", "calm_bay", 'a, "b" ,\nc', 2),
        ("hide", "sad_owl", None, 4),
    ]


def test_an_absent_optional_column_is_null():
    assert table("key,action\nsad_owl,hide", EDITS).rows.rows() == [("hide", "sad_owl", None, 2)]


def test_a_row_above_the_header_is_not_a_title():
    assert table("hide,old_elm\naction,key\nhide,sad_owl", EDITS).rows["line"].to_list() == [1, 3]


def test_what_is_left_out_is_noted():
    assert table("Spring edits\naction,key,who\nhide,sad_owl,me", EDITS).notes == (
        "t.csv, line 1: skipped as a title: 'Spring edits'",
        "t.csv: columns not used: 'who'",
    )


def test_a_missing_column_or_header_is_named():
    with pytest.raises(InputError, match="line 2: the header lacks the column action"):
        table("Edits\nkey;value\nsad_owl;1", EDITS)
    with pytest.raises(InputError, match=r"no header was found.* action, key"):
        table("hide,sad_owl", EDITS)


def test_input_past_a_limit_is_refused():
    with pytest.raises(InputError, match="more than 2,000,000 lines"):
        table("\n" * (text.MAX_LINES + 1))
    with pytest.raises(InputError, match="line 2: the line has more than 100,000 characters"):
        table("key,score\n" + "," * (text.MAX_LINE_LENGTH + 1))


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1),
    st.sampled_from(["{!r}", "{:.3f}", "{:.25e}"]),
    st.sampled_from(".,"),
)
def test_numbers_equal_pythons_float_of_the_text(values, form, mark):
    written = [form.format(value) for value in values]
    content = "".join(f"a_b;{number.replace('.', mark)}\n" for number in written)
    assert [score for _, score in scores(content)] == [float(number) for number in written]


cells = st.text("ab_ ,;|\t\"'\n<é字", min_size=1).map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(cells, cells, cells), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_csv_writer_wrote_is_read_back(rows, separator, quoting):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows(
        [("action", "key", "value"), *rows]
    )
    assert table(out.getvalue(), EDITS).rows.drop("line").rows() == rows


@given(st.text('a_ ,;\t"\n\r.1-#'))
def test_any_text_is_read_or_refused_in_words(content):
    try:
        assert scores(content)
    except InputError as error:
        assert str(error).startswith("t.csv")

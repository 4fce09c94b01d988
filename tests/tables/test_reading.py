"""Files as people save them."""

import numpy as np
import polars as pl
import pytest

from plainlogic.errors import InputError
from plainlogic.tables import reading
from plainlogic.tables.columns import MISSING, UNSEEN, Column
from plainlogic.tables.reading import Conventions, read_table
from plainlogic.tables.survey import survey
from plainlogic.tables.table import as_table
from plainlogic.tables.targets import split_target

CLEAN = "job,pay,start\nclerk,1234.5,2024-01-31\nnurse,,2023-12-01\nclerk,-7,2024-02-03\n"


def read(tmp_path, text, conventions=None, encoding="utf-8"):
    path = tmp_path / "table.csv"
    path.write_bytes(text.encode(encoding))
    return read_table(path, conventions)


def cells(table):
    columns = [survey(table, table.find(name)) for name in ("job", "pay", "start")]
    return [[found.column.write(value) for value in found.values] for found in columns]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\nnurse", "\n\n  \n,,\nnurse") + ",,\n\n",
        "Staff list\n\n" + CLEAN,
        "Staff list,,\nExported,today,\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("job,pay", " JOB,Pay "),
        CLEAN.replace("\nclerk,-", "\nclerk.,-"),
        CLEAN.replace(",,", ",N/A,"),
        CLEAN.replace("1234.5", ' "$1,234.50"').replace("-7", "(7)"),
        CLEAN.replace(",", ";").replace("1234.5", "1.234,5"),
        CLEAN.replace(",", ";").replace("1234.5", "1\xa0234,5 €"),
        CLEAN.replace("2024-01-31", "31/01/2024").replace("2023-12-01", "01/12/2023"),
        CLEAN.replace("2024-01-31", "1/31/24").replace("2024-02-03", "2/3/24"),
        CLEAN.replace("2024-01-31", "31 Jan 2024").replace("2024-02-03", '"February 3, 2024"'),
        CLEAN.replace("2024-02-03", "03.02.2024").replace("2023-12-01", "2023/12/01"),
    ],
)
def test_other_spellings_read_as_the_clean_file(tmp_path, text):
    assert cells(read(tmp_path, text)) == [
        ["clerk", "nurse", "clerk"],
        ["1234.5", "", "-7"],
        ["2024-01-31", "2023-12-01", "2024-02-03"],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (CLEAN + "clerk,1\n", "line 5 has 2 cells"),
        (CLEAN + "clerk,1,234,2024-01-01\n", "line 5 has 4 cells"),
        (CLEAN + "clerk,1\nclerk,1,2024-01-01,x\n", "line 5 has 2 cells"),
        (CLEAN.replace("2023", '"2023'), "quote is opened after line 2"),
        (CLEAN + "Total,1227.5,\n", "row of totals"),
        (CLEAN.replace("start", "pay"), "more than one column is named 'pay'"),
        (CLEAN.replace("2023-12-01", "01/12/2023"), "data row 2: '01/12/2023'.*--date-order"),
        (CLEAN.replace(",", ";").replace("1234.5", "1.234"), "data row 1: '1.234'.*--decimal"),
        (CLEAN + "".join(f"a,{n},\n" for n in range(20)) + "a,about 3,\n", "row 24: 'about 3'"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        cells(read(tmp_path, text))


def test_conventions_settle_what_the_file_cannot(tmp_path):
    text = "job;pay;start\ncafé;1.234;01/02/2024\nbar;5;\n"
    with pytest.raises(InputError, match="--encoding"):
        read(tmp_path, text, encoding="cp1252")
    table = read(tmp_path, text, Conventions("cp1252", ",", "day"), "cp1252")
    assert cells(table) == [["café", "bar"], ["1234", "5"], ["2024-02-01", ""]]


def test_parts_join_up_even_across_quoted_line_breaks(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_PART_CHARACTERS", 40)
    table = read(tmp_path, "n,note\n" + "".join(f'{n},"a\nb, {n}"\n' for n in range(50)))
    assert table.frame.rows() == [(str(n), f"a\nb, {n}") for n in range(50)]


def test_parquet(tmp_path):
    pl.read_csv(CLEAN.encode(), try_parse_dates=True).write_parquet(tmp_path / "t.parquet")
    assert cells(read_table(tmp_path / "t.parquet")) == cells(read(tmp_path, CLEAN))


def test_codes_and_the_word_na_are_categories(tmp_path):
    table = read(tmp_path, "zip,region\n01234,NA\n99999,EU\n01234,?\n")
    zips, regions = survey(table, 0), survey(table, 1)
    assert zips.column.categories == ("01234", "99999")
    assert [regions.column.write(code) for code in regions.values] == ["NA", "EU", ""]
    assert zips.column.read(as_table([[1234], [5], [None]]), 0).tolist() == [0, UNSEEN, MISSING]


def test_a_column_is_read_by_its_trained_type():
    doors = Column("doors", "category", ("5more", "2"))
    assert doors.read(as_table(np.array([[2.0], [np.nan]])), 0).tolist() == [1, MISSING]
    with pytest.raises(InputError, match="'x0', data row 2: 'tall' is not a number"):
        Column("height", "number").read(as_table([["1.8"], ["tall"]]), 0)


@pytest.mark.parametrize(
    ("values", "task", "expected"),
    [
        (["+", "-", "+", ""], "classify", ["+", "-", "+"]),
        (["1", "0", "1.0", "1", "NA"], "classify", ["1", "0", "1", "1"]),
        ([">50K", "<=50K", ">50K.", ">50K"], "classify", [">50K", "<=50K", ">50K", ">50K"]),
        (["1.5", "2", "3"], "regress", [1.5, 2, 3]),
    ],
)
def test_targets(tmp_path, values, task, expected):
    labelled = split_target(read(tmp_path, "x,y\n" + "".join(f"1,{v}\n" for v in values)), "Y")
    assert (labelled.task, labelled.y.tolist(), labelled.table.names) == (task, expected, ["x"])

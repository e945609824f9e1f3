"""Tables as people save them."""

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from mlcheck.compare.reading import sheet, table, workbook

CLEAN = "Größe,y\n0.5,1700\n1.25,-3\n17.4,162\n2,0.1\n3,7\n"
OPTIONS = ["--target", "y", "--task", "regression", "--in-order", "--json"]
UNTIDY = {
    "semicolons": "Größe;y\n0,5;1700\n1,25;-3\n17,4;1,62E+2\n2;,1\n3;7\n",
    "tabs": CLEAN.replace(",", "\t"),
    "quoted commas": 'Größe,y\n"0,5",1700\n"1,25",-3\n"17,4",162\n2,"0,1"\n3,7\n',
    "line ends": CLEAN.replace("\n", "\r\n"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "title and units": "Our results, Year 10\n\nGröße,y\ncm,(s)\n" + CLEAN.partition("\n")[2],
    "separator hint": "sep=,\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,\n" for line in CLEAN.splitlines()),
    "spaces and case": CLEAN.upper().replace(",", " ,  "),
    "thousands": CLEAN.replace("1700", '"1,700.0"'),
    "spaced thousands": CLEAN.replace("1700", "1\u202f700").replace("-", "\u2212"),
    "a total": CLEAN + "Total,1866.1\n",
    "two summaries": CLEAN + "Class average,373.22\nTOTAL:,1866.1\n",
    "a margin and extremes": "".join(f",{line}\n" for line in [*CLEAN.split(), "Min,-3", "Max,1700"]),
    "an unlabelled total": CLEAN + ",1866.1\n",
    "a line break in the header": CLEAN.replace("Größe", '"Größe\nin cm"'),
    "joined tables": CLEAN.replace("17.4", "Größe,y\n17.4"),
}


def scores(ran):
    assert ran.status == 0, ran.err
    return ran.json["rows"], [
        (c["validation_loss"], c["test_loss"], c["parameters"]) for c in ran.json["candidates"]
    ]


@pytest.fixture
def clean(run, write):
    return scores(run("compare", write("clean.csv", CLEAN), *OPTIONS))


@pytest.mark.parametrize("way", UNTIDY)
def test_an_untidy_table_gives_the_same_result(run, write, clean, way):
    assert scores(run("compare", write("t.csv", UNTIDY[way]), *OPTIONS)) == clean


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(run, write, clean, encoding):
    assert scores(run("compare", write("t.csv", CLEAN, encoding), "--feature", "größe", *OPTIONS)) == clean


@pytest.mark.parametrize("name", ["ΔT", "CO₂", "猫", "✓"])
def test_a_little_utf_8_is_not_mistaken_for_another_encoding(run, write, name):
    write("t.csv", f"{name},y\n1,2\n2,3\n3,5\n4,6\n")
    assert run("compare", "t.csv", *OPTIONS).json["features"] == [name]


def test_a_pupil_called_max_is_no_summary(run, write):
    write("t.csv", "name,x,y\nAda,1,2\nBen,2,3\nMax,3,5\nTotal,6,10\n")
    assert run("compare", "t.csv", "--feature", "x", *OPTIONS).json["rows"]["read"] == 3


def test_a_total_above_a_footnote_is_not_fitted(run, write, clean):
    rows, losses = scores(run("compare", write("t.csv", CLEAN + "Total,1866.1\nSource: 10B,\n"), *OPTIONS))
    assert (rows["dropped"], losses) == (1, clean[1])


@pytest.mark.parametrize(
    ("cells", "note"), [("A B 1 A B", "'1' is a category too"), ("4:30 4:45 5:00 5:10", "dates and times")]
)
def test_categories_that_might_be_amounts_get_a_note(run, write, cells, note):
    write("t.csv", "x,y\n" + "".join(f"{cell},{y}\n" for y, cell in enumerate(cells.split())))
    assert note in run("compare", "t.csv", *OPTIONS).json["notes"][0]


def test_a_workbook_is_read_as_it_is_shown(run, clean):
    book = openpyxl.Workbook()
    for row in [
        ["Results"],
        [],
        ["Größe", "y"],
        [0.5, 1700],
        [1.25, -3],
        [17.400000000000002, "162"],
        [2, 0.1],
        [3, 7],
    ]:
        book.active.append(row)
    book.create_sheet().append(["other", "things"])
    book.create_sheet(index=0).sheet_state = "hidden"
    book.active = 1
    book.save("t.xlsx")
    assert scores(run("compare", "t.xlsx", *OPTIONS)) == clean


def test_missing_values_are_dropped_and_none_is_a_category(run, write):
    write(
        "t.csv",
        "x,kind,y\n1,None,a\n2,None,a\n3,-,b\nNA,Some,b\n***,Some,b\n4,,a\n5,Some,N/A\n6,Some\n7,some,b\n",
    )
    result = run("compare", "t.csv", "--target", "y", "--feature", "x", "--feature", "kind", "--json").json
    assert (result["rows"]["read"], result["rows"]["dropped"]) == (9, 5)


def test_case_is_ignored_in_words_but_not_in_codes(run, write):
    write("t.csv", "gene,y\n" + "AA,Yes\nAa,yes. \naa,NO\n" * 4)
    ran = run("compare", "t.csv", "--target", "y")
    assert ("y (2 categories)" in ran.out, "gene (3 categories)" in ran.out) == (True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.5", "33g"), "row 2, column 'Größe': '33g' is not a number"),
        ("x,y\n3 kg,1\n4 kg,2\n5 kg,3\n", "row 2, column 'x': '3 kg' is not a number"),
        (CLEAN.replace("162", '"1,234"'), "row 4, column 'y': '1,234' could be 1.234 or 1234"),
        ("x;y\n1;950\n2;1.234\n3;5\n", "row 3, column 'y': '1.234' could be 1.234 or 1234"),
        (CLEAN.replace("162", "16%"), "row 4, column 'y': '16%' is not in the same unit"),
        (CLEAN.replace("162", "1e999999999"), "row 4, column 'y': '1e999999999' is past the limits"),
        (CLEAN.replace("17.4", "17,4"), "row 4 has more cells than the header"),
        (CLEAN.replace("17.4", '"17.4'), 'row 4 has a " that is never closed'),
        ("y,x,x\n1,2,3\n", "name each feature with --feature"),
        ("x,y\n1,1\n2,2\n3,3\n" + "absent,4\n" * 9, "row 5, column 'x': 'absent' is not a number"),
        ("y,y\n1,2\n", "2 columns are called 'y'"),
        ("y\n1\n2\n", "only one column"),
        ("x,y\n", "no rows below its header"),
        ("", "the table is empty"),
        ("x,y\n1,2\n2,3\n", "at least 3 complete rows"),
        ("x,y\n1,a\n2,b\n3,c\n", "row 2, column 'y': 'a' is a category"),
    ],
)
def test_what_cannot_be_read_safely_is_named(run, write, text, message):
    ran = run("compare", write("t.csv", text), *OPTIONS)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(("mark", "mean"), [("point", "1234"), ("comma", "617/500")])
def test_the_user_can_settle_the_decimal_mark(run, write, mark, mean):
    ran = run("compare", write("t.csv", "x;y\n1;1,234\n2;5\n3;6\n"), *OPTIONS, "--decimal", mark)
    assert ran.json["candidates"][0]["parameters"] == {"value": mean}


def test_limits_on_size(run, write, monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 4)
    assert "more than 4 rows" in run("compare", write("t.csv", CLEAN), *OPTIONS).err
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["C3"] = "y"
    book.save("t.xlsx")
    monkeypatch.setattr(workbook, "MOST_CELLS", 8)
    assert "spans 3 rows and 3 columns" in run("compare", "t.xlsx", *OPTIONS).err
    monkeypatch.setattr(sheet, "MOST_BYTES", 10)
    assert "which is the limit" in run("compare", "t.csv", *OPTIONS).err


def test_files_that_are_not_tables(run, write):
    assert "cannot be read as a workbook" in run("compare", write("t.xlsx", CLEAN), *OPTIONS).err
    assert "is not a text table" in run("compare", write("t.csv", "\x00\x01\x02\x00\x00"), *OPTIONS).err
    assert "there is no file" in run("compare", "nowhere.csv", *OPTIONS).err


def one_column(write, cells):
    return write("t.csv", "x\ty\n" + "".join(f"{cell}\t{y}\n" for y, cell in enumerate(cells.split("|"))))


@pytest.mark.parametrize(
    "cells",
    [
        "2h 54m|5h 24m|4h 0m|45m",
        "2 hours 30 minutes|1 hour 15 minutes|3 hours 10 minutes",
        "7/10|9/10|7/10|10/10",
        "7 of 10|3 of 10|12 of 20",
        "3.0 km|2100 m|800m|1 km",
        "5'11\"|6'0\"|5'4\"",
        "1½|2¼|¾",
        "¥300|¥1200|¥90",
        "USD 5.50|EUR 3.20|USD 4.00",
    ],
)
def test_amounts_that_are_not_bare_numbers_are_refused(run, write, cells):
    ran = run("compare", one_column(write, cells), *OPTIONS)
    assert ran.status == 2
    assert f"row 2, column 'x': {cells.partition('|')[0]!r} is not a number" in ran.err
    assert "bare numbers in one unit" in ran.err and "--category 'x'" in ran.err
    assert run("compare", "t.csv", *OPTIONS, "--category", "x").json["notes"] == []


@pytest.mark.parametrize(
    "cells",
    ["10A|10B|9A", "0-10|10-30|30-60|>60", "1st|2nd|3rd", "Rs 40|Rs 55|Rs 7", "3 May 2024|4 May 2024|5/6/24"],
)
def test_names_with_numbers_in_them_are_categories_with_a_note(run, write, cells):
    (note,) = run("compare", one_column(write, cells), *OPTIONS).json["notes"]
    assert "are categories" in note


def five_rows():
    book = openpyxl.Workbook()
    for row in [["x", "y"], [1, 3], [2, 4], [3, 8], [4, 9], [5, 12]]:
        book.active.append(row)
    return book


def test_a_chart_before_the_worksheet_is_passed_over(run):
    book, chart = five_rows(), BarChart()
    chart.add_data(Reference(book.active, 2, 2, 2, 6))
    book.create_chartsheet(index=0).add_chart(chart)
    book.save("t.xlsx")
    assert run("compare", "t.xlsx", *OPTIONS).json["rows"]["read"] == 5


@pytest.mark.parametrize("cell", ["XFD1048576", "ALL100000", "Z500000"])
def test_a_far_off_cell_is_named_before_the_sheet_is_loaded(run, cell):
    book = five_rows()
    book.active[cell] = "x"
    book.save("t.xlsx")
    ran = run("compare", "t.xlsx", *OPTIONS)
    assert ran.status == 2
    assert f"stray cell, such as {cell}" in ran.err


def test_far_off_formatting_and_other_sheets_do_no_harm(run):
    book = five_rows()
    book.active["ALL100000"].font = Font(bold=True)
    book.create_sheet()["ALL100000"] = book.worksheets[1]["A1"] = "x"
    book.save("t.xlsx")
    assert run("compare", "t.xlsx", *OPTIONS).json["rows"]["read"] == 5

"""Tables as people save them."""

import openpyxl
import pytest

from mlcheck.compare import sheet, table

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
    workbook = openpyxl.Workbook()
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
        workbook.active.append(row)
    workbook.create_sheet().append(["other", "things"])
    workbook.create_sheet(index=0).sheet_state = "hidden"
    workbook.active = 1
    workbook.save("t.xlsx")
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
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["C3"] = "y"
    workbook.save("t.xlsx")
    monkeypatch.setattr(sheet, "MOST_CELLS", 8)
    assert "spans 3 rows and 3 columns" in run("compare", "t.xlsx", *OPTIONS).err
    monkeypatch.setattr(sheet, "MOST_BYTES", 10)
    assert "which is the limit" in run("compare", "t.csv", *OPTIONS).err


def test_files_that_are_not_tables(run, write):
    assert "cannot be read as a workbook" in run("compare", write("t.xlsx", CLEAN), *OPTIONS).err
    assert "is not a text table" in run("compare", write("t.csv", "\x00\x01\x02\x00\x00"), *OPTIONS).err
    assert "there is no file" in run("compare", "nowhere.csv", *OPTIONS).err

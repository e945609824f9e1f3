"""A summary row is never fitted in silence, and a real row is never dropped."""

import re
from random import Random
from statistics import mean, median, stdev

import pytest

NAMES = ["Ada", "Ben", "Cara", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lena"]
HOURS = [3.1, 7.4, 1.2, 5.9, 8.8, 2.5, 6.3, 4.4, 9.1, 0.7, 5.2, 3.8]
SCORES = [41, 72, 28, 66, 79, 37, 58, 52, 88, 23, 61, 45]
PUPILS = list(zip(NAMES, HOURS, SCORES))
GROUPS = [PUPILS[:4], PUPILS[4:8], PUPILS[8:]]
OPTIONS = ["--target", "score", "--feature", "hours", "--task", "regression", "--json"]


def summary(label, statistic, rows=PUPILS, digits=2):
    return (label, *(round(statistic([row[column] for row in rows]), digits) for column in (1, 2)))


TOTAL, MEAN = summary("Gesamt", sum), summary("Moyenne", mean)
SUBTOTALLED = [row for group in GROUPS for row in [*group, summary("Somme", sum, group)]]


@pytest.fixture
def compare(run, write):
    def compare(rows, *options, header=("name", "hours", "score")):
        write("t.csv", "".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))
        return run("compare", "t.csv", *OPTIONS, *options)

    return compare


def result(ran):
    assert ran.status == 0, ran.err
    return ran.json["rows"], ran.json["candidates"]


def left_out(ran):
    return [int(re.match(r"Row (\d+)", note)[1]) for note in ran.json["notes"] if "left out as a" in note]


SUMMARIES = {
    "a total": [*PUPILS, TOTAL],
    "a total on top": [TOTAL, *PUPILS],
    "a mean": [*PUPILS, MEAN],
    "a mean on top": [MEAN, *PUPILS],
    "no label": [*PUPILS, ("", *TOTAL[1:])],
    "another script": [*PUPILS, ("合計", *TOTAL[1:])],
    "a sum beside a mean": [*PUPILS, ("Klasse", TOTAL[1], MEAN[2])],
    "a total that is half stale": [*PUPILS, ("Total", 50.1, TOTAL[2])],
    "one number only": [*PUPILS, ("Gesamt", "", TOTAL[2])],
    "many footers": [
        *PUPILS,
        TOTAL,
        MEAN,
        *(summary("Autre", statistic) for statistic in (stdev, median, min, max, len)),
    ],
    "subtotals": SUBTOTALLED,
    "subtotals and a total": [*SUBTOTALLED, TOTAL],
    "subtotals above": [row for group in GROUPS for row in [summary("Somme", sum, group), *group]],
    "means of groups": [row for group in GROUPS for row in [*group, summary("Class mean", mean, group, 3)]],
}


@pytest.mark.parametrize("kind", SUMMARIES)
def test_a_summary_is_left_out_with_a_note(compare, kind):
    rows = SUMMARIES[kind]
    ran = compare(rows)
    assert result(ran) == result(compare(PUPILS))
    assert left_out(ran) == [number for number, row in enumerate(rows, 2) if row not in PUPILS]


def test_the_label_may_be_in_any_column(compare):
    rows = [(number, *row[1:], row[0]) for number, row in enumerate(PUPILS, 1)]
    ran = compare([*rows, (13, *TOTAL[1:], "Gesamt")], header=("id", "hours", "score", "name"))
    assert result(ran) == result(compare(PUPILS))
    assert "Row 14 ('Gesamt') holds the sum of rows 2 to 13" in ran.json["notes"][0]


def test_a_total_with_decimal_commas_and_thousands(run, write):
    rows = "".join(f"{name};{hours};{score * 10}\n".replace(".", ",") for name, hours, score in PUPILS)
    ran = run("compare", write("t.csv", f"name;hours;score\n{rows}Summe;58,4;6.500\n"), *OPTIONS)
    assert left_out(ran) == [14]


DOUBTS = {
    "marks on offer": ([("Out of", 12, 96), *PUPILS], "2"),
    "marks on offer, in one word": ([("Barème", 10, 100), *PUPILS], "2"),
    "marks on offer, last": ([*PUPILS, ("Barème", 10, 100)], "14"),
    "a rounded mean": ([*PUPILS, ("Moyenne", 4.9, 54)], "14"),
    "the highest": ([*PUPILS, summary("Max", max)], "14"),
    "the spread": ([*PUPILS, summary("Écart", stdev)], "14"),
    "a stale total": ([*PUPILS, summary("Gesamt", sum, PUPILS[1:])], "14"),
    "a wrong average": ([*PUPILS, ("Average", 3.3, 70)], "14"),
    "mixed groups": ([*PUPILS, ("Girls", 6.03, 55.17), ("Boys", 3.71, 53.33)], "14,15"),
    "beyond a total": ([*PUPILS, TOTAL, ("Quartile", 2.9, 39)], "15"),
}


@pytest.mark.parametrize("kind", DOUBTS)
def test_where_there_is_doubt_the_user_settles_it(compare, kind):
    rows, doubted = DOUBTS[kind]
    ran = compare(rows)
    assert (ran.status, ran.out) == (2, "")
    assert f"row {doubted.partition(',')[0]} (" in ran.err
    assert "--skip-rows" in ran.err and f"--keep-rows {doubted} " in ran.err
    assert result(compare(rows, "--skip-rows", doubted)) == result(compare(PUPILS))
    assert compare(rows, "--keep-rows", doubted).json["rows"]["read"] == len(rows) - (TOTAL in rows)


def test_the_user_can_keep_a_row_that_would_be_left_out(compare):
    assert compare([*PUPILS, TOTAL], "--keep-rows", 14).json["rows"]["read"] == 13


@pytest.mark.parametrize("last", [("Max", 4.1, 50), ("Max", 9.6, 93), ("Min", 0.2, 11), ("Sum", 9.4, 100)])
@pytest.mark.parametrize("names", [NAMES, [f"P{number}" for number in range(12)]], ids=["names", "codes"])
def test_a_real_last_row_stays(compare, names, last):
    ran = compare([*zip(names, HOURS, SCORES), last])
    assert (result(ran)[0]["read"], ran.json["notes"]) == (13, [])


@pytest.mark.parametrize(
    "rows",
    [
        [(x, 37 * x) for x in range(500)],
        [(x, 37 * x) for x in range(500, 0, -1)],
        [(x, 2**x) for x in range(20)],
        [(x, x) for x in (1, 1, 2, 3, 5, 8, 13, 21, 34)],
        [(x // 3, 7 * (x // 3)) for x in range(300)],
        [(x, 2 * x + 1) for x in (0, 8, 1, 7, 2, 6, 3, 5, 4)],
        [(0, 0)] * 20,
    ],
    ids=["rising", "falling", "doubling", "Fibonacci", "repeats", "ends on its mean", "zeros"],
)
def test_regular_data_is_no_summary(compare, rows):
    ran = compare(rows, header=("hours", "score"))
    assert (result(ran)[0]["read"], ran.json["notes"]) == (len(rows), [])


def test_no_row_of_a_random_class_is_dropped_and_few_are_doubted(compare):
    random, doubted = Random(0), 0
    for _ in range(60):
        hours = [round(random.uniform(0, 10), 1) for _ in NAMES]
        ran = compare([(name, x, round(20 + 7 * x + random.gauss(0, 6))) for name, x in zip(NAMES, hours)])
        doubted += ran.status == 2
        assert ran.status == 2 or ran.json["rows"]["read"] == len(NAMES)
    assert doubted <= 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--skip-rows", "1"], "'1' names no row of data"),
        (["--keep-rows", "last"], "'last' names no row of data"),
        (["--skip-rows", "2-4", "--keep-rows", "4,5"], "row 4 is in both"),
        (["--skip-rows", "2-999999999"], "no row has the target"),
    ],
)
def test_rows_that_cannot_be_settled(compare, options, message):
    ran = compare(PUPILS, *options)
    assert ran.status == 2
    assert message in ran.err

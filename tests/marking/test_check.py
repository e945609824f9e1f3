"""Verdicts and marks."""

import pytest

from mlcheck.marking.sandbox import supervisor
from tests.marking.pupils import IN_THE_LESSONS_SHAPE, LARGEST_CUT, MEAN, STUMP, broken, by_pupil, states

NEVER_REFUSES = MEAN.replace('raise ValueError("no rows")', "pass")
IN_FLOATS = MEAN.replace("lambda x: mean", "lambda x: float(mean)")


def test_mathematics_earns_half_and_the_other_kinds_share_the_rest(run, write):
    pupils = {"constant": MEAN.replace("x: mean", "x: 0"), "floats": IN_FLOATS, "lax": NEVER_REFUSES}
    pupils["both"] = NEVER_REFUSES.replace("x: mean", "x: float(mean)")
    for name, source in pupils.items():
        write(f"{name}.py", source)

    def scores(*options):
        return [
            file["score"]
            for file in run("check", ".", "--json", "--only", "fit_mean", *options).json["files"]
        ]

    assert scores() == [66.67, 0, 83.33, 83.33]
    assert scores("--skip", "Refusal") == [75, 0, 75, 100]
    assert scores("--skip", "refusal, tie_rule", "--allow-floats") == [100, 0, 100, 100]


def test_a_check_that_refuses_nothing_earns_nothing(run, write):
    write("lab.py", "def check_task(rows, task):\n    return rows")
    ran = run("check", "lab.py", "--json", "--only", "check_task", "--skip", "refusal")
    assert ran.json["files"][0]["score"] == 0


@pytest.mark.parametrize(
    "answer", ["float(mean)", "Fraction(float(mean))", "float(mean) if len(train) == 33 else mean"]
)
def test_a_float_breaks_only_exactness_even_in_disguise_or_on_rare_input(run, write, answer):
    write("lab.py", MEAN.replace("x: mean", f"x: {answer}"))
    assert [law["kind"] for law in broken(run("check", "lab.py", "--json").json["files"][0])] == ["exactness"]


def test_unwritten_and_borrowed_functions(run, write):
    source = """
        import mlcheck
        from mlcheck import fit_line
        from mlcheck.core import scores
        def fit_stump(train):
            raise NotImplementedError
        def fit_nearest(train):
            if not train:
                raise ValueError
            raise NotImplementedError
        def fit_majority(train):
            return lambda x: mlcheck.fit_majority(train)(x)
        def accuracy(model, rows):
            return scores.accuracy(model, rows)
        def error_rate(model, rows):
            return 1 - mlcheck.accuracy(model, rows)
    """
    ran = run("check", write("lab.py", source), "--json")
    (file,) = ran.json["files"]
    assert (ran.status, states(file)) == (0, {"error_rate": True})
    assert [note.split()[:2] for note in file["notes"]] == [
        ["accuracy", "calls"],
        ["error_rate", "borrows"],
        ["fit_line", "is"],
        ["fit_majority", "calls"],
        ["fit_nearest", "still"],
    ]
    assert run("check", "lab.py", "--only", "fit_stump").status == 1
    ran = run("check", write("empty/empty.py", "from mlcheck import *"))
    assert (ran.status, "nothing to check" in ran.out) == (1, True)


def test_a_program_in_the_lessons_shape(run, write):
    write("right.py", IN_THE_LESSONS_SHAPE)
    write("wrong.py", IN_THE_LESSONS_SHAPE.replace("(abs(row[0] - x), row[0])", "abs(row[0] - x)"))
    right, wrong = run("check", ".", "--json").json["files"]
    assert list(states(right).values()) == [True] * 9
    assert states(wrong) == states(right) | {"fit_nearest": False}


def test_a_file_is_judged_the_same_alone_in_a_class_and_on_one_core(run, write, monkeypatch):
    write("a.py", STUMP)
    write(
        "d.py",
        "import random\n" + LARGEST_CUT + MEAN.replace("x: mean", "x: mean + (random.random() < 0.01)"),
    )
    alone = run("check", "d.py", "--json", "--seed", 7).json["files"]
    monkeypatch.setattr(supervisor, "cores", lambda: 1)
    assert [by_pupil(run("check", "*.py", "--json", "--seed", 7))["d"]] == alone
    assert states(alone[0]) == {"fit_stump": False, "fit_mean": False}


def test_slow_right_code_is_not_timed_out_by_the_wider_search(run, write):
    write("lab.py", MEAN.replace("    mean =", "    __import__('time').sleep(0.0002)\n    mean ="))
    (file,) = run("check", "lab.py", "--json", "--only", "fit_mean", "--timeout", 0.5).json["files"]
    assert (file["score"], file["laws"][0]["examples"] > 5000) == (100, True)

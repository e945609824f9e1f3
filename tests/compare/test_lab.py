from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import mlcheck
from mlcheck import cross_validate, fit_line, mean_absolute_error

MINUTES = "x,y,set\n0,5,train\n1,7,Train\n2,9,TRAIN\n3,11,train\n0.5,6,validation\n2.5,10,validation\n4,16,test\n5,14,test\n"
FLAGS = (
    "x,y,set\n0,no,train\n1,no,train\n4,yes,train\n5,yes,train\n2,no,val\n3,yes,val\n2,yes,test\n6,no,test\n"
)
REGRESSION = ["--target", "y", "--task", "regression"]


def losses(result):
    return [(c["name"], c["validation_loss"], c["test_loss"]) for c in result["candidates"]]


def test_the_lessons_numbers_with_no_table_and_from_a_table(run, write):
    flags, minutes = run("compare", "--json").json["tasks"]
    assert losses(flags) == [("majority", "1/2", "1/2"), ("stump", "1/2", "1/2"), ("nearest", "0", "1")]
    assert losses(minutes) == [("mean", "2", "7"), ("line", "0", "2"), ("nearest", "1", "4")]
    from_table = run("compare", write("m.csv", MINUTES), *REGRESSION, "--split", "set", "--json").json
    assert (losses(from_table), from_table["selected"]) == (losses(minutes), "line")
    assert from_table["rows"] == {"read": 8, "dropped": 0, "train": 4, "validation": 2, "test": 2}
    from_table = run("compare", write("f.csv", FLAGS), "--target", "y", "--split", "set", "--json").json
    assert (losses(from_table)[:3], from_table["selected"]) == (losses(flags), "nearest")
    assert from_table["candidates"][2]["test_confusion"] == [
        {"positive": "yes", "tp": 0, "tn": 0, "fp": 1, "fn": 1}
    ]
    kinds = [limit.partition(":")[0] for limit in from_table["limits"]]
    assert {"Very few test rows", "Extrapolation", "Tied cuts", "The winner lost on test"} <= set(kinds)
    assert "Equal features, different targets" in kinds


def test_a_candidate_that_refuses_is_shown_and_the_rest_go_on(run, write):
    ran = run("compare", write("m.csv", MINUTES), *REGRESSION, "--split", "set", "--degree", 4)
    assert "polynomial_4  refused: degree 4 needs 5 distinct x" in ran.out
    assert "Selected: line" in ran.out


def test_categories_become_indicator_columns(run, write):
    write(
        "t.csv", "x,kind,y\n" + "".join(f"{x},{'ab'[x % 2]},{1 + 2 * x + 5 * (x % 2)}\n" for x in range(10))
    )
    ran = run("compare", "t.csv", *REGRESSION, "--feature", "x", "--feature", "kind")
    assert "linear  1 + 2 * x + 5 * (kind is 'b')" in ran.out


def test_folds_select_on_all_the_rows_that_are_not_test_rows(run, write):
    rows = [(x, x * x % 7) for x in range(10)]
    write("t.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    result = run("compare", "t.csv", *REGRESSION, "--in-order", "--folds", 3, "--json").json
    held_out = cross_validate(fit_line, mean_absolute_error, rows[:8], 3)
    assert losses(result)[1] == (
        "line",
        str(held_out),
        str(mean_absolute_error(fit_line(rows[:8]), rows[8:])),
    )


@pytest.mark.parametrize("options", [[], ["--folds", 4], ["--in-order"]])
def test_a_group_is_never_split(run, write, options):
    """Each group has its own target, so the neighbour is perfect only if it has seen a twin."""
    write("t.csv", "x,y,who\n" + "".join(f"{n % 10},{n % 10 * 100},p{n % 10}\n" for n in range(40)))
    result = run("compare", "t.csv", *REGRESSION, "--group", "who", "--json", *options).json
    nearest = result["candidates"][2]
    assert min(eval(nearest["validation_loss"]), eval(nearest["test_loss"])) >= 100
    assert result["rows"]["test"] == 8


def test_the_seed_chooses_the_shuffle(run, write):
    write("t.csv", "x,y\n" + "".join(f"{x},{x * x}\n" for x in range(30)))
    first, again, other = (
        run("compare", "t.csv", *REGRESSION, "--json", "--seed", seed).json for seed in (1, 1, 2)
    )
    assert first == again
    assert losses(first) != losses(other)
    assert first["rows"] == {"read": 30, "dropped": 0, "train": 18, "validation": 6, "test": 6}


def cells(numbers, kinds, labels):
    return st.lists(st.tuples(*map(st.sampled_from, (numbers, kinds, labels))), min_size=3, max_size=6)


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    kept=cells([0, 1, 2, 3], ["dog", "Dog", "cat"], [0, 1]),
    tests=st.tuples(*[cells([-1, 0, 2.5, 9], ["DOG", "dog", "ant"], [0, 1, 2])] * 2),
    task=st.sampled_from(["classification", "regression"]),
    features=st.sampled_from([["x"], ["kind"], ["x", "kind"]]),
    folds=st.sampled_from([[], ["--folds", 2]]),
)
def test_test_rows_influence_nothing_before_the_selection(run, write, kept, tests, task, features, folds):
    def before_the_test(test):
        sets = ["validation"] + ["train"] * (len(kept) - 1)
        rows = [(*row, "test") for row in test] + [(*row, name) for row, name in zip(kept, sets)]
        write("t.csv", "x,kind,y,set\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
        options = [
            "--target",
            "y",
            "--task",
            task,
            "--split",
            "set",
            *(f"--feature={name}" for name in features),
        ]
        result = run("compare", "t.csv", *options, *folds, "--keep-rows", "2-13", "--json").json
        return result["selected"], [
            (c["name"], c["validation_loss"], c.get("learnt")) for c in result["candidates"]
        ]

    assert before_the_test(tests[0]) == before_the_test(tests[1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "y", "--split", "set"], "are not amounts"),
        (["--target", "Yy"], "Did you mean 'y'? The columns are: x, y, set"),
        ([], "name the column to predict with --target"),
        (REGRESSION, "name each feature with --feature"),
        ([*REGRESSION, "--feature", "y"], "would leak"),
        ([*REGRESSION, "--split", "x"], "row 2, column 'x': '0' should be train, validation or test"),
        ([*REGRESSION, "--split", "set", "--folds", 7], "--folds must be from 2 to 6"),
        ([*REGRESSION, "--split", "set", "--in-order"], "choose one"),
        (
            [*REGRESSION, "--feature", "set", "--degree", 2],
            "--degree is for regression on one numeric feature",
        ),
        ([*REGRESSION, "--split", "set", "--plot", "m.jpg"], "must end in .png or .svg"),
    ],
)
def test_an_unusable_call(run, write, options, message):
    ran = run("compare", write("m.csv", MINUTES), *options)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_no_output_replaces_the_input(run, write):
    ran = run("compare", write("m.svg", MINUTES), *REGRESSION, "--split", "set", "--plot", "./m.svg")
    assert (ran.status, Path("m.svg").read_text()) == (2, MINUTES)


@pytest.mark.parametrize("features", [["x"], ["x", "z"]])
def test_cell_text_is_never_markup(run, write, features):
    write(
        "t.csv",
        "x,z,$\\oops{$\n" + "".join(f"{x},1,{'[bold]' if x < 5 else '$_^$' + chr(27)}\n" for x in range(10)),
    )
    ran = run(
        "compare",
        "t.csv",
        "--target",
        "$\\oops{$",
        *(f"--feature={name}" for name in features),
        "--plot",
        "p.svg",
    )
    assert (ran.status, "[bold]" in ran.out, "\x1b" in ran.out) == (0, True, False)
    assert "$\\oops{$" in Path("p.svg").read_text(encoding="utf-8")


def test_the_lessons_plot(run):
    assert run("compare", "--plot", "lesson.PNG").status == 0
    assert Path("lesson.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("train", "cuts"),
    [("0,0 1,0 4,1 5,1", "2 to 4"), ("0,0 3,1 5,0 6,1", "1 to 3 and 6"), ("0,0 1,1 2,0 3,1", "1 and 3")],
)
def test_every_tied_cut_is_named(run, write, train, cuts):
    write("t.csv", "x,y,set\n" + "".join(f"{row},train\n" for row in train.split()) + "1,0,val\n2,1,test\n")
    ran = run("compare", "t.csv", "--target", "y", "--task", "classification", "--split", "set")
    assert f"Tied cuts: {cuts} do equally well" in ran.out


@pytest.mark.parametrize("options", [[], ["--in-order"]])
def test_only_rows_in_order_bring_the_warning_about_forecasts(run, write, options):
    write("t.csv", "x,y,order_id\n" + "".join(f"{n},{n * n % 7},{n // 2}\n" for n in range(20)))
    ran = run("compare", "t.csv", *REGRESSION, "--group", "order_id", "--folds", 3, *options)
    assert (ran.status, "forecast" in ran.out) == (0, bool(options))


@pytest.mark.parametrize("options", [[], ["--folds", 2]])
def test_run_experiment_makes_the_choice(run, monkeypatch, options):
    def choosing_the_first(candidates, loss, *sets):
        right(candidates, loss, *sets)
        return next(iter(candidates)), 0

    right = mlcheck.run_experiment
    assert run("compare", "--task", "regression", "--json", *options).json["selected"] == "line"
    monkeypatch.setattr(mlcheck, "run_experiment", choosing_the_first)
    assert run("compare", "--task", "regression", "--json", *options).json["selected"] == "mean"


def test_a_column_that_follows_from_others_is_named(run, write):
    write("t.csv", "a,twice,c,y\n" + "".join(f"{n},{2 * n},{n * n},{n % 3}\n" for n in range(10)))
    ran = run("compare", "t.csv", *REGRESSION, *(f"--feature={name}" for name in ("a", "twice", "c")))
    assert "refused: twice is constant, or follows from the columns before it" in ran.out


@pytest.mark.parametrize(
    ("target", "features", "drawn", "not_drawn"),
    [
        ("label", "a", "nearest (selected)", "tree_depth_2"),
        ("label", "a b", "background: tree_depth_1 (selected)", "majority"),
        ("label", "kind b", "background: ", "error rate"),
        ("b", "a kind", "background: ", "mean absolute error"),
        ("label", "a b kind", "error rate", "background"),
    ],
)
def test_what_the_plot_shows(run, write, target, features, drawn, not_drawn):
    rows = [
        f"{n % 10 + 0.5},{n * 7 % 11},{'pqr'[n % 3]},{'_no' if n % 10 < 5 else 'yes'}\n" for n in range(60)
    ]
    write("t.csv", "a,b,kind,label\n" + "".join(rows))
    options = ["--target", target, "--task", "regression" if target == "b" else "classification"]
    ran = run(
        "compare", "t.csv", *options, *(f"--feature={name}" for name in features.split()), "--plot", "p.svg"
    )
    picture = Path("p.svg").read_text(encoding="utf-8")
    assert (ran.status, drawn in picture, not_drawn in picture) == (0, True, False)


def test_a_trees_thresholds_are_in_the_tables_own_units(run, write):
    rows = ["0.25,p,a,train", "0.5,p,a,train", "1.2,p,b,train", "0.85,q,a,val", "0.86,q,b,test"]
    write("t.csv", "\n".join(["x,kind,y,set", *rows]))
    options = ["--target", "y", "--feature", "kind", "--feature", "x", "--split", "set", "--json"]
    tree = run("compare", "t.csv", *options).json["candidates"][1]
    assert "if x <= 0.85: predict 'a'" in tree["learnt"]
    assert (tree["validation_loss"], tree["test_loss"]) == ("0", "0")

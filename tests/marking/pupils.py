"""Pieces of pupils' files."""

MEAN = """
from fractions import Fraction

def fit_mean(train):
    if not train:
        raise ValueError("no rows")
    mean = Fraction(sum(y for x, y in train), len(train))
    return lambda x: mean
"""
STUMP = """
def fit_stump(train):
    if not train:
        raise ValueError("no rows")
    cut = min(range(22), key=lambda cut: sum((x >= cut) != y for x, y in train))
    return lambda x: x >= cut
"""
LARGEST_CUT = STUMP.replace("range(22)", "range(21, -1, -1)")
IN_THE_LESSONS_SHAPE = """
from fractions import Fraction

def checked_pairs(rows, task):
    limits = {"classification": ({int}, 1), "regression": ({int, Fraction}, 100)}
    if task not in limits or not 0 < len(rows) <= 100 or any(type(r) is not list or len(r) != 2 for r in rows):
        raise ValueError("not a task")
    types, top = limits[task]
    if not all({type(x), type(y)} <= types and 0 <= x <= 20 and 0 <= y <= top for x, y in rows):
        raise ValueError("out of bounds")

def neighbour(train):
    return {"name": "nearest", "points": [list(row) for row in train]}

def fit_classification(train):
    checked_pairs(train, "classification")
    labels = [y for _, y in train]
    mistakes = [sum((x >= cut) != y for x, y in train) for cut in range(22)]
    majority = {"name": "majority", "value": max((0, 1), key=labels.count)}
    return [majority, {"name": "stump", "cut": mistakes.index(min(mistakes))}, neighbour(train)]

def fit_regression(train):
    checked_pairs(train, "regression")
    mx, my = (Fraction(sum(column), len(train)) for column in zip(*train))
    if all(x == mx for x, _ in train):
        raise ValueError("one x")
    slope = sum((x - mx) * y for x, y in train) / sum((x - mx) * x for x, _ in train)
    line = {"name": "line", "slope": slope, "intercept": my - slope * mx}
    return [{"name": "mean", "value": my}, line, neighbour(train)]

def predict(model, x):
    if "points" in model:
        return min(model["points"], key=lambda row: (abs(row[0] - x), row[0]))[1]
    if "cut" in model:
        return int(x >= model["cut"])
    return model["value"] if "value" in model else model["intercept"] + model["slope"] * x

def classification_report(model, rows):
    checked_pairs(rows, "classification")
    cells = ["tf"[predict(model, x) != y] + "np"[predict(model, x)] for x, y in rows]
    counts = {cell: cells.count(cell) for cell in ("tp", "tn", "fp", "fn")}
    return counts | {"name": model["name"], "accuracy": str(Fraction(counts["tp"] + counts["tn"], len(rows)))}

def regression_report(model, rows):
    checked_pairs(rows, "regression")
    return {"mae": str(Fraction(sum(abs(predict(model, x) - y) for x, y in rows), len(rows)))}
"""


def broken(file):
    return [law for law in file["laws"] if law["status"] == "broken"]


def states(file):
    """The written functions, each with whether it is right."""
    written = {law["function"] for law in file["laws"] if law["status"] != "skipped"}
    return {name: name not in {law["function"] for law in broken(file)} for name in written}


def by_pupil(ran):
    return {file["pupil"]: file for file in ran.json["files"]}


def unwrapped(text):
    """A report's words, whatever its line breaks."""
    return " ".join(text.split())

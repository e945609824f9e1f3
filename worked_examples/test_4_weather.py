"""Quinlan's 14-day weather table.

The table and its figures are from J. R. Quinlan, "Induction of Decision Trees", Machine Learning 1
(1986), 81-106. P and N are his positive and negative classes.
"""

import pytest

from mlcheck import accuracy, entropy, fit_tree, information_gain

COLUMNS = ["outlook", "temperature", "humidity", "windy"]
DAYS = [
    (("sunny", "hot", "high", "false"), "N"),
    (("sunny", "hot", "high", "true"), "N"),
    (("overcast", "hot", "high", "false"), "P"),
    (("rain", "mild", "high", "false"), "P"),
    (("rain", "cool", "normal", "false"), "P"),
    (("rain", "cool", "normal", "true"), "N"),
    (("overcast", "cool", "normal", "true"), "P"),
    (("sunny", "mild", "high", "false"), "N"),
    (("sunny", "cool", "normal", "false"), "P"),
    (("rain", "mild", "normal", "false"), "P"),
    (("sunny", "mild", "normal", "true"), "P"),
    (("overcast", "mild", "high", "true"), "P"),
    (("overcast", "hot", "normal", "false"), "P"),
    (("rain", "mild", "high", "true"), "N"),
]


def test_nine_days_against_five_have_the_published_entropy():
    assert entropy([label for _, label in DAYS]) == pytest.approx(0.940, abs=0.001)


def test_the_four_columns_have_the_published_gains():
    gains = {name: information_gain(DAYS, column) for column, name in enumerate(COLUMNS)}
    published = {"outlook": 0.246, "humidity": 0.151, "windy": 0.048, "temperature": 0.029}
    assert gains == pytest.approx(published, abs=0.001)


def test_the_tree_asks_about_outlook_first_and_gets_every_day_right():
    tree = fit_tree(DAYS)
    assert accuracy(tree, DAYS) == 1
    assert tree.rules(COLUMNS).splitlines() == [
        "if outlook is 'overcast': predict 'P'",
        "if outlook is 'rain':",
        "  if windy is 'false': predict 'P'",
        "  if windy is 'true': predict 'N'",
        "if outlook is 'sunny':",
        "  if humidity is 'high': predict 'N'",
        "  if humidity is 'normal': predict 'P'",
    ]

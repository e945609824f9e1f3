"""The comparison with pandas and scikit-learn. Run: python pandas_compare.py TABLE TASK TARGET FEATURE..."""

import sys

import pandas as pd
from sklearn import metrics
from sklearn.model_selection import train_test_split

path, task, target, *features = sys.argv[1:]
table = pd.read_csv(path).dropna(subset=[target, *features])
train, rest = train_test_split(table, train_size=0.6, random_state=0)
validation, test = train_test_split(rest, train_size=0.5, random_state=0)

if task == "regression":
    from sklearn.dummy import DummyRegressor
    from sklearn.linear_model import LinearRegression
    from sklearn.neighbors import KNeighborsRegressor

    loss, models = metrics.mean_absolute_error, [DummyRegressor(), LinearRegression()]
    models += [KNeighborsRegressor(1)] if len(features) == 1 else []
else:
    from sklearn.dummy import DummyClassifier
    from sklearn.tree import DecisionTreeClassifier

    loss, models = metrics.zero_one_loss, [DummyClassifier()]
    models += [DecisionTreeClassifier(criterion="entropy", max_depth=depth) for depth in (1, 2, 3, None)]

for model in models:
    model.fit(train[features], train[target])
    print(model, *(loss(rows[target], model.predict(rows[features])) for rows in (validation, test)))

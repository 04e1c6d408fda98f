"""Kata 2. What goes on behind fit, predict and score?

Only bookkeeping. The rules know tuples and the labels ±1. scikit-learn's users bring any nested
sequences and any two labels, and they look for the weights in coef_ and the bias in intercept_.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from perceptron import Rule, train, weinberger

Rows = Iterable[Iterable[float]]


def plain(values: Any) -> Any:
    """An array, a data frame or nested sequences, as nested lists of plain Python values."""
    if hasattr(values, "itertuples"):  # Looping over a pandas frame would give its column names.
        values = values.itertuples(index=False, name=None)
    elif hasattr(values, "iter_rows"):  # and over a Polars frame, its columns
        values = values.iter_rows()
    elif hasattr(values, "toarray"):  # and over a sparse matrix, sparse matrices without end
        values = values.toarray().tolist()
    elif hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        return values
    return [value if type(value) in (int, float) else plain(value) for value in values]


def flat(y: Any) -> list[Any]:
    """Labels as a list, whether they came as one or as a column."""
    return [label[0] if isinstance(label, list) else label for label in plain(y)]


def column_names(X: Any) -> list[Any]:
    """The names of a data frame's columns. Other rows have none."""
    return list(getattr(X, "columns", []))


class Perceptron:
    """fit, predict and score as scikit-learn names them, but no part of its pipelines or searches.

    Keywords such as `max_epochs` go to `train`.
    """

    columns_: Sequence[Any] = ()  # the names that it was fitted on, if X was a data frame

    def __init__(self, rule: Rule = weinberger, **options: Any) -> None:
        if rule is weinberger and ("eta" in options or "tie" in options):
            raise ValueError("eta and tie belong to Raschka's rule: Perceptron(raschka, eta=0.1)")
        self.rule, self.options = rule, options

    def fit(self, X: Rows, y: Sequence[Any]) -> Self:
        """Train with the greater label as +1, and return self.

        Sets classes_ = [lesser, greater], coef_ = [[w₁, w₂, …]] and intercept_ = [b]. With the
        option bias=False, every weight goes into coef_, and b is 0.
        """
        self.columns_ = column_names(X)
        X, y = plain(X), flat(y)
        if len(set(y)) != 2:
            raise ValueError(f"a perceptron tells two classes apart, and y has {len(set(y))}")
        self.classes_ = sorted(set(y))
        signs = [+1 if label == self.classes_[1] else -1 for label in y]
        data = [(tuple(map(float, x)), sign) for x, sign in zip(X, signs, strict=True)]
        self.run_ = train(data, self.rule, **self.options)
        if self.run_.bias:
            self.coef_, self.intercept_ = [list(self.run_.w[:-1])], [self.run_.w[-1]]
        else:
            self.coef_, self.intercept_ = [list(self.run_.w)], [0.0]
        return self

    def predict(self, X: Rows) -> list[Any]:
        """A label for each row: the greater one where the run predicts +1, else the lesser."""
        columns, X = column_names(X), plain(X)
        if columns and self.columns_ and columns != self.columns_:
            raise ValueError(f"X has the columns {columns}, but fit was given {self.columns_}")
        lesser, greater = self.classes_
        return [greater if self.run_.predict(tuple(map(float, x))) == +1 else lesser for x in X]

    def score(self, X: Rows, y: Sequence[Any]) -> float:
        """The share of the rows that are predicted right."""
        y = flat(y)
        right = [guess == label for guess, label in zip(self.predict(X), y, strict=True)]
        return right.count(True) / len(right)

"""X and y as Python holds them: nested sequences, arrays or data frames, taken by duck typing."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import nan
from typing import Any, cast

from perceptron import Data, Vector, validate

from ..bad_input import BadInput
from ..katas.estimator import plain
from ..wording import count, listing, shortened
from .cells import LARGEST
from .classes import positive_sides
from .problem import Preparation, Problem, Source, pose, side_name
from .rows import MAX_CELLS, MAX_COLUMNS, MAX_LINES


def problem_of(
    X: Any,
    y: Any,
    preparation: Preparation,
    features: Sequence[str | int] | None = None,
    positive: Any = None,
    negative: Any = None,
) -> Problem:
    names, columns = columns_of(X)
    if isinstance(y, str) and y in names:
        raise BadInput(f"y must be the labels themselves, as frame[{y!r}], and X the other columns")
    if isinstance(features, str):
        features = [features]
    chosen = range(len(names)) if features is None else [find(names, f) for f in features]
    if not chosen:
        raise BadInput("X has no feature")
    xs = list(zip(*[numbers_of(columns[j], names[j]) for j in chosen], strict=True))
    labels = labels_of(y)
    if len(labels) != len(xs):
        cure = "; if each column is an example, pass X.T" if len(labels) == len(names) else ""
        raise BadInput(f"X has {count(len(xs), 'row')}, and y {count(len(labels), 'label')}{cure}")
    positives, negatives = sides(labels, positive, negative)
    used = [row for row, label in enumerate(labels) if label in positives or label in negatives]
    others = len(labels) - len(used)
    name = getattr(y, "name", None)
    source = Source(
        name="X",
        features=[names[j] for j in chosen],
        label=name if isinstance(name, str) and name else "y",
        positive=side_name(positives),
        negative=side_name(negatives),
        left_out=[f"{count(others, 'row')} of other classes"] if others else [],
    )
    ys = [+1 if labels[row] in positives else -1 for row in used]
    return pose(source, [xs[row] for row in used], ys, used, preparation)


def problem_of_examples(data: Data, bias: bool) -> Problem:
    """From (x, y) pairs as a rule sees them. With a bias, each x ends in its 1 already."""
    pairs = list(data)
    if not all(hasattr(pair, "__len__") and len(pair) == 2 for pair in pairs):
        raise BadInput("the data must be (x, y) pairs; examples(X, y) makes them")
    names, columns = columns_of([x for x, _ in pairs])
    xs = zip(*map(numbers_of, columns, names), strict=True)
    examples = list(zip(xs, labels_of([y for _, y in pairs]), strict=True))
    validate(examples)
    return Problem(
        source=Source(name="", features=names[:-1] if bias else names),
        data=[(x, int(y)) for x, y in examples],
        bias=bias,
        places=range(len(examples)),
    )


def columns_of(X: Any) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The names of the columns, and the columns."""
    shape = getattr(X, "shape", None)
    if shape is not None and len(shape) == 2:
        refuse_too_large(*shape)
    rows = plain(X)
    if not isinstance(rows, list) or not rows:
        raise BadInput("X must be rows of numbers: a list of lists, an array or a data frame")
    for i, row in enumerate(rows):
        if not isinstance(row, list):
            raise BadInput(
                f"X, row {i}: {shortened(repr(row))} is no row; write one feature as [x]"
            )
        if len(row) != len(rows[0]):
            raise BadInput(f"X, row {i}: {count(len(row), 'number')}, but row 0 has {len(rows[0])}")
    refuse_too_large(len(rows), len(rows[0]))
    if hasattr(X, "columns"):
        names = [str(name) for name in X.columns]
    else:
        names = [f"x{j + 1}" for j in range(len(rows[0]))]
    return names, list(zip(*rows, strict=True))


def refuse_too_large(rows: int, columns: int) -> None:
    if rows > MAX_LINES or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise BadInput(
            f"X is past the limit of {MAX_LINES:,} rows, {MAX_COLUMNS:,} columns or "
            f"{MAX_CELLS:,} cells"
        )


def find(names: list[str], feature: str | int) -> int:
    """A column by its name, or by its number from 1."""
    if isinstance(feature, str) and feature in names:
        return names.index(feature)
    if isinstance(feature, int) and 1 <= feature <= len(names):
        return feature - 1
    raise BadInput(
        f"features: no column is {feature!r}; they are 1 to {len(names)}: {listing(names)}"
    )


def number_of(value: Any) -> float | None:
    """A value as a plain number, NaN if it is missing, or None if it is something else."""
    if isinstance(value, int):
        return int(value)  # True is 1.
    if isinstance(value, Fraction):
        return cast(float, value)
    if isinstance(value, float | Decimal):
        return float(value)
    if value is None or type(value).__name__ == "NAType":
        return nan
    return None


def numbers_of(column: Sequence[Any], name: str) -> Vector:
    if set(map(type, column)) <= {int, float} and sum(map(abs, column)) <= LARGEST:
        return tuple(column)
    numbers = []
    for row, value in enumerate(column):
        number = number_of(value)
        where = f"column {shortened(name)!r}, row {row}"
        if number is None:
            raise BadInput(
                f"{where}: {shortened(repr(value))} is text or the like, and no number; "
                "leave the column out, or turn it into numbers"
            )
        if number != number:
            raise BadInput(f"{where}: the value is missing (NaN); leave the row out, or fill it in")
        if abs(number) > LARGEST:
            raise BadInput(f"{where}: infinite or too large to square; the limit is {LARGEST:g}")
        numbers.append(number)
    return tuple(numbers)


def labels_of(y: Any) -> list[Any]:
    entries = list(y) if isinstance(y, str) else plain(y)
    if not isinstance(entries, list):
        raise BadInput("y must hold one label for each row")
    if len(entries) == 1 and isinstance(entries[0], list):
        entries = entries[0]  # an array of one row
    labels = []
    for row, entry in enumerate(entries):
        if isinstance(entry, list) and len(entry) != 1:
            raise BadInput(f"y, row {row}: {len(entry)} labels; y must be flat, or one column")
        label = entry[0] if isinstance(entry, list) else entry
        number = number_of(label)
        if number != number:
            raise BadInput(f"y, row {row}: the label is missing (NaN); leave the row out")
        labels.append(label)
    return labels


def sides(labels: list[Any], positive: Any, negative: Any) -> tuple[set[Any], set[Any]]:
    """The labels that count as +1, and those that count as −1."""
    classes = list(dict.fromkeys(labels))
    for named in positive, negative:
        if named is not None and named not in classes:
            raise BadInput(f"y has no class {named!r}; the classes are {listing(classes)}")
    if positive is not None and positive == negative:
        raise BadInput("positive and negative name the same class")
    if positive is None and negative is None:
        if len(classes) > 2:
            raise BadInput(
                f"y has {len(classes):,} classes ({listing(classes)}), and a perceptron tells two "
                f"apart; pass y == {classes[0]!r} for one against the rest"
            )
        try:
            classes = sorted(classes)
        except TypeError:
            raise BadInput(f"y: neither of {listing(map(repr, classes))} is the greater") from None
    (positives,) = positive_sides(classes, positive, negative)
    return positives, set(classes) - positives if negative is None else {negative}

"""From a table and the user's choices to the two-class problems that it poses."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron import Vector

from ..bad_input import BadInput
from ..files import name_of, read_text
from ..wording import count, listing
from . import builtin
from .classes import Class, chosen, classes_of, positive_sides
from .columns import feature_columns, named_columns
from .header import Table, parse
from .label import label_column
from .problem import Preparation, Problem, Source, pose, side_name

MAX_TOTAL = 20_000_000  # cells times problems


class Choices(NamedTuple):
    """How to read a table, and which of its columns and classes to use."""

    label: str | None = None
    features: str | None = None
    positive: str | None = None
    negative: str | None = None
    header: bool | None = None
    encoding: str = "utf-8"


def load(name: str, choices: Choices, preparation: Preparation) -> Iterator[Problem]:
    """The problems in a file, on standard input, or in a built-in set. A file hides such a set."""
    if name in builtin.NAMES and not os.path.isfile(name):
        return load_builtin(name, choices, preparation)
    if name != "-" and not os.path.exists(name):
        raise BadInput(f"{name}: no such file; the built-in sets are {', '.join(builtin.NAMES)}")
    table = parse(read_text(name, choices.encoding), name_of(name), choices.header)
    return problems(table, choices, preparation)


def load_builtin(name: str, choices: Choices, preparation: Preparation) -> Iterator[Problem]:
    if name in builtin.WITHOUT_BIAS:
        preparation = preparation._replace(bias=False)
    return problems(parse(builtin.text(name), name, choices.header), choices, preparation)


def problems(table: Table, choices: Choices, preparation: Preparation) -> Iterator[Problem]:
    named = None if choices.features is None else named_columns(table, choices.features)
    label = label_column(table, choices.label, named or [])
    features, left_out = feature_columns(table, label, named)
    spelling, classes = classes_of(table, label, limited=choices.positive is None)
    if not spelling or (choices.label is None and 2 * classes.count(None) > len(classes)):
        raise BadInput(
            f"{table.name}: the label ({table.title(label)}) is empty in most rows; "
            "name the right column with --label"
        )
    positive = chosen(table, label, spelling, choices.positive)
    negative = chosen(table, label, spelling, choices.negative)
    if positive is not None and positive == negative:
        raise BadInput("--positive and --negative name the same class")
    used, notes = rows_used(table, list(features.values()), classes, {positive, negative})
    found = {classes[i] for i in used}
    present = [c for c in spelling if c in found]
    sides = positive_sides(present, positive, negative)
    if len(sides) * len(used) * len(features) > MAX_TOTAL:
        raise BadInput(
            f"{table.name}: {len(sides)} classes times this many cells is past the limit of "
            f"{MAX_TOTAL:,}; choose one class with --positive"
        )

    rows = list(zip(*features.values(), strict=True))
    xs: list[Vector] = [rows[i] for i in used]
    for side in sides:
        source = Source(
            name=table.name,
            features=[table.title(j) for j in features],
            label=table.title(label),
            positive=side_name([spelling[c] for c in present if c in side]),
            negative=side_name([spelling[c] for c in present if c not in side]),
            place="line",
            left_out=left_out + notes,
            siblings=len(sides),
        )
        ys = [+1 if classes[i] in side else -1 for i in used]
        yield pose(source, xs, ys, [table.lines[i] for i in used], preparation)


def rows_used(
    table: Table,
    features: Sequence[Sequence[float | None]],
    classes: Sequence[Class | None],
    named: set[Class | None],
) -> tuple[list[int], list[str]]:
    """The complete rows, of the two classes if both are named; and notes on the other lines."""
    holed = [column for column in (classes, *features) if None in column]
    gaps = {i for column in holed for i, cell in enumerate(column) if cell is None}
    complete = [i for i in range(len(classes)) if i not in gaps]
    used = complete if None in named else [i for i in complete if classes[i] in named]
    if not used or not named <= {None, *(classes[i] for i in used)}:
        raise BadInput(
            f"{table.name}: no usable row{' in the chosen class' if used else ''}: "
            "each has a missing value in a column that is used; see --features"
        )
    notes = [f"the title (line {listing(table.titles)})"] if table.titles else []
    if table.commented:
        lines = listing(table.commented)
        notes.append(f"{count(len(table.commented), 'row')} marked as a comment (line {lines})")
    if gaps:
        lines = listing(table.lines[i] for i in sorted(gaps))
        notes.append(f"{count(len(gaps), 'row')} with a missing value (line {lines})")
    if len(used) < len(complete):
        notes.append(f"{count(len(complete) - len(used), 'row')} of other classes")
    return used, notes

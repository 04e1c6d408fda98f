"""From a file or a built-in set, and the user's choices, to the problems that it poses."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from ..bad_input import BadInput
from ..files import name_of, read_text
from ..terminal import status
from ..wording import count, listing
from . import builtin
from .classes import Columns, problems
from .columns import (
    MAX_CLASSES,
    classes_in,
    feature_columns,
    label_column,
    labels_in,
    named_columns,
)
from .problem import Preparation, Problem
from .table import Table, parse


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
    text = read_text(name, choices.encoding)
    status("reading the table")
    columns = columns_of(parse(text, name_of(name), choices.header), choices, place="line")
    return problems(columns, choices.positive, choices.negative, preparation)


def load_builtin(name: str, choices: Choices, preparation: Preparation) -> Iterator[Problem]:
    """A set that is made on the spot has no lines to cite, so its rows count from 1."""
    if name in builtin.WITHOUT_BIAS:
        preparation = preparation._replace(bias=False)
    table = parse(builtin.text(name), name, choices.header)
    columns = columns_of(table, choices, place="row" if name in builtin.MAKERS else "line")
    return problems(columns, choices.positive, choices.negative, preparation)


def columns_of(table: Table, choices: Choices, place: str) -> Columns:
    named = None if choices.features is None else named_columns(table, choices.features)
    label = label_column(table, choices.label, named or [])
    features, left_out = feature_columns(table, label, named)
    if choices.positive is None and len(classes_in(table, label)) > MAX_CLASSES:
        raise BadInput(
            f"{table.name}: the label ({table.title(label)}) has more different values than the "
            f"limit of {MAX_CLASSES} classes; name the right column with --label, "
            "or one class with --positive"
        )
    labels = labels_in(table, label)
    missing = labels.count(None)
    if missing == len(labels) or (choices.label is None and 2 * missing > len(labels)):
        raise BadInput(
            f"{table.name}: the label ({table.title(label)}) is empty in most rows; "
            "name the right column with --label"
        )
    if table.titles:
        left_out.append(f"the title (line {listing(table.titles)})")
    if table.commented:
        rows, lines = count(len(table.commented), "row"), listing(table.commented)
        left_out.append(f"{rows} marked as a comment (line {lines})")
    return Columns(
        name=table.name,
        features=list(features.values()),
        feature_names=[table.title(j) for j in features],
        labels=labels,
        label_name=table.title(label),
        places=table.lines if place == "line" else range(1, len(labels) + 1),
        place=place,
        left_out=left_out,
    )

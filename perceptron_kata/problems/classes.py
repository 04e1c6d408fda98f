"""From columns to two-class problems. Files, arrays and data frames all come this way."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from perceptron import Vector

from ..bad_input import BadInput
from ..wording import count, listing
from .cells import tidy, value
from .problem import Preparation, Problem, Source, pose

MAX_TOTAL = 20_000_000  # cells times problems
SIGNS = {"+": +1, "-": -1}  # As text, "-" would be the greater.

Class = float | Fraction | str  # a label, as it is compared


class Columns(NamedTuple):
    """The features and the labels, as they were read. None is a missing value."""

    name: str
    features: Sequence[Sequence[float | None]]
    feature_names: Sequence[str]
    labels: Sequence[Class | None]
    label_name: str
    places: Sequence[object]  # what the user knows each row by
    place: str  # and what that is called: a "line" or a "row"
    left_out: Sequence[str] = ()


def folded(text: str) -> str:
    """Text as it is compared, whatever its case, the space around it or its accents' coding."""
    return normalize("NFKC", text).strip().casefold()


def class_of(label: Class) -> Class:
    """A label that is written as a number is that number."""
    if not isinstance(label, str):
        return label
    number = SIGNS.get(tidy(label)) or value(label)
    return folded(label) if number is None else number


def problems(
    columns: Columns, positive: Class | None, negative: Class | None, preparation: Preparation
) -> Iterator[Problem]:
    """The one problem of two classes; or with more, one for each class against the rest."""
    spelling, classes = classes_of(columns.labels)
    positive, negative = chosen(columns, spelling, positive), chosen(columns, spelling, negative)
    if positive is not None and positive == negative:
        raise BadInput("the positive class and the negative class cannot be the same class")
    used, notes = rows_used(columns, classes, {positive, negative})
    found = {classes[i] for i in used}
    present = [c for c in spelling if c in found]
    sides = positive_sides(present, positive, negative)
    if len(sides) * len(used) * len(columns.features) > MAX_TOTAL:
        raise BadInput(
            f"{columns.name}: {len(sides):,} classes times this many cells is past the limit of "
            f"{MAX_TOTAL:,}; name one class as the positive one"
        )

    rows = list(zip(*columns.features, strict=True))
    xs: list[Vector] = [rows[i] for i in used]
    for side in sides:
        source = Source(
            name=columns.name,
            features=columns.feature_names,
            label=columns.label_name,
            positive=side_name([spelling[c] for c in present if c in side]),
            negative=side_name([spelling[c] for c in present if c not in side]),
            place=columns.place,
            left_out=[*columns.left_out, *notes],
            siblings=len(sides),
        )
        ys = [+1 if classes[i] in side else -1 for i in used]
        yield pose(source, xs, ys, [columns.places[i] for i in used], preparation)


def classes_of(labels: Sequence[Class | None]) -> tuple[dict[Class, str], list[Class | None]]:
    """Each class with its first spelling, least class first; and the class of each row."""
    meaning: dict[Class | None, Class] = {}
    spelling: dict[Class, str] = {}
    for label in dict.fromkeys(labels):
        if label is not None:
            meaning[label] = class_of(label)
            spelling.setdefault(meaning[label], str(label).strip())
    as_text = any(isinstance(c, str) for c in spelling)
    order = sorted(spelling, key=lambda c: folded(spelling[c]) if as_text else c)
    return {c: spelling[c] for c in order}, list(map(meaning.get, labels))


def chosen(columns: Columns, spelling: dict[Class, str], name: Class | None) -> Class | None:
    if name is not None and class_of(name) not in spelling:
        raise BadInput(
            f"{columns.name}: there is no class {name!r} in {columns.label_name}; "
            f"the classes are {listing(spelling.values(), 20)}"
        )
    return None if name is None else class_of(name)


def rows_used(
    columns: Columns, classes: Sequence[Class | None], named: set[Class | None]
) -> tuple[list[int], list[str]]:
    """The complete rows, of the two classes if both are named; and notes on the other rows."""
    holed = [column for column in (classes, *columns.features) if None in column]
    gaps = {i for column in holed for i, cell in enumerate(column) if cell is None}
    complete = [i for i in range(len(classes)) if i not in gaps]
    used = complete if None in named else [i for i in complete if classes[i] in named]
    if not used or not named <= {None, *(classes[i] for i in used)}:
        raise BadInput(
            f"{columns.name}: no usable row{' in the chosen class' if used else ''}: "
            "each has a missing value in a column that is used; see --features"
        )
    notes = []
    if gaps:
        places = listing(columns.places[i] for i in sorted(gaps))
        notes.append(f"{count(len(gaps), 'row')} with a missing value ({columns.place} {places})")
    if len(used) < len(complete):
        notes.append(f"{count(len(complete) - len(used), 'row')} of other classes")
    return used, notes


def positive_sides(
    present: list[Class], positive: Class | None, negative: Class | None
) -> list[set[Class]]:
    """The classes that count as +1, for each problem."""
    if positive is not None:
        return [{positive}]
    if negative is not None:
        return [set(present) - {negative}]
    if present in ([-1], [0]):  # Alone, these labels keep their usual meaning.
        return [set()]
    return [{c} for c in present] if len(present) > 2 else [{present[-1]}]


def side_name(spellings: Sequence[str]) -> str | None:
    """What to call the classes that share a label."""
    if len(spellings) > 1:
        return "the rest"
    return spellings[0] if spellings else None

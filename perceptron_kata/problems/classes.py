"""The classes in a label column, and which of them count as +1."""

from collections import Counter

from ..bad_input import BadInput
from ..wording import listing
from .cells import MISSING, tidy, value
from .columns import folded
from .header import Table

MAX_CLASSES = 20
SIGNS = {"+": +1, "-": -1}  # As text, "-" would be the greater.

Class = float | str  # a label, as it is compared


def class_of(label: str) -> Class | None:
    number = SIGNS.get(tidy(label)) or value(label)
    if label.strip() in MISSING:
        return None
    return folded(label) if number is None else number


def classes_of(
    table: Table, label: int, limited: bool
) -> tuple[dict[Class, str], list[Class | None]]:
    """Each class with its first spelling, least class first; and the class of each row."""
    column = table.columns[label]
    counts = Counter(column)
    meaning = {cell: class_of(cell) for cell in counts}
    spelling = {c: cell.strip() for cell, c in reversed(meaning.items()) if c is not None}
    if limited and len(spelling) > MAX_CLASSES:
        raise BadInput(
            f"{table.name}: the label ({table.title(label)}) has {len(spelling):,} different "
            f"values, and the limit is {MAX_CLASSES} classes; name the right column with --label, "
            "or one class with --positive"
        )
    words = [cell for cell, c in meaning.items() if isinstance(c, str)]
    numbers = sum(counts[cell] for cell, c in meaning.items() if isinstance(c, int | float))
    for cell in words:
        if "\n" in cell.strip():
            raise table.fault(
                column.index(cell), label, "runs over several lines; is a quote astray?"
            )
        if numbers > len(words) + 1 and all(counts[word] == 1 for word in words):
            raise table.fault(column.index(cell), label, "is not a number, as the other labels are")
    order = sorted(spelling, key=lambda c: folded(spelling[c]) if words else c)
    return {c: spelling[c] for c in order}, [meaning[cell] for cell in column]


def chosen(table: Table, label: int, spelling: dict[Class, str], name: str | None) -> Class | None:
    if name is not None and class_of(name) not in spelling:
        raise BadInput(
            f"{table.name}: there is no class {name!r} in {table.title(label)}; "
            f"the classes are {listing(spelling.values(), MAX_CLASSES)}"
        )
    return None if name is None else class_of(name)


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

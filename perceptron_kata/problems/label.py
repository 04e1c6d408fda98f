"""Which column is the label? Where two could be, the user is asked."""

from collections.abc import Sequence

from ..bad_input import BadInput
from ..wording import listing
from .classes import MAX_CLASSES, Class, class_of
from .columns import find, is_headed_label, numbers_rows
from .header import Table

SIGNS = {-1, 0, 1}


def label_column(table: Table, name: str | None, features: Sequence[int]) -> int:
    """The column that was named, or else one headed as a label, or else the last."""
    if name is not None:
        found = find(table, name, "--label")
        if len(found) > 1:
            raise BadInput(f"--label takes one column, not the range {name}")
        return found[0]
    last = len(table.columns) - 1
    free = [j for j in range(last + 1) if j not in features]
    candidates = [j for j in free if is_headed_label(table, j)]
    if not candidates:
        candidates = [last]
        if last >= 2 and is_remark(table, last):
            candidates += [j for j in free[:-1] if could_be_label(table, j)][-1:]
    elif last not in candidates and last in free and stands_out(table, last, candidates):
        candidates.append(last)
    if len(candidates) > 1:
        names = listing(repr(table.title(j)) for j in sorted(candidates))
        raise BadInput(
            f"{table.name}: more than one column could be the label: {names}; "
            "say which with --label"
        )
    return candidates[0]


def classes_in(table: Table, j: int) -> set[Class]:
    """The different values in a column, or enough of them to show that they are too many."""
    found: set[Class] = set()
    for cell in dict.fromkeys(table.columns[j]):
        meaning = class_of(cell)
        if meaning is not None:
            found.add(meaning)
        if len(found) > MAX_CLASSES:
            break
    return found


def is_remark(table: Table, j: int) -> bool:
    """Whether a column says the same in every row, and that is not one of the usual labels."""
    classes = classes_in(table, j)
    return len(classes) == 1 and not classes <= SIGNS


def could_be_label(table: Table, j: int) -> bool:
    """Whether a column holds a few words or small whole numbers."""
    classes = classes_in(table, j)
    if not 2 <= len(classes) <= MAX_CLASSES or numbers_rows(table, j):
        return False
    if len(classes) > 2 and 2 * len(classes) > len(table.lines):
        return False
    return all(isinstance(c, str) or (c % 1 == 0 and abs(c) <= MAX_CLASSES) for c in classes)


def stands_out(table: Table, j: int, labels: Sequence[int]) -> bool:
    """Whether a column looks like a label beside the features: words, or the only 0s and 1s."""
    if not could_be_label(table, j):
        return False
    stem = table.title(j).rstrip("0123456789")
    if stem != table.title(j) and table.title(j - 1).startswith(stem):
        return False  # the last of a series, such as pixel783
    classes = classes_in(table, j)
    if any(isinstance(c, str) for c in classes):
        return True
    others = [k for k in range(j) if k not in labels]
    all_binary = all(classes_in(table, k) <= SIGNS for k in others)
    return len(classes) == 2 and classes <= SIGNS and not all_binary

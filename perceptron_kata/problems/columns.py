"""Choose a table's features and its label, and read them. Where two columns could be, ask."""

import re
from collections import Counter
from collections.abc import Sequence

from ..bad_input import BadInput
from ..wording import listing
from .cells import LARGEST, MISSING, doubtful, feature_values, is_word, plain_values, tidy
from .classes import Class, class_of, folded
from .table import Table

# "User ID", "PassengerId" and "userid" name a row. "Acid" and "humid" do not.
ROW_NUMBERS = re.compile(
    r"(?i:|index|rownames|row\.names|#|n[or]\.?|unnamed: \d+|(.*[\W_])?id"
    r"|(user|passenger|customer|student|patient|sample|record|row)id)|.*[a-z]I[dD]"
)
LABEL = re.compile(r"(class[ _]?)?labels?|class(es)?|targets?")
USUAL_LABELS = {-1, 0, 1}
MAX_CLASSES = 20


def find(table: Table, name: str, option: str) -> list[int]:
    """The columns, from 0, that a header name, a number from 1 or a range such as 3-32 means."""
    width, header = len(table.columns), table.header or []
    span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", name.strip())
    if span and 1 <= int(span[1]) <= int(span[2] or span[1]) <= width:
        return list(range(int(span[1]) - 1, int(span[2] or span[1])))
    found = [j for j, title in enumerate(header) if title == name.strip()]
    found = found or [j for j, title in enumerate(header) if folded(title) == folded(name)]
    if len(found) == 1:
        return found
    known = f"1 to {width}" + (f": {listing(map(table.title, range(width)), 40)}" if header else "")
    cause = "more than one column is" if found else "no column is"
    raise BadInput(f"{table.name}: {option}: {cause} called {name!r}; the columns are {known}")


def named_columns(table: Table, names: str) -> list[int]:
    """The columns that --features names."""
    if folded(names) in map(folded, table.header or []):  # A name may hold a comma.
        return find(table, names, "--features")
    return [j for name in names.split(",") for j in find(table, name, "--features")]


def is_headed_label(table: Table, j: int) -> bool:
    return table.header is not None and bool(LABEL.fullmatch(folded(table.header[j])))


# ── The features ──


def feature_columns(
    table: Table, label: int, named: list[int] | None
) -> tuple[dict[int, Sequence[float | None]], list[str]]:
    """The values of each feature column, None where missing, and the columns that were left out."""
    if named and label in named:
        raise BadInput(
            f"{table.name}: --features includes {table.title(label)}, which is the label; "
            "name another with --label"
        )
    features: dict[int, Sequence[float | None]] = {}
    left_out, commas = [], False
    for j in named or [j for j in range(len(table.columns)) if j != label]:
        if not named and not features and numbers_rows(table, j):
            left_out.append(f"{table.title(j)} (row numbers)")
            continue
        if not named and is_headed_label(table, j):
            left_out.append(f"{table.title(j)} (headed as a label; --features can add it)")
            continue
        plain = plain_values(table.columns[j])
        values = plain or careful_values(table, j, wanted=bool(named))
        if values:
            features[j] = values
            commas = commas or (not plain and "," in "".join(table.columns[j]))
        else:
            kind = "text" if any(map(is_word, table.columns[j])) else "empty"
            left_out.append(f"{table.title(j)} ({kind})")
    if not features:
        raise BadInput(
            f"{table.name}: no usable feature: apart from the label ({table.title(label)}), "
            "no column holds numbers; check the separator and --label"
        )
    # Where commas may be decimal marks, as between semicolons, a point may group thousands.
    if commas or table.separator == ";":
        refuse_doubtful(table, list(features))
    return features, left_out


def numbers_rows(table: Table, j: int) -> bool:
    if table.header is None or not ROW_NUMBERS.fullmatch(table.header[j]):
        return False
    return all(re.fullmatch(r"\s*#?\d+(\.0+)?\s*", cell) for cell in table.columns[j])


def careful_values(table: Table, j: int, wanted: bool) -> list[float | None] | None:
    """A column with gaps or odd cells, or None if it is text. A typo among numbers is an error."""
    column = table.columns[j]
    values = feature_values(column)
    words = [i for i, v in enumerate(values) if v is None and column[i].strip() not in MISSING]
    if not wanted and len(values) - values.count(None) < max(1, len(words)):
        return None
    if words:
        if column[words[0]].lstrip().startswith("#") and j == 0:
            cure = "put a space after the # if this line is a comment"
        elif table.header is None and words[0] == 0:
            cure = "say --header if this line names the columns"
        else:
            cure = "leave the column out with --features"
        raise table.fault(words[0], j, f"is not a number; correct it, or {cure}")
    for i, v in enumerate(values):
        if v is not None and abs(v) > LARGEST:
            raise table.fault(i, j, f"is infinite or too large to square; the limit is {LARGEST:g}")
    return values


def refuse_doubtful(table: Table, used: Sequence[int]) -> None:
    cell = doubtful([cell for j in used for cell in table.columns[j]])
    if cell is None:
        return
    for j in used:
        cells = [tidy(other) for other in table.columns[j]]
        if cell in cells:
            raise table.fault(
                cells.index(cell),
                j,
                "could be read in two ways, with a decimal mark or a thousands mark; save the "
                "table with commas between the cells, a decimal point and no thousands mark",
            )


# ── The label ──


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
        if last >= 2 and is_unlike_a_label(table, last):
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


def labels_in(table: Table, j: int) -> list[str | None]:
    """The label of each row, or None where it is missing. A typo among numbers is an error."""
    column, counts = table.columns[j], Counter(table.columns[j])
    given = {cell: cell for cell in counts if cell.strip() not in MISSING}
    words = [cell for cell in given if isinstance(class_of(cell), str)]
    numbers = sum(counts[cell] for cell in given) - sum(counts[word] for word in words)
    are_typos = numbers > len(words) + 1 and all(counts[word] == 1 for word in words)
    for word in words:
        if "\n" in word.strip():
            raise table.fault(column.index(word), j, "runs over several lines; is a quote astray?")
        if are_typos:
            raise table.fault(column.index(word), j, "is not a number, as the other labels are")
    return list(map(given.get, column))


def classes_in(table: Table, j: int) -> set[Class]:
    """The different values in a column, or enough of them to show that they are too many."""
    found: set[Class] = set()
    for cell in dict.fromkeys(table.columns[j]):
        if cell.strip() not in MISSING:
            found.add(class_of(cell))
        if len(found) > MAX_CLASSES:
            break
    return found


def is_unlike_a_label(table: Table, j: int) -> bool:
    """Whether a column holds the same remark in every row, or measurements with decimals."""
    classes = classes_in(table, j)
    if len(classes) == 1:
        return not classes <= USUAL_LABELS
    return len(classes) > 2 and any(isinstance(c, float) and c % 1 for c in classes)


def could_be_label(table: Table, j: int) -> bool:
    """Whether a column holds a few words or small whole numbers."""
    classes = classes_in(table, j)
    if not 2 <= len(classes) <= MAX_CLASSES or numbers_rows(table, j):
        return False
    if len(classes) > 2 and 2 * len(classes) > len(table.lines):
        return False
    return all(
        isinstance(c, str) or (c % 1 == 0 and -MAX_CLASSES <= c <= MAX_CLASSES) for c in classes
    )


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
    all_binary = all(classes_in(table, k) <= USUAL_LABELS for k in others)
    return len(classes) == 2 and classes <= USUAL_LABELS and not all_binary

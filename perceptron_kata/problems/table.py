"""From text to a table: split it into rows of cells, and tell title, header and body apart."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..bad_input import BadInput
from ..wording import count, shortened
from .cells import is_number, is_word, truth

MAX_LINES, MAX_COLUMNS, MAX_CELLS = 250_000, 5_000, 5_000_000
SAMPLE = 30  # the rows that decide a table's layout

# Comments, and Markdown's fences and rules.
# "#," heads a column of row numbers, and #N/A or #DIV/0! is a spreadsheet's cell.
COMMENT = re.compile(r"\s*+(#(?![,;\t]|N/A|[A-Z/0]+[!?])|%\s|//|```|(?=[-=|:+ ]*+$).*--)")
TOUCHING = re.compile(r"\s*#[^\s#]")
REMARK = re.compile(r'^( *[-+.\d][^"#]*)\s# .*')  # at the end of a row that starts with a number
OTHER_FORMATS = {
    "JSON": r'\s*(\{|\[\s*([{"]|\["|$))',
    "a list or tuple in brackets": r"\s*[\[(]+\s*[-+.\d]",
    "markup": r"\s*<([?!]|html|table|svg)",
    "ARFF": r"@relation",
    "LIBSVM's sparse format": r"[+-]?[\d.]+( \d+:[-+.\de]+)+\s*$",
}


class Table(NamedTuple):
    name: str
    header: list[str] | None
    columns: list[tuple[str, ...]]
    lines: list[int]  # the line of the file that each row starts on
    separator: str
    titles: list[int]  # lines above the table that were passed over
    commented: list[int]  # comments that look like rows

    def title(self, column: int) -> str:
        return (self.header and self.header[column]) or f"column {column + 1}"

    def fault(self, row: int, column: int, cause: str) -> BadInput:
        named = (
            f" ({shortened(self.header[column])})" if self.header and self.header[column] else ""
        )
        cell = shortened(self.columns[column][row].strip())
        return BadInput(
            f"{self.name}, line {self.lines[row]}, column {column + 1}{named}: {cell!r} {cause}"
        )


class Row(NamedTuple):
    line: int
    cells: list[str]


class Split(NamedTuple):
    rows: list[Row]  # those that hold anything
    separator: str
    commented: list[int]  # the lines of comments that look like rows


def parse(text: str, name: str, has_header: bool | None = None) -> Table:
    """Read a table. Whether it has a header is worked out unless the user has said."""
    rows, separator, commented = split(text, name)
    sample = [row.cells for row in rows[:SAMPLE] if any(map(is_number, row.cells))]
    if not sample:
        raise BadInput(f"{name}: no row holds a number, so there is no usable row or feature")
    width = commonest(map(filled, sample))
    head = header_row(rows, sample, width, has_header, separator)
    start = 0 if head is None else head + 1
    while head is None and start < len(rows) - 1 and is_title(rows[start].cells, width):
        start += 1
    body, header = rows[start:], None
    if not body:
        raise BadInput(f"{name}: there are no rows under the header")
    if head is not None:
        header = [cell.strip() for cell in rows[head].cells]
        if len(header) == width - 1 and names_rows([row.cells[0] for row in body]):
            header.insert(0, "")  # R writes no name above its row names.
        if len(header) < width and len(body) > 1:
            raise BadInput(
                f"{name}, line {rows[head].line}: the header has {count(len(header), 'cell')}, "
                f"but the rows have {width}"
            )
        width = max(filled(header), min(width, len(header)))
        header = header[:width]
    for line, cells in body:
        if len(cells) != width and not len(cells) > width >= filled(cells):
            size = len(cells) if len(cells) < width else filled(cells)
            kind = "short" if size < width else "long"
            raise BadInput(
                f"{name}, line {line}, column {min(size, width) + 1}: a {kind} row, "
                f"with {count(size, 'cell')} where the table has {width}"
            )
    columns = list(zip(*(row.cells for row in body), strict=False))[:width]
    titles = [row.line for row in rows[: start if head is None else head]]
    table = Table(
        name=name,
        header=header,
        columns=columns,
        lines=[row.line for row in body],
        separator=separator,
        titles=titles,
        commented=commented,
    )
    if has_header is None and header is None and odd_one_out(columns[-1]):
        raise table.fault(
            0,
            width - 1,
            (
                "occurs nowhere else, so this line may be a header or a typo; "
                "say --header or --no-header"
            ),
        )
    return table


# ── Rows of cells ──


def split(text: str, name: str) -> Split:
    if text.count("\n") > MAX_LINES:
        raise BadInput(f"{name}: more lines than the limit of {MAX_LINES:,}")
    lines = text.split("\n")
    sample = sample_of(lines, name)
    separator = separator_of(sample)
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    widths = [line.count(separator) + 1 for line in lines]
    if max(widths) > MAX_COLUMNS or sum(widths) > MAX_CELLS:
        raise BadInput(f"{name}: past the limit of {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells")
    rows, comments = rows_and_comments(lines, separator, name)
    lookalikes = like_rows(comments, rows)
    # A mark that touches the cell, as in "#1" or "#ff0000", is part of it.
    marked = [row for row in lookalikes if TOUCHING.match(row.cells[0])]
    if not rows and not marked:
        raise BadInput(f"{name}: the file is empty, or holds only comments")
    commented = [row.line for row in lookalikes if not TOUCHING.match(row.cells[0])]
    return Split(sorted(rows + marked), separator, commented)


def sample_of(lines: list[str], name: str) -> list[str]:
    """The first lines that may be rows. A file in another format is refused."""
    filled = (line[:2000] for line in lines if line.strip(" \t,;"))
    first = list(islice((line for line in filled if not COMMENT.match(line)), SAMPLE))
    for form, pattern in OTHER_FORMATS.items():
        if first and re.match(pattern, first[0], re.I):
            number = next(i for i, line in enumerate(lines, 1) if line.startswith(first[0]))
            raise BadInput(f"{name}, line {number}: this is {form}, not a table; save it as CSV")
    if len(first) < 2:
        first += [line[:2000] for line in lines[: 10 * SAMPLE] if TOUCHING.match(line)][:SAMPLE]
    if not first:
        raise BadInput(f"{name}: the file is empty, or holds only comments")
    return [REMARK.sub(r"\1", line) for line in first]


def rows_and_comments(lines: list[str], separator: str, name: str) -> tuple[list[Row], list[Row]]:
    """A comment can begin only where a row could, so its mark is safe inside a quoted cell."""
    rows, comments, start = [], [], 1

    def feed() -> Iterator[str]:
        # csv lets an open quote run on to the end. One more empty line shows when it has.
        for number, line in enumerate([*lines, ""], start=1):
            if number == start and COMMENT.match(line):
                comments.append(Row(number, cells_of(line[:100_000], separator)))
                line = ""
            elif number == start and "# " in line:
                line = REMARK.sub(r"\1", line).rstrip(" ")
            yield line + "\n"

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise BadInput(f"{name}, line {start}: a quote opens and never closes")
            if any(map(str.strip, cells)):
                rows.append(Row(start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{name}, line {start}: an open quote or a huge cell: {error}") from None
    return rows, comments


def like_rows(comments: list[Row], rows: list[Row]) -> list[Row]:
    """The comments that are as wide as the table, and have numbers where its rows have."""
    sample = [row.cells for row in rows[:SAMPLE] if any(map(is_number, row.cells))]
    sample = sample or [row.cells for row in comments[-SAMPLE:] if any(map(is_number, row.cells))]
    if not comments or not sample:
        return []
    width = commonest(map(len, sample))
    sample = [cells for cells in sample if len(cells) == width]
    numeric = [j for j in range(width) if 2 * sum(is_number(c[j]) for c in sample) > len(sample)]

    def fits(cells: list[str]) -> bool:
        if len(cells) != width:
            return False
        bare = [cells[0].lstrip("#%/ "), *cells[1:]]
        under = [bare[j] for j in numeric if j > 0 or len(numeric) == 1]
        return any(map(is_number, under)) and not any(map(is_word, under))

    return [row for row in comments if fits(row.cells)]


def cells_of(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def separator_of(sample: Sequence[str]) -> str:
    """The mark that leaves the largest share of numbers, or else a space."""
    sample = [line for line in sample if re.search(r"\d", line)] or sample

    def cut(mark: str) -> list[list[str]]:
        lines = (" ".join(line.split()) for line in sample) if mark == " " else sample
        return [cells_of(line, mark) for line in lines]

    def numbers(mark: str) -> float:
        cells = [cell for row in cut(mark) if len(row) > 1 for cell in row if cell.strip()]
        return sum(map(is_number, cells)) / len(cells) if cells else 0

    def mostly(facts: Iterable[bool]) -> bool:
        return 2 * sum(facts) >= len(sample)

    def several_numbers(cell: str) -> bool:
        return len(cell.split()) > 1 and all(map(is_number, cell.split()))

    marks = [mark for mark in "\t;|," if mostly(mark in line for line in sample)]
    shares = {mark: numbers(mark) for mark in marks}
    # Cutting at decimal commas leaves numbers too, so an earlier mark wins a close call.
    best = next((mark for mark in marks if shares[mark] >= 0.6 * max(shares.values())), " ")
    if best == "\t":  # Tabs may only align columns, or be mixed with spaces.
        even = [max(Counter(map(len, cut(mark))).values()) for mark in " \t"]
        spaces = even[0] > even[1] or mostly(any(map(several_numbers, row)) for row in cut(best))
    else:  # Commas may all be decimal marks.
        spaces = mostly(
            len(row) > 1 and all(is_number(cell) for cell in row if best in cell)
            for row in cut(" ")
        )
    return " " if spaces or (not shares.get(best) and numbers(" ")) else best


def commonest(values: Iterable[int]) -> int:
    """The most frequent value, and of several the first."""
    return Counter(values).most_common(1)[0][0]


# ── The header ──


def header_row(
    rows: Sequence[Row],
    sample: list[list[str]],
    width: int,
    has_header: bool | None,
    separator: str,
) -> int | None:
    """The place of the header among the rows: a row of names above the first row of numbers."""
    if has_header is False:
        return None
    sample = [cells for cells in sample if filled(cells) == width]
    numeric = [
        j for j in range(width) if 2 * sum(is_number(cells[j]) for cells in sample) >= len(sample)
    ]
    candidates = []
    for i, (_, cells) in enumerate(rows[:SAMPLE]):
        below = [row.cells for row in rows[i + 1 : i + 1000] if len(row.cells) >= width]
        full = filled(cells) >= max(2, width - 1) or width == 1
        if full and (has_header or is_numbering(cells, below)):
            return i
        under = [cells[j] for j in numeric if j < len(cells)]
        words, numbers = [*filter(is_word, under)], [*filter(is_number, under)]
        if numbers and not words and len(cells) >= width:
            break
        only_names = all(truth(cell) is not None for cell in numbers)  # "No" can head a column.
        if full and words and only_names and not is_mistyped(words, cells, below):
            candidates.append(i)
    if separator == " ":  # Split at spaces, a title can have any number of cells.
        unnamed = 1 if names_rows([cells[0] for cells in sample]) else 0
        candidates = [i for i in candidates if 0 <= width - len(rows[i].cells) <= unnamed]
    # Of two rows of words the first is a title, unless the second looks like units or a typo.
    if len(candidates) > 1 and len(numeric) > 1 and distinct(rows[candidates[-1]].cells[:width]):
        return candidates[-1]
    return candidates[0] if candidates else None


def is_mistyped(words: Sequence[str], cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a lone word over numbers is a typo: it starts like one, or its row has a label."""
    if len(words) > 1:
        return False
    pairs = (pair for other in below for pair in zip(cells, other, strict=False))
    return starts_like_a_number(words[0]) or any(a == b and a.strip() for a, b in pairs)


def starts_like_a_number(cell: str) -> bool:
    return bool(re.match(r"\s*[-+.]?\d", cell))


def filled(cells: Sequence[str]) -> int:
    """The number of cells, up to the last that holds anything."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def is_title(cells: Sequence[str], width: int) -> bool:
    mostly_words = sum(map(is_word, cells)) > sum(map(is_number, cells))
    return filled(cells) != width and mostly_words and not starts_like_a_number(cells[0])


def names_rows(column: Sequence[str]) -> bool:
    return distinct(column) and all(cell.strip().isdigit() or is_word(cell) for cell in column)


def is_numbering(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row is the header 0, 1, 2, … that pandas gives to columns without a name."""
    names = [cell.strip() for cell in cells if re.search(r"\d", cell)]
    if len(names) < 2 or names != [str(j) for j in range(len(names))] or not below:
        return False
    if not cells[0].strip():
        return names_rows([other[0] for other in below])
    # Data can start 0, 1, 2 as well, so two of three further signs must agree.
    new_label = all(cells[-1:] != other[len(cells) - 1 : len(cells)] for other in below)
    decimals = all("." in other[0] for other in below[:SAMPLE])
    return [len(names) > 2, new_label, decimals].count(True) >= 2 and (
        len(names) > 2 or len(below) > 9
    )


def odd_one_out(labels: Sequence[str]) -> bool:
    """Whether the first label is a word seen once, above classes that all occur many times."""
    counts = Counter(label.strip().casefold() for label in labels)
    first = counts.pop(labels[0].strip().casefold())
    return first == 1 and is_word(labels[0]) and len(counts) > 1 and min(counts.values()) > 2

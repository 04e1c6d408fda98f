"""Split a table's text into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..bad_input import BadInput
from .cells import is_number, is_word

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


class Row(NamedTuple):
    line: int
    cells: list[str]


class Split(NamedTuple):
    rows: list[Row]  # those that hold anything
    separator: str
    commented: list[int]  # the lines of comments that look like rows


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

    marks = [mark for mark in "\t;,|" if mostly(mark in line for line in sample)]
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

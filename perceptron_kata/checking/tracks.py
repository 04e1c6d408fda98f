"""A track is a series of vectors in a program's output that could be its weights."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from perceptron import Vector

from ..problems.problem import Problem
from ..wording import count, listing, shortened
from .printed import (
    Line,
    Precision,
    could_hold,
    named_columns,
    names_w,
    places_of_the_bias,
    plain_columns,
    precision_of,
    values_of,
)


class Track(NamedTuple):
    weights: Sequence[Vector]  # in the program's own order, without the repeats
    places: Sequence[int]  # where each was first shown
    stays: Sequence[int]  # how many times in a row each was shown
    place: str = "call"  # or "line"
    precision: Precision = Precision()
    bias_first: Sequence[bool] = (False, True)  # the orders that are possible
    plain: bool = True  # whether these numbers are surely the weights
    named: bool = True  # whether the program calls them so
    last: bool = True  # whether no other w is printed further down
    lines: frozenset[int] = frozenset()  # all that it was taken from
    origin: str = ""  # that in words

    def part(self, some: slice) -> "Track":
        """The same track, with only some of its weights."""
        return self._replace(
            weights=self.weights[some], places=self.places[some], stays=self.stays[some]
        )


class Entry(NamedTuple):
    """One w of a track, as it was printed."""

    lines: tuple[int, ...]
    cells: tuple[str, ...]
    shape: tuple[str, ...]


class Offer(NamedTuple):
    entries: list[Entry]
    plain: bool = False
    named: bool = False


def tracks_in(lines: Sequence[Line], problem: Problem) -> Iterator[Track]:
    """Each track once, the likeliest first. Those that lack the bias come last."""
    width = len(problem.data[0][0])
    plain, bias_is_named = plain_entries(lines, width), False
    for track in tracks_of_size(width, plain, lines, problem):
        bias_is_named |= track.plain and track.named and sum(track.stays) > 1
        yield track
    if problem.bias and not bias_is_named:
        # A line that holds a whole w does not also hold one without its bias.
        whole = set() if begins_with_a_count(plain) else {entry.lines for entry in plain}
        plain = [entry for entry in plain_entries(lines, width - 1) if entry.lines not in whole]
        yield from tracks_of_size(width - 1, plain, lines, problem)


def tracks_of_size(
    size: int, plain: list[Entry], lines: Sequence[Line], problem: Problem
) -> Iterator[Track]:
    final, seen = without_a_summary(without_the_rows(plain, problem))[-1:], set()
    for offer in offers(lines, plain, size):
        for entries, is_plain in selections(offer, problem):
            key = tuple([(entry.lines, entry.cells) for entry in entries])
            if entries and key not in seen:
                seen.add(key)
                last = not final or final[0].lines <= entries[-1].lines
                if len(entries) == 1:  # The rest of the run may be in any line that has the room.
                    others = (line for line in lines if line.number > entries[0].lines[-1])
                    last = not any(could_hold(line.shape, size) for line in others)
                yield track_of(entries, lines, plain=is_plain, named=offer.named, last=last)


def plain_entries(lines: Sequence[Line], size: int) -> list[Entry]:
    entries = []
    for number, cells, shape in lines:
        if columns := plain_columns(shape, size):
            if len(cells) > size:
                cells, shape = picked(cells, columns), picked(shape, [*columns, columns[-1] + 1])
            entries.append(Entry(lines=(number,), cells=cells, shape=shape))
    return entries


def picked(texts: Sequence[str], columns: Sequence[int]) -> tuple[str, ...]:
    return tuple([texts[j] for j in columns])


def offers(lines: Sequence[Line], plain: list[Entry], size: int) -> Iterator[Offer]:
    def is_named(entry: Entry) -> bool:
        return len(named_columns(entry.shape)) == size

    # The lines that hold w alone: all of them, those with a name or none, and those of each shape.
    for entries in [plain, *grouped(plain, is_named), *grouped(plain, lambda entry: entry.shape)]:
        yield Offer(entries, plain=True, named=all(map(is_named, entries)))

    # The numbers that are called weights, where w takes several lines.
    called = [
        Line(number=number, cells=picked(cells, columns), shape=(*picked(shape, columns), ""))
        for number, cells, shape in lines
        if (columns := named_columns(shape))
    ]
    for entries, fills_its_lines in windows(called, size, lambda line: len(line.cells)):
        names = [text for text in entries[0].shape[:-1] if names_w(text)]
        is_one_w = fills_its_lines and len(set(names)) == len(names)  # No name comes round again.
        yield Offer(entries, plain=is_one_w, named=is_one_w)

    # Any numbers that keep their place in lines of one shape, or of one length.
    for key in (lambda line: line.shape), (lambda line: len(line.cells)):
        yield from (Offer(entries) for entries, _ in windows(lines, size, key))


def grouped(entries: list[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return sorted(groups.values(), key=len, reverse=True)


def windows(
    lines: Sequence[Line], size: int, key: Callable[[Line], Hashable]
) -> Iterator[tuple[list[Entry], bool]]:
    """For each kind of line and each place in it, the `size` numbers from there on.

    They may run on into the next lines. With each series comes whether it fills its lines.
    """
    keys, kinds = list(map(key, lines)), defaultdict(list)
    for i, kind in enumerate(keys):
        kinds[kind].append(i)
    for starts in sorted(kinds.values(), key=len, reverse=True):
        model = starts[(len(starts) - 1) // 2]
        for offset in range(len(lines[model].cells) if len(starts) > 1 else 0):
            height, numbers = 0, 0
            while numbers < offset + size and model + height < len(lines):
                numbers += len(lines[model + height].cells)
                height += 1
            if numbers < offset + size:
                break
            blocks = [i for i in starts if keys[i : i + height] == keys[model : model + height]]
            yield apart(lines, blocks, height, offset, size), numbers == size


def apart(
    lines: Sequence[Line], starts: list[int], height: int, offset: int, size: int
) -> list[Entry]:
    """An entry from each block of lines, but for the blocks that overlap an earlier one."""
    entries, free = [], 0
    for start in starts:
        if start >= free:
            free = start + height
            _, cells, shape = lines[start]
            for line in lines[start + 1 : free]:
                cells += line.cells
                shape = (*shape[:-1], shape[-1] + line.shape[0], *line.shape[1:])
            numbers, end = tuple([line.number for line in lines[start:free]]), offset + size
            entries.append(
                Entry(lines=numbers, cells=cells[offset:end], shape=shape[offset : end + 1])
            )
    return entries


def selections(offer: Offer, problem: Problem) -> Iterator[tuple[list[Entry], bool]]:
    """Other things can be printed in the very shape of w. So offer the entries without them too."""
    entries = offer.entries
    if not offer.plain:
        yield entries, False
        return
    weights = entries if offer.named else without_the_rows(entries, problem)
    yield weights, True
    yield without_a_summary(weights), True
    yield entries, False
    if len(entries) > 2 * len(problem.data):
        yield from ((entries[turn::2], False) for turn in (0, 1))  # x and w may take turns.


def without_the_rows(entries: list[Entry], problem: Problem) -> list[Entry]:
    """A table of predictions lists the x of each row in turn."""
    features = len(problem.features)
    rows, kept, at = [x[:features] for x, _ in problem.data], [], 0

    def lists_them(part: slice) -> bool:
        listed = (values_of(entries[at + row].cells[part]) for row in range(len(rows)))
        return at + len(rows) <= len(entries) and all(map(tuple.__eq__, listed, rows))

    while at < len(entries):
        if len(rows) > 2 and (lists_them(slice(features)) or lists_them(slice(-features, None))):
            at += len(rows)
        else:
            kept.append(entries[at])
            at += 1
    return kept


def without_a_summary(entries: list[Entry]) -> list[Entry]:
    """A last line with fewer decimals than the one before is a total, or the final w rounded."""
    decimals = [precision_of(entry.cells).decimals for entry in entries[-2:]]
    return entries[:-1] if len(decimals) == 2 and decimals[1] < decimals[0] else entries


def begins_with_a_count(entries: list[Entry]) -> bool:
    """Whether the first number counts lines or epochs, and is set apart or written unlike w."""
    if len(entries) < 2:
        return False
    _, cells, shape = entries[-1]
    is_apart = "[" in shape[1] or "(" in shape[1] or "." in "".join(cells[1:])
    firsts = [entry.cells[0] for entry in entries]
    if len(set(firsts)) > 2:  # An epoch has several lines.
        firsts = [first for first, _ in groupby(firsts)]
    counts = ([str(first + i) for i in range(len(firsts))] for first in (0, 1))
    return is_apart and firsts in counts


def track_of(
    entries: list[Entry], lines: Sequence[Line], plain: bool, named: bool, last: bool
) -> Track:
    runs = [list(same) for _, same in groupby(entries, key=lambda entry: values_of(entry.cells))]
    used = frozenset(number for entry in entries for number in entry.lines)
    others = sorted({line.number for line in lines} - used)
    model, origin = entries[len(entries) // 2], []
    if not plain:
        w = shortened(", ".join(model.cells), 60)
        origin.append(f"Line {model.lines[0]} is read as w = ({w}).")
    if others:
        passed = count(len(others), "line")
        origin.append(f"Passed over: {passed} with other numbers ({listing(others, 4)}).")
    return Track(
        weights=[values_of(run[0].cells) for run in runs],
        places=[run[0].lines[0] for run in runs],
        stays=[sum(entry.shape == run[-1].shape for entry in run) for run in runs],
        place="line",
        precision=precision_of({cell for run in runs for cell in run[0].cells}),
        bias_first=places_of_the_bias(model.shape),
        plain=plain and not begins_with_a_count(entries),
        named=named,
        last=last,
        lines=used,
        origin=" ".join(origin),
    )

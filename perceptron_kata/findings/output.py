"""Find the weights in all that a program printed.

Lines are grouped by their shape, and each group offers some tracks of numbers. The track that moves
most like weights is taken, and the report says what was passed over.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..bad_input import BadInput
from ..problems.problem import Problem
from ..wording import count, listing, sentences, shortened
from .history import History, readings
from .matching import Matcher
from .motion import Motion, motion_in, motion_of
from .printed import NUMBER, Line, lines_of, roundings, value_of
from .shapes import groups_of
from .tracks import Entry, Track, as_shown, tracks_in

FIRST_CHANGES = 25  # Tracks are ranked on these, and only the best on all.


class Standing(NamedTuple):
    """How likely a track is to be the weights. The earlier fields count first."""

    explained: bool
    named: bool
    clear: bool
    whole: bool  # with its bias
    bare: bool


NOWHERE = Standing(explained=False, named=False, clear=False, whole=False, bare=False)


class Output:
    def __init__(self, text: str, name: str, problem: Problem) -> None:
        self.name, self.problem, self.width = name, problem, len(problem.data[0][0])
        self.lines, self.matcher = lines_of(text, name), Matcher(problem.data)

    def histories(self) -> list[History]:
        """The likeliest weights. Where several tracks are as likely, all of them."""
        groups = groups_of(self.lines, self.width, len(self.problem.features))
        found = [track for group in groups for track in tracks_in(group, self.problem)]
        tracks = list({(id(track.group), track.columns): track for track in found}.values())
        if not tracks:
            raise BadInput(
                f"{self.name}: no weights in it; print all {self.width} at the start and after "
                "each update"
            )
        tracks = [track for track in tracks if not track.cuts_a_vector] or tracks
        if len(tracks) > 1:
            tracks = self.likeliest(tracks)
        return [self.history(track) for track in tracks]

    def motion(self, track: Track, changes: int | None) -> Motion:
        return motion_of(as_shown(track.changes(changes)), self.problem, self.matcher)

    def standing(self, track: Track, motion: Motion) -> Standing:
        still = len(track.changes(2)) == 1
        # Weights that stay at zero through many lines are no chance.
        stuck = still and len(track.group) > 3 and not any(as_shown(track.changes(1))[0].w)
        plain, whole = track.is_named or track.is_bare, len(track.columns) == self.width
        return Standing(
            explained=(motion.is_explained and (motion.sound or plain))
            or (motion.is_sound and whole and track.is_a_vector and len(track.group) > 1),
            named=track.is_named and (len(track.group) > 2 or not still),
            clear=(motion.is_clear and not still) or stuck,
            whole=whole,
            bare=not motion.is_clear and track.is_bare,
        )

    def likeliest(self, tracks: list[Track]) -> list[Track]:
        motions = [self.motion(track, FIRST_CHANGES) for track in tracks]
        standings = list(map(self.standing, tracks, motions))
        plain = [
            (len(track.group), standing.whole)
            for track, motion, standing in zip(tracks, motions, standings, strict=True)
            if standing.named or (standing.clear and motion.explained > 1 and track.is_bare)
        ]
        if any(whole and 4 * lines > max(plain)[0] for lines, whole in plain):  # It prints a bias.
            standings = [standing if standing.whole else NOWHERE for standing in standings]
        elif plain:  # It prints none, whatever a few lines seem to make together.
            standings = [s if s.explained or not s.whole else NOWHERE for s in standings]
        top = max(standings)
        best = [(t, m) for t, m, s in zip(tracks, motions, standings, strict=True) if s == top]
        if not top.clear:  # Nothing moves like weights, so take what is printed most like them.
            return [max((track for track, _ in best), key=lambda track: len(track.group))]
        highest = max(motion.score for _, motion in best)
        close: dict[tuple[tuple[str, ...], ...], Track] = {}
        for track, motion in best:
            if motion.score >= highest - 10:
                close.setdefault(tuple(entry.cells for entry in track.changes()), track)
        if len(close) == 1:
            return list(close.values())
        scored = [(self.motion(track, None).score, track) for track in close.values()]
        highest = max(score for score, _ in scored)
        return [track for score, track in scored if score == highest][:4]

    def completed(self, track: Track) -> list[Entry]:
        """The start and the final w are often printed in another shape, or with fewer digits."""
        entries = list(track.entries())
        changes = [next(same) for _, same in groupby(entries, key=lambda entry: entry.cells)]
        if len(changes) > 1 and is_copy(*changes[-2:]) and not self.is_a_run(changes[-4:]):
            copy = changes.pop()
            entries = [entry for entry in entries if entry.line.number < copy.line.number]
        if len(track.columns) < self.width:
            return entries
        first = entries[0].line.number
        last = max([entries[-1].line.number, *entries[-1].line.further])
        above = self.lone_weights(line for line in reversed(self.lines) if line.number < first)
        if above and self.is_a_run([above, *changes[:3]]):
            entries.insert(0, above)
        below = self.lone_weights(line for line in self.lines if line.number > last)
        if below and not is_copy(changes[-1], below) and self.is_a_run([*changes[-3:], below]):
            entries.append(below)
        return entries

    def lone_weights(self, lines: Iterable[Line]) -> Entry | None:
        """The first line that holds a w and nothing else."""
        for line in lines:
            if len(line.cells) == self.width:
                named = Track([line], tuple(range(self.width))).is_named
                if named or not any(line.labels[1:]):
                    return Entry(line, line.cells)
        return None

    def is_a_run(self, entries: Sequence[Entry]) -> bool:
        """Whether each of these follows from the one before by a sound update."""
        shown = as_shown(entries)
        for rounded in False, True:
            for reading in readings(shown, self.problem.bias, rounded):
                if reading.from_zero or len(shown[0].w) < self.width:
                    continue
                motion = motion_in(reading.run, self.problem, self.matcher)
                if motion.sound and motion.explained == len(shown) - 1:
                    return True
        return False

    def history(self, track: Track) -> History:
        entries = self.completed(track)
        self.refuse_typos(entries)
        runs = [list(same) for _, same in groupby(as_shown(entries), key=lambda shown: shown.w)]
        used = {number for line, _ in entries for number in (line.number, *line.further)}
        others = [line for line in self.lines if line.number not in used]
        return History(
            weights=[run[0] for run in runs],
            stays=[len(run) for run in runs],
            origin=origin(entries[len(entries) // 2], others),
            sure=track.is_named or track.is_bare or self.is_sound(track),
            more_weights=any(len(line.cells) >= len(track.columns) for line in others),
        )

    def is_sound(self, track: Track) -> bool:
        motion = self.motion(track, 4)
        return motion.is_sound and motion.is_explained

    def refuse_typos(self, entries: list[Entry]) -> None:
        cells = {cell for entry in entries for cell in entry.cells}
        typos = {cell for cell in cells if not NUMBER.fullmatch(cell)}
        for line, cells_here in entries:
            for cell in typos.intersection(cells_here):
                where = f"{self.name}, line {line.number}, column {line.cells.index(cell) + 1}"
                raise BadInput(f"{where}: {shortened(cell)!r} is not a number")


def is_copy(full: Entry, short: Entry) -> bool:
    """Whether one w could be the other, printed with fewer digits."""
    halves, finer = roundings(set(short.cells)), roundings(set(full.cells))
    pairs = zip(full.cells, short.cells, strict=True)
    return min(halves.values()) > min(finer.values()) and all(
        abs(value_of(a) - value_of(b)) <= 1.001 * halves[b] for a, b in pairs
    )


def origin(entry: Entry, others: Sequence[Line]) -> str:
    """Which numbers were taken, and which lines were not."""
    taken = passed = ""
    if len(entry.cells) < len(entry.line.cells):
        taken = (
            f"Line {entry.line.number} is read as w = ({shortened(', '.join(entry.cells), 60)})."
        )
    if others:
        numbers = listing((line.number for line in others), 4)
        passed = f"Passed over: {count(len(others), 'line')} with other numbers ({numbers})."
    return sentences(taken, passed)

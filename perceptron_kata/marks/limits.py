"""Run a learner's code in this process, stop it if it does not end, and leave no trace of it.

Counting executed lines needs no thread or signal, and gives the same mark on a slow machine.
"""

import io
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dis import opmap
from functools import lru_cache
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any

LEARNER = "learner:"  # The names of the learner's code begin with this.
LINES = 400_000  # for one test. The longest right answers need a tenth of it.
LONGEST, MOST_BITS = 100_000, 4000  # A value that doubles in a loop outgrows any count of lines.
# `while True: pass` on one line is this one instruction, and Python 3.11 reports no line for it.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])
CLEARS_A_VARIABLE = opmap.get("LOAD_FAST_AND_CLEAR")  # It begins a comprehension, from Python 3.12.


class Stuck(BaseException):
    """Raised in code that runs too long. `except Exception` does not catch it."""


class Counter:
    """Counts the learner's lines, and every call, as the code that they call takes time too.

    It never raises as a generator is entered or left. Python may be discarding that generator,
    and would then swallow the error and switch the counting off.
    """

    total = 0  # of all counts that have ended

    def __init__(self, limit: int) -> None:
        self.limit, self.count = limit, 0

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count += 1
        code = frame.f_code
        if code.co_filename.startswith(LEARNER):
            if JUMP_TO_ITSELF in code.co_code:
                frame.f_trace_opcodes = True
            return self.on_line
        spared = code.co_flags & CO_GENERATOR or code is Counter.__exit__.__code__
        if self.count > self.limit and not spared:
            raise Stuck
        return None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count += 1
        if event not in ("line", "opcode"):
            return self.on_line
        if self.count > self.limit:
            raise Stuck
        look = self.count % 97 % 7 == 0  # at uneven steps, so that no loop keeps time with them
        if look and holds_a_huge_value(frame):
            raise Stuck
        return self.on_line

    def __enter__(self) -> "Counter":
        self.before = sys.gettrace()
        sys.settrace(self.on_call)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self.before)
        Counter.total += self.count


@lru_cache
def names_in(code: CodeType) -> set[str]:
    """Its variables, but for those of comprehensions: reading one can crash Python 3.13.0."""
    instructions = zip(code.co_code[::2], code.co_code[1::2], strict=True)  # `dis` is too slow.
    places = {place for opcode, place in instructions if opcode == CLEARS_A_VARIABLE}
    hidden = {name for place, name in enumerate(code.co_varnames) if place in places}
    return {*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names} - hidden


def holds_a_huge_value(frame: FrameType) -> bool:
    values = frame.f_locals
    return any(is_huge(values.get(name)) for name in names_in(frame.f_code))


def is_huge(value: object) -> bool:
    if type(value) is int:
        return value.bit_length() > MOST_BITS
    return type(value) in (tuple, list, str) and len(value) > LONGEST  # type: ignore[arg-type]


class Listener(io.StringIO):
    """Takes the place of standard output, and keeps only the beginning."""

    def write(self, text: str) -> int:
        if self.tell() < 200:
            super().write(text[:200])
        return len(text)


@contextmanager
def apart() -> Iterator[Listener]:
    """Give the code streams of its own, and put back what it is likely to change."""
    streams, state, search = (sys.stdin, sys.stdout, sys.stderr), random.getstate(), sys.path[:]
    depth, listener = sys.getrecursionlimit(), Listener()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), listener, Listener()
    random.seed(0)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield listener
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        sys.path[:] = search
        sys.setrecursionlimit(depth)
        random.setstate(state)

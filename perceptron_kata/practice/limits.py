"""Run a learner's code in this process, stop it if it does not end, and leave no trace of it.

Counting executed lines needs no thread or signal, and gives the same mark on a slow machine.
"""

import io
import os
import random
import sys
import warnings
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dis import opmap
from functools import cache, lru_cache
from inspect import CO_GENERATOR
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from ..sources import LESSON, PACKAGE

LINES = 400_000  # for one test, or one statement outside the functions
LONGEST, MOST_BITS = 100_000, 4000  # A value that doubles in a loop outgrows any count of lines.
# `while True: pass` on one line is this one instruction, and Python 3.11 reports no line for it.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])
CLEARS_A_VARIABLE = opmap.get("LOAD_FAST_AND_CLEAR")  # It begins a comprehension, from Python 3.12.


class Stuck(BaseException):
    """Raised in code that runs too long. `except Exception` does not catch it."""


class Borrowed(BaseException):
    """Raised in an answer that hands its task to the reference."""


class Outcome(NamedTuple):
    value: Any = None
    error: BaseException | None = None
    cost: int = 0  # lines and calls


def attempt(action: Callable[[], Any], limit: int = LINES, task: str = "") -> Outcome:
    """Call something that runs a learner's code, which may not call our own function for `task`."""
    counter, before = Counter(limit, task), sys.gettrace()
    try:
        sys.settrace(counter.on_call)
        try:
            value = action()
        finally:
            counter.has_ended = True
            sys.settrace(before)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Outcome(error=error, cost=counter.count)
    if counter.alarm:  # It was raised, and the learner's code caught it.
        return Outcome(error=counter.alarm(), cost=counter.count)
    return Outcome(value=value, cost=counter.count)


@cache
def author_of(file: str) -> Literal["learner", "product", "library"]:
    """Who wrote the code with this file name. A notebook's cells have made-up names."""
    path = Path(file)
    if path.is_absolute():
        packages = [parent for parent in path.parents if parent.name == PACKAGE.name]
        if path.name in LESSON:
            packages.append(path.with_name(PACKAGE.name))
        if any((package / "__init__.py").exists() for package in packages):
            return "product"
    installed = "site-packages" in path.parts or "dist-packages" in path.parts
    standard = file.startswith(("<frozen", "<string>", os.path.dirname(os.__file__) + os.sep))
    return "library" if installed or standard else "learner"


class Counter:
    """Counts the learner's lines, and every call, as the code that they call takes time too."""

    def __init__(self, limit: int, task: str) -> None:
        self.limit, self.task = limit, task
        self.count, self.is_importing, self.has_ended = 0, False, False
        self.alarm: type[BaseException] | None = None

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.is_importing:
            return None
        self.count += 1
        code = frame.f_code
        author = author_of(code.co_filename)
        if author == "learner":
            if JUMP_TO_ITSELF in code.co_code:
                frame.f_trace_opcodes = True
            return self.on_line
        if author == "product":
            if self.task in code.co_qualname and code.co_qualname.split(".")[0] == self.task:
                raise self.stop(Borrowed)
        elif code.co_name == "_find_and_load":  # Python's own name for importing a module
            self.is_importing = True
            return self.on_import
        # Python may be entering a generator only to discard it, and would swallow the error.
        if self.count > self.limit and not code.co_flags & CO_GENERATOR:
            raise self.stop(Stuck)
        return None

    def on_import(self, frame: FrameType, event: str, argument: object) -> Any:
        self.is_importing = event != "return"
        return self.on_import

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count += 1
        if event in ("line", "opcode"):
            look = self.count % 97 % 7 == 0  # at uneven steps, so that no loop keeps time with them
            if self.count > self.limit or (look and holds_a_huge_value(frame)):
                raise self.stop(Stuck)
        return self.on_line

    def stop(self, alarm: type[BaseException]) -> BaseException:
        """An error to raise. That ends Python's tracing, so resume if a bare `except` drops it."""
        self.alarm, self.limit, error = alarm, 0, alarm()
        weakref.finalize(error, self.resume).atexit = False
        return error

    def resume(self) -> None:
        if self.has_ended:
            return
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not attempt.__code__:
            if author_of(frame.f_code.co_filename) == "learner":
                frame.f_trace = self.on_line
            frame = frame.f_back
        sys.settrace(self.on_call)


@lru_cache
def names_in(code: CodeType) -> set[str]:
    """Its variables, but for those of comprehensions: reading one can crash Python 3.13.0."""
    instructions = zip(code.co_code[::2], code.co_code[1::2], strict=True)  # `dis` is too slow.
    places = {place for opcode, place in instructions if opcode == CLEARS_A_VARIABLE}
    hidden = {name for place, name in enumerate(code.co_varnames) if place in places}
    return {*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names} - hidden


def holds_a_huge_value(frame: FrameType) -> bool:
    value: Any
    for value in map(frame.f_locals.get, names_in(frame.f_code)):
        if type(value) is int and value.bit_length() > MOST_BITS:
            return True
        if type(value) in (tuple, list, str) and len(value) > LONGEST:
            return True
    return False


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

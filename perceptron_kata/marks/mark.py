"""The result of grading."""

from typing import Literal, NamedTuple

Kind = Literal[
    "blank",
    "missing",  # There is no such function.
    "unreadable",  # a syntax error
    "unloadable",  # Code outside the functions failed.
    "stuck",
    "exit",
    "error",
    "wrong",
]
EXIT = "Your code ended the whole program. Take out any call to exit."


class Failure(NamedTuple):
    kind: Kind
    file: str  # the learner's file or cell
    line: int
    text: str = ""  # that line, if the fault is known to lie there
    test: str = ""  # the claim that failed
    call: str = ""
    checks: str = ""  # the assertion, where the call alone does not explain the values
    expected: str = ""
    got: str = ""
    cause: str | None = None  # only what has been shown

    @property
    def is_unknown(self) -> bool:
        """Whether the function was never reached, so that it may well be right."""
        return self.kind in ("unreadable", "unloadable")


class Mark(NamedTuple):
    key: str
    file: str
    line: int  # of the definition
    failure: Failure | None = None
    printed: str = ""  # the first thing that the function printed

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]

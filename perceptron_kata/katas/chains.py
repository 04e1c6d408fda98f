"""Proofs as chains of lines, and the test of such a proof.

A chain starts at one side of a claim and ends at the other. Each link gives the next line, how it
stands to the line before, and one reason. This shows 3(a + 1) ≤ 9, where "small a" says a ≤ 2:

    chain(
        3 * (a + 1),
        equals(3 * a + 3, by="algebra"),
        at_most(9, by="small a"),
    )

A link is tested on many cases in which its own reason holds, while the others hold or fail by
chance. You need only the part of this file that is headed "Writing a proof".
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isclose
from numbers import Real
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

# ── Writing a proof ──


class Flaw(AssertionError):
    """What is wrong with a proof, in words."""


class Link(NamedTuple):
    relation: str
    line: float
    reason: str


class Chain(NamedTuple):
    lines: list[float]  # Link 1 leads from the first of them to the second.
    links: tuple[Link, ...]


def chain(start: float, *links: Link) -> Chain:
    if isinstance(start, Link) or {type(link) for link in links} - {Link}:
        raise Flaw(
            "A chain begins with a plain line, one side of the claim. Each line after it goes "
            "inside equals(…), at_most(…) or at_least(…)."
        )
    return Chain([start, *[link.line for link in links]], links)


def equals(line: float, by: str) -> Link:
    """The line before = this line."""
    return Link("=", line, by)


def at_most(line: float, by: str) -> Link:
    """The line before ≤ this line."""
    return Link("≤", line, by)


def at_least(line: float, by: str) -> Link:
    """The line before ≥ this line."""
    return Link("≥", line, by)


# ── Stating a theorem ──

Case = SimpleNamespace  # a value for each argument of the proof, by its name
Formula = tuple[str, Callable[[Case], Any]]  # in words, and in Python

# What an argument can be, the simplest first. Among these values each reason meets its edge.
VECTOR = (0, 0), (1, 0), (-1, 0), (0, 1), (2, 0), (1, 1), (0.5, 0), (0, -1), (0.6, 0.8), (-1, 2)
DIRECTION = VECTOR[1:]  # for a w*
LABEL = +1, -1
NUMBER = 0, 1, -1, 2, 0.5, -2, 3
LENGTH = 1, 0, 2, 0.5, 3
POSITIVE = 1, 2, 0.5, 3, 4, 0.25
FROM_ZERO = 0, 1, 2, 3, 4, 9
FROM_ONE = 1, 2, 3, 4, 9

CASES = 200
ALGEBRA: Formula = "", lambda case: True


def holds(left: float, relation: str, right: float) -> bool:
    """Whether left = right, left ≤ right or left ≥ right, give or take rounding."""
    if isclose(left, right, rel_tol=1e-9, abs_tol=1e-9):
        return True
    return (relation == "≤" and left < right) or (relation == "≥" and left > right)


class Theorem(NamedTuple):
    """small ≤ large, for all the arguments for which the reasons hold."""

    arguments: Mapping[str, Sequence[Any]]  # what each can be, in the order of the proof's own
    small: Formula
    large: Formula
    reasons: Mapping[str, Formula]  # "algebra" is always offered too.

    def cases(self) -> Iterator[Case]:
        """First with the simple values; then also in more dimensions, and with any numbers."""
        random = Random(0)
        for number in range(CASES):
            plain = number < CASES // 2
            dim = 2 if plain else random.choice([1, 3, 5])
            values = [draw(kind, random, plain, dim) for kind in self.arguments.values()]
            yield Case(**dict(zip(self.arguments, values, strict=True)))

    def reason(self, name: object) -> Formula | None:
        """By its name, however its dash and its capitals are typed."""
        offered = {key.lower(): reason for key, reason in self.reasons.items()}
        return (offered | {"algebra": ALGEBRA}).get(str(name).lower().replace("–", "-"))

    def assumes(self, case: Case) -> bool:
        return all(is_true(case) for _, is_true in self.reasons.values())

    def check(self, proof: Callable[..., Chain]) -> None:
        """Raise a Flaw at the first thing that is wrong with a proof."""
        __tracebackhide__ = True  # pytest then shows the words, and not this code.
        flaw = Reading(self, proof).flaw()
        if flaw:
            raise Flaw(flaw)


def draw(kind: Sequence[Any], random: Random, plain: bool, dim: int) -> Any:
    if plain or kind in (LABEL, FROM_ZERO, FROM_ONE):
        return random.choice(kind)
    size = round(20 ** random.uniform(-1, 1), 2)
    if kind in (VECTOR, DIRECTION):
        return tuple([round(size * random.gauss(), 2) for _ in range(dim)])
    return random.choice(kind) * random.choice([1, size])


# ── Testing a proof ──

Worked = tuple[Case, Chain]


class Reading:
    """One proof of one theorem, worked out on every case."""

    def __init__(self, theorem: Theorem, proof: Callable[..., Chain]) -> None:
        self.theorem, self.proof = theorem, proof
        self.worked = [self.work_out(case) for case in theorem.cases()]

    def work_out(self, case: Case) -> Worked:
        chain = self.proof(*vars(case).values())
        if not isinstance(chain, Chain):
            raise Flaw("A proof must return chain(first line, link, link, …).")
        for number, line in enumerate(chain.lines):
            if isinstance(line, bool) or not isinstance(line, (float, int, Real)):
                where = f"The line of link {number}" if number else "The first line"
                raise Flaw(f"{where} is {line!r}. Each line must be one number, as a·b is.")
        return case, chain

    def flaw(self) -> str | None:
        forms = [[(x.relation, str(x.reason)) for x in chain.links] for _, chain in self.worked]
        for links in dict.fromkeys(map(tuple, forms)):
            if flaw := self.flaw_of_form(links):
                return flaw
        for number in range(1, max(map(len, forms)) + 1):
            if flaw := self.flaw_of_link(number):
                return flaw
        return self.flaw_of_ends({relation for links in forms for relation, _ in links})

    def flaw_of_form(self, links: Sequence[tuple[str, str]]) -> str | None:
        for number, (relation, reason) in enumerate(links, start=1):
            if self.theorem.reason(reason) is None:
                offered = ", ".join(map(repr, ["algebra", *self.theorem.reasons]))
                return f"Link {number} says {reason!r}, which is not offered. Use one of {offered}."
            if self.theorem.reason(reason) is ALGEBRA and relation != "=":
                return (
                    f"Link {number} says 'algebra', which gives only `equals`. An inequality needs "
                    "one of the other reasons."
                )
        relations = [relation for relation, _ in links]
        if "≤" in relations and "≥" in relations:
            up, down = relations.index("≤") + 1, relations.index("≥") + 1
            return (
                f"Link {up} says at_most, and link {down} says at_least. A chain that leans both "
                "ways says nothing about its two ends."
            )
        if len(links) < 2:
            return "A single link only states the claim. Find a line between its two sides."
        return None

    def flaw_of_link(self, number: int) -> str | None:
        def fails(case: Case, chain: Chain, relation: str = "") -> bool:
            if number > len(chain.links):
                return False
            link, before = chain.links[number - 1], chain.lines[number - 1]
            if holds(before, relation or link.relation, link.line):
                return False
            return bool((self.theorem.reason(link.reason) or ALGEBRA)[1](case))

        found = self.counter_example(fails)
        if found is None:
            return None
        case, chain = found
        link = chain.links[number - 1]
        reason = self.theorem.reason(link.reason) or ALGEBRA
        before, after = figures(chain.lines[number - 1], link.line)
        sign = {"=": "≠", "≤": ">", "≥": "<"}[link.relation]
        words = f"Link {number} says {link.reason!r}. With {self.written(case)}, "
        if reason is ALGEBRA:
            words += f"the line before is {before}, and this line is {after}."
        else:
            words += f"{reason[0]}, and yet {before} {sign} {after}."
        for relation, name in ("≤", "at_most"), ("≥", "at_least"):
            if reason is not ALGEBRA and not any(fails(*one, relation) for one in self.worked):
                return f"{words} This reason gives {name} here."
        if self.theorem.assumes(case):
            return f"{words} No other reason would help, so check each term of the line."
        return f"{words} What else did you use?"

    def flaw_of_ends(self, relations: set[str]) -> str | None:
        """For a chain whose links all hold."""
        small, large = self.theorem.small, self.theorem.large
        first, last = (large, small) if "≥" in relations else (small, large)
        for position, side, verb in (0, first, "start"), (-1, last, "end"):
            if found := self.miss(position, side):
                case, chain = found
                yours, wanted = figures(chain.lines[position], side[1](case))
                return (
                    f"Every link holds, but the claim is {small[0]} ≤ {large[0]}, so this chain "
                    f"must {verb} at {side[0]}. With {self.written(case)}, that is {wanted}, and "
                    f"your line is {yours}. Add a link, or multiply every line by one factor."
                )
        return None

    def miss(self, position: int, side: Formula) -> Worked | None:
        """A case in which the line at this position is not this side of the claim."""
        return self.counter_example(
            lambda case, chain: not holds(chain.lines[position], "=", side[1](case))
        )

    def counter_example(self, fails: Callable[[Case, Chain], bool]) -> Worked | None:
        """A simple case that fails: if there is one, a case in which all the reasons hold."""
        failing = [one for one in self.worked if fails(*one)]
        if not failing:
            return None

        def fails_anyway(case: Case, chain: Chain) -> bool:
            return self.theorem.assumes(case) and fails(case, chain)

        nearby = [one for case, _ in failing[:5] for one in self.variations(case, simpler=False)]
        for found in failing + nearby:
            if fails_anyway(*found):
                return self.simplest(found, fails_anyway)
        return self.simplest(failing[0], fails)

    def simplest(self, found: Worked, fails: Callable[[Case, Chain], bool]) -> Worked:
        for other in self.variations(found[0], simpler=True):
            if fails(*other):
                return self.simplest(other, fails)
        return found

    def variations(self, case: Case, simpler: bool) -> Iterator[Worked]:
        """The cases in which one value is replaced by a plain one, or only by a simpler one."""
        for name, kind in self.theorem.arguments.items():
            now = getattr(case, name)
            if isinstance(now, tuple):
                kind = [(*vector, 0, 0, 0)[: len(now)] for vector in kind]
            for value in kind[: kind.index(now)] if simpler and now in kind else kind:
                yield self.work_out(Case(**vars(case) | {name: value}))

    def written(self, case: Case) -> str:
        parts = []
        for name, value in vars(case).items():
            if isinstance(value, tuple):
                parts.append(f"{name} = ({', '.join(f'{entry + 0:.4g}' for entry in value)})")
            else:
                sign = "+" if self.theorem.arguments[name] is LABEL else ""
                parts.append(f"{name} = {value:{sign}g}")
        return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def figures(a: float, b: float) -> tuple[str, str]:
    """Two numbers, with enough digits to tell them apart."""
    a, b = round(float(a), 12) + 0.0, round(float(b), 12) + 0.0
    digits = 4 if f"{a:.4g}" != f"{b:.4g}" else 12
    return f"{a:.{digits}g}", f"{b:.{digits}g}"

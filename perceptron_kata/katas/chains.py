"""Proofs as chains of lines, and the test of such a proof.

A chain starts at one side of a claim and ends at the other. Each link gives the next line, how it
stands to the line before, and one reason. This shows 3(a + 1) ≤ 9, where "small a" says a ≤ 2:

    chain(
        3 * (a + 1),
        equals(3 * a + 3, by="algebra"),
        at_most(9, by="small a"),
    )

A link is tested on many cases in which its own reason holds, while the others hold or fail by
chance. You need only the first four functions of this file.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import hypot
from numbers import Real
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

# ── Writing a proof ──


class Link(NamedTuple):
    relation: str
    line: float
    reason: str


class Chain(NamedTuple):
    start: float
    links: tuple[Link, ...]


def chain(start: float, *links: Link) -> Chain:
    return Chain(start, links)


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
LABEL = +1, -1
POSITIVE = 1, 2, 0.5, 3, 4, 0.25
FROM_ZERO = 0, 1, 2, 3, 4, 9
FROM_ONE = 1, 2, 3, 4, 9

CASES = 300
ALGEBRA: Formula = "", lambda case: True


class Flaw(AssertionError):
    """What is wrong with a proof, in words."""


def holds(left: float, relation: str, right: float) -> bool:
    """Whether left = right, left ≤ right or left ≥ right, give or take rounding."""
    rounding = 1e-9 * max(1, abs(left), abs(right))
    at_most, at_least = left <= right + rounding, left >= right - rounding
    return {"≤": at_most, "≥": at_least, "=": at_most and at_least}[relation]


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
    if plain or kind not in (VECTOR, POSITIVE):
        return random.choice(kind)
    size = round(20 ** random.uniform(-1, 1), 2)
    if kind is POSITIVE:
        return size
    vector = [random.gauss() for _ in range(dim)]
    length = hypot(*vector)
    if random.random() < 1 / 3:
        return tuple([entry / length for entry in vector])
    return tuple([round(size * entry, 2) for entry in vector])


# ── Testing a proof ──


class Reading:
    """One proof of one theorem, worked out on every case."""

    def __init__(self, theorem: Theorem, proof: Callable[..., Chain]) -> None:
        self.theorem, self.proof = theorem, proof
        worked = ((case, self.chain_on(case)) for case in theorem.cases())
        self.worked = [(case, chain) for case, chain in worked if chain is not None]

    def chain_on(self, case: Case) -> Chain | None:
        """None where a line divides by something, such as ‖w*‖, that a reason keeps from 0."""
        try:
            chain = self.proof(*vars(case).values())
        except ZeroDivisionError:
            if self.theorem.assumes(case):
                raise
            return None
        if not isinstance(chain, Chain):
            raise Flaw("A proof must return chain(first line, link, link, …).")
        if isinstance(chain.start, Link) or not all(isinstance(x, Link) for x in chain.links):
            raise Flaw(
                "A chain begins with a plain line, one side of the claim. Each line after it goes "
                "inside equals(…), at_most(…) or at_least(…)."
            )
        for number, line in enumerate(lines_of(chain)):
            if isinstance(line, bool) or not isinstance(line, float | int | Real):
                where = f"The line of link {number}" if number else "The first line"
                raise Flaw(
                    f"{where} is {line!r}. Each line must be one number, such as a dot product."
                )
        return chain

    def flaw(self) -> str | None:
        for links in {tuple((x.relation, str(x.reason)) for x in c.links) for _, c in self.worked}:
            if flaw := self.flaw_of_form(links):
                return flaw
        small, large = self.theorem.small, self.theorem.large
        claim = f"The claim is {small[0]} ≤ {large[0]}."
        missed = {side: self.first_miss(0, side) for side in (small, large)}
        if all(missed.values()):
            return f"{claim} Your chain starts at neither side. {missed[small]} {missed[large]}"
        for number in range(1, max(len(chain.links) for _, chain in self.worked) + 1):
            if flaw := self.flaw_of_link(number):
                return flaw
        end, lean, other = (small, "≥", "≤") if missed[small] else (large, "≤", "≥")
        if miss := self.first_miss(-1, end):
            return f"{claim} Every link holds, but your chain does not end at {end[0]}. {miss}"
        if any(link.relation == other for _, chain in self.worked for link in chain.links):
            return f"{claim} From where your chain starts, its links must lean as {lean} does."
        return None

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
            return "A single link only states the claim. Show the lines between its two sides."
        return None

    def first_miss(self, position: int, side: Formula) -> str | None:
        """Words for a case in which the first or the last line is not this side of the claim."""

        def misses(case: Case, chain: Chain) -> bool:
            return not holds(lines_of(chain)[position], "=", side[1](case))

        found = self.smallest(misses)
        if found is None:
            return None
        case, chain = found
        yours, wanted = figures(lines_of(chain)[position], side[1](case))
        return f"With {self.written(case)}, {side[0]} is {wanted}, and your line is {yours}."

    def flaw_of_link(self, number: int) -> str | None:
        def fails(case: Case, chain: Chain, relation: str = "") -> bool:
            if number > len(chain.links):
                return False
            link, before = chain.links[number - 1], lines_of(chain)[number - 1]
            if holds(before, relation or link.relation, link.line):
                return False
            return bool((self.theorem.reason(link.reason) or ALGEBRA)[1](case))

        found = self.smallest(fails)
        if found is None:
            return None
        always = self.smallest(
            lambda case, chain: fails(case, chain) and self.theorem.assumes(case)
        )
        case, chain = always or found
        link, reason = chain.links[number - 1], self.theorem.reason(chain.links[number - 1].reason)
        left, right = figures(*list(pairwise(lines_of(chain)))[number - 1])
        sign = {"=": "≠", "≤": ">", "≥": "<"}[link.relation]
        fact = f"{reason[0]}, and yet" if reason and reason[0] else "it gives"
        words = f"Link {number} says {link.reason!r}. With {self.written(case)}, {fact}"
        words += f" {left} {sign} {right}."
        for relation, name in ("≤", "at_most"), ("≥", "at_least"):
            if reason is not ALGEBRA and not any(fails(*pair, relation) for pair in self.worked):
                return f"{words} This reason gives {name} here."
        if always and reason is ALGEBRA:
            return f"{words} These two lines are not equal, so check each term."
        if always:
            return f"{words} Every other reason holds there too, so check each term."
        return f"{words} What else did you use?"

    def smallest(self, fails: Callable[[Case, Chain], bool]) -> tuple[Case, Chain] | None:
        """The first case that fails, with each value made as simple as it can be."""
        found = next((pair for pair in self.worked if fails(*pair)), None)
        while found:
            tries = ((case, self.chain_on(case)) for case in self.simpler(found[0]))
            better = next(
                ((case, chain) for case, chain in tries if chain and fails(case, chain)), None
            )
            if better is None:
                break
            found = better
        return found

    def simpler(self, case: Case) -> Iterator[Case]:
        """The cases in which one value is replaced by a simpler one."""
        for name, kind in self.theorem.arguments.items():
            now = getattr(case, name)
            if kind is VECTOR:
                kind = [(*vector, 0, 0, 0)[: len(now)] for vector in kind]
            for value in kind[: kind.index(now)] if now in kind else kind:
                yield Case(**vars(case) | {name: value})

    def written(self, case: Case) -> str:
        parts = []
        for name, value in vars(case).items():
            if isinstance(value, tuple):
                parts.append(f"{name} = ({', '.join(f'{entry + 0:.4g}' for entry in value)})")
            else:
                sign = "+" if self.theorem.arguments[name] is LABEL else ""
                parts.append(f"{name} = {value:{sign}g}")
        return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def lines_of(chain: Chain) -> list[float]:
    return [chain.start, *[link.line for link in chain.links]]


def figures(a: float, b: float) -> tuple[str, str]:
    """Two numbers, with enough digits to tell them apart."""
    a, b = round(float(a), 12) + 0.0, round(float(b), 12) + 0.0
    digits = 4 if f"{a:.4g}" != f"{b:.4g}" else 12
    return f"{a:.{digits}g}", f"{b:.{digits}g}"

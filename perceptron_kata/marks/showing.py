"""Values and calls, as a learner would write them."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any


def unwrapped(value: Any) -> Any:
    """The value inside a pytest.approx, or else the value itself."""
    return value.expected if type(value).__name__.startswith("Approx") else value


def show(value: Any, digits: int = 6, depth: int = 0) -> str:
    value = unwrapped(value)
    if isinstance(value, float):
        return f"{value + 0.0:.{digits}g}"
    if isinstance(value, int) and value.bit_length() > 1000:
        return "<a huge number>"
    if isinstance(value, list | tuple) and type(value).__name__ != "Run":
        entries = [show(entry, digits, depth + 1) for entry in value[:12]] if depth < 5 else ["…"]
        inner = ", ".join(entries) + (", …" if len(value) > 12 else "")
        if isinstance(value, list):
            return f"[{inner}]"
        if hasattr(value, "_fields"):
            return f"{type(value).__name__}({inner})"
        return f"({inner},)" if len(value) == 1 else f"({inner})"
    if isinstance(value, Iterator):
        return "<an iterator>"
    if isinstance(value, Random):
        return "random"
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    try:
        return repr(value)[:300]
    except Exception:  # The learner may have written that repr.
        return f"<{kind_of(value)}>"


def both(expected: Any, got: Any) -> tuple[str, str]:
    """Two values, with enough digits to tell them apart."""
    digits = 17 if show(expected) == show(got) else 6
    return show(expected, digits), show(got, digits)


def show_call(name: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> str:
    given = [*map(show, arguments), *(f"{key}={show(value)}" for key, value in keywords.items())]
    return f"{name}({', '.join(given)})"


def kind_of(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, int | float):
        return "a number"
    name = {"str": "string", "ndarray": "array"}.get(type(value).__name__, type(value).__name__)
    return f"an {name}" if name[0] in "aeiouAEIOU" else f"a {name}"

"""The grader in a process of its own. It appends one line of JSON to a file for each event."""

import gc
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ..bad_input import BadInput
from ..practice.exercises import with_keys
from .mark import Failure, Mark

MEMORY = 2 * 1024**3


class Job(NamedTuple):
    path: str
    keys: list[str]
    explain: Literal["none", "first", "all"]  # which failures get a search for their cause
    events: str
    lost: dict[str, str]  # files whose loading ended an earlier process, each with the cause


def limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS does not allow it.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def work(job: Job, emit: Callable[[str, object], None]) -> None:
    import pytest  # noqa: F401  Loading it takes time, which is not the learner's.

    from .grader import Grader
    from .milestones import last_solved, show_at
    from .submission import read_submission

    limit_memory()
    try:
        grader = Grader(read_submission(Path(job.path)), job.lost, partial(emit, "loading"))
    except (BadInput, OSError) as error:
        emit("refused", str(error))
        return
    sys.path.append(os.getcwd())  # for the learner's own further modules
    emit("ready", None)
    marks = []
    for exercise in with_keys(job.keys):
        marks.append(grader.mark(exercise))
        emit("mark", marks[-1])
    if job.explain == "none":
        return
    failed = [mark for mark in marks if mark.failure]
    for mark in failed[:1] if job.explain == "first" else failed:
        if mark.failure and mark.failure.kind != "blank":
            from .causes.search import explained

            emit("mark", explained(mark, grader))
    begun = any(mark.failure and mark.failure.kind != "blank" for mark in failed[:1])
    if job.explain == "all" or begun:  # Once the next one is under way, it gets the screen.
        return
    show = show_at(last_solved(marks), grader, marks)
    if show:
        emit("show", show.lines)


def mark_from(fields: list[object]) -> Mark:
    """A mark as it comes back from JSON."""
    mark = Mark(*fields)  # type: ignore[arg-type]
    return mark._replace(failure=Failure(*mark.failure)) if mark.failure else mark


def main() -> None:
    gc.set_threshold(200_000)  # Modules and syntax trees are many objects, and little garbage.
    job = Job(*json.loads(sys.argv[1]))
    events = os.open(job.events, os.O_WRONLY | os.O_APPEND)

    def emit(kind: str, value: object) -> None:
        os.write(events, json.dumps([kind, value]).encode() + b"\n")

    try:
        work(job, emit)
    except MemoryError:  # The learner's code may still hold all of it.
        pass
    except Exception as error:  # Their errors are all caught further in, so this one is ours.
        emit("crashed", f"{type(error).__name__}: {error}")
    os._exit(0)  # The learner's code may have left threads running.

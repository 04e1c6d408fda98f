"""Grade in a fresh process, within limits of time and memory. If it dies, go on in another."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from ..bad_input import BadInput
from ..practice.exercises import Exercise
from ..sources import PACKAGE
from ..terminal import command, typed_program
from .mark import Failure, Mark
from .worker import Job, mark_from

# Seconds. The grader stops a loop itself, so this is for what runs no lines, such as a sleep.
SILENCE, START_UP = 6, 120
PROGRAM = (
    "import sys; sys.path.insert(0, sys.argv[2]); import perceptron_kata.marks.worker as w; "
    "del sys.path[0]; w.main()"
)


class NoGrader(BadInput):
    """The grader did not get as far as the learner's code."""


class Marks(NamedTuple):
    marks: list[Mark]
    show: list[str]  # the learner's code at work, at a milestone
    refusal: str = ""  # why the submission could not be read at all


class Report(NamedTuple):
    """What one process got done."""

    marks: dict[str, Mark]
    show: list[str]
    refusal: str
    loading: str  # the file that it was loading when it ended
    timed_out: bool


def grade(path: Path, exercises: list[Exercise], explain: Literal["none", "first", "all"]) -> Marks:
    need_pytest()
    done: dict[str, Mark] = {}
    lost: dict[str, str] = {}
    show: list[str] = []
    with TemporaryDirectory() as scratch:
        while len(done) < len(exercises):
            left = [exercise for exercise in exercises if exercise.key not in done]
            job = Job(
                path=str(path.resolve()),
                keys=[exercise.key for exercise in left],
                explain=explain,
                events=os.path.join(scratch, "events"),
                lost=lost,
            )
            report = run_worker(job)
            if report.refusal:
                return Marks(marks=[], show=[], refusal=report.refusal)
            show = [] if done else report.show
            done |= report.marks
            unmarked = [exercise for exercise in left if exercise.key not in done]
            if unmarked and report.loading and report.loading not in lost:
                lost[report.loading] = (
                    "does not end" if report.timed_out else "ended the whole program"
                )
            elif unmarked:
                done[unmarked[0].key] = last_words(unmarked[0], path, report)
    return Marks(marks=[done[exercise.key] for exercise in exercises], show=show)


def need_pytest() -> None:
    if not find_spec("pytest"):
        raise BadInput(
            f"the exercises run on pytest; get it with `{typed_program(sys.executable)} -m pip "
            "install pytest`, or make the README's virtual environment, "
            f"and then run `{command()}` with that Python"
        )


def last_words(exercise: Exercise, path: Path, report: Report) -> Mark:
    """The mark of an exercise that took its process with it."""
    from ..practice.folder import file_with, learners_text, span

    file = (file_with(path, exercise) or path / exercise.source.name) if path.is_dir() else path
    line = span(learners_text(file), exercise.name)[0] + 1
    got = "no result: Python itself ended, by an exit, a crash or a lack of memory"
    failure = Failure(kind="exit", file=file.name, line=line, got=got)
    if report.timed_out:
        cause = f"This was stopped after {SILENCE} seconds: an endless loop, or a wait?"
        failure = Failure(kind="stuck", file=file.name, line=line, cause=cause)
    return Mark(key=exercise.key, file=file.name, line=line, failure=failure)


def run_worker(job: Job) -> Report:
    events, errors = Path(job.events), Path(f"{job.events}.errors")
    events.write_bytes(b"")
    settings = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    path = Path(job.path)
    with errors.open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", PROGRAM, json.dumps(job), str(PACKAGE.parent)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            cwd=path if path.is_dir() else path.parent,
            env=os.environ | settings,
            start_new_session=True,
        )
    try:
        timed_out = not ends_in_time(process, events)
    finally:
        stop(process)
    if not events.stat().st_size:
        last_line = errors.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise NoGrader(f"the grader could not start, which is no fault of your code: {last_line}")
    return report_from(events, timed_out)


def ends_in_time(process: "subprocess.Popen[bytes]", events: Path) -> bool:
    size, deadline = 0, time.monotonic() + START_UP
    while time.monotonic() < deadline:
        if process.poll() is not None:
            return True
        time.sleep(0.005)
        if events.stat().st_size > size:
            size, deadline = events.stat().st_size, time.monotonic() + SILENCE
    return False


def stop(process: "subprocess.Popen[bytes]") -> None:
    """End a process, and any that it has started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def report_from(events: Path, timed_out: bool) -> Report:
    marks, show, refusal, loading = {}, [], "", ""
    for line in events.read_bytes().split(b"\n")[:-1]:
        kind, value = json.loads(line)
        if kind == "mark":
            mark = mark_from(value)
            marks[mark.key], loading = mark, ""
        elif kind == "loading":
            loading = value
        elif kind == "show":
            show = value
        elif kind == "refused":
            refusal = value
        elif kind == "crashed":
            raise BadInput(f"the grader failed, which is no fault of your code: {value}")
    return Report(marks=marks, show=show, refusal=refusal, loading=loading, timed_out=timed_out)

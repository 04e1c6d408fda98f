"""The kata inside a notebook: `kata.test`, `kata.hint`, `kata.solution` and `kata.progress`."""

from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from typing import Any

from ..bad_input import BadInput
from ..sources import MODULES
from ..terminal import say
from ..wording import count, listing, wrapped
from .causes import explained
from .course import Exercise, exercises_named, with_keys
from .feedback import Mark, about_printing, details, hints, progress_bar
from .grader import Grader, Verdict, exercise_called
lazy from ..problems.arrays import problem_of_examples
lazy from ..runs.slide import slide
lazy from ..runs.study import study_run

NO_PYTEST = "The tests need pytest. Run `%pip install pytest` in a cell, and then try again."
RUN_AGAIN = (
    "Python forgets your functions whenever the kernel restarts, so your earlier cells must be run "
    "again: choose Run All Cells from the Run menu."
)


class Kata:
    def __init__(self, namespace: dict[str, Any], keys: list[str]) -> None:
        """Give the notebook all that is ready written. None of the learner's names is replaced."""
        self.namespace, self.exercises, self.grader = namespace, with_keys(keys), Grader()
        modules = dict.fromkeys([*MODULES, *(exercise.module for exercise in self.exercises)])
        for name, value in self.grader.ready_made(modules, blanks=self.exercises).items():
            namespace.setdefault(name, value)
        if "get_ipython" in namespace and "kata" not in namespace:
            namespace["get_ipython"]().events.register("post_run_cell", self.after_a_cell)
        say([f"Ready: {len(self.exercises)} exercises." if has_pytest() else NO_PYTEST])
        if len(self.not_run(self.exercises)) == len(self.exercises):
            say(wrapped(f"Have you worked here before? {RUN_AGAIN}"))

    def not_run(self, exercises: list[Exercise]) -> list[str]:
        return [exercise.name for exercise in exercises if exercise.name not in self.namespace]

    def after_a_cell(self, result: Any) -> None:
        error = result.error_in_exec
        if isinstance(error, NameError) and self.not_run(self.exercises):
            say(wrapped(f"Does one of your cells define {error.name}? {RUN_AGAIN}"))

    def judge(self, exercise: Exercise) -> Verdict:
        return self.grader.judge(exercise, self.namespace.get(exercise.name), self.namespace)

    def test(self, name: Any) -> None:
        """Test one of your functions."""
        exercise = named(name)
        if exercise is None:
            return
        if not has_pytest():
            return say([NO_PYTEST])
        verdict = self.judge(exercise)
        say(words_for(explained(verdict, self.grader)))
        if verdict.refutation and isinstance(verdict.refutation.error, NameError):
            say(wrapped(f"Does one of your cells define that name? {RUN_AGAIN}"))
        if verdict.mark.kind == "solved" and exercise.guide.show:
            self.show_milestone(exercise, verdict)

    def show_milestone(self, exercise: Exercise, verdict: Verdict) -> None:
        needed = [exercises_named(name)[0] for name in exercise.guide.needs]
        verdicts = [*map(self.judge, needed), verdict]
        solved = {v.mark.name: v.answer for v in verdicts if v.answer and v.mark.kind == "solved"}
        lacking = listing(e.name for e in needed if e.name not in solved)
        show = self.grader.milestone(exercise, solved)
        if self.not_run(needed):
            say(["", *wrapped(f"To show your work here, this cell needs {lacking}. {RUN_AGAIN}")])
        elif lacking:
            say(["", *wrapped(f"To see your work here, solve {lacking} and run this cell again.")])
        elif show:
            notebook = import_module("IPython.display") if find_spec("IPython") else None
            if notebook and show.markdown:
                notebook.display(notebook.Markdown(show.markdown))
            else:
                say(["", *show.lines])
            if notebook and show.run:
                problem = problem_of_examples(show.run.data, show.run.bias)
                notebook.display(slide(study_run(show.run, problem, None)))

    def progress(self) -> None:
        """Test them all."""
        if not has_pytest():
            return say([NO_PYTEST])
        marks = [self.judge(exercise).mark for exercise in self.exercises]
        unsolved = [mark for mark in marks if mark.kind != "solved"]
        if not_run := self.not_run(self.exercises):
            solved = count(len(marks) - len(unsolved), "exercise")
            words = f"{len(not_run)} of the {len(marks)} cells with an exercise have not been run"
            say(wrapped(f"{words}, the first being {not_run[0]}. {RUN_AGAIN}"))
            if len(not_run) < len(marks):
                say([f"Among the others, you have solved {solved}."])
        elif unsolved:
            say([progress_bar(marks), f"Next: {unsolved[0].name}"])
            if unsolved[0].kind == "missing":
                say([f"{unsolved[0].cause} Run the cell that defines it again."])
        else:
            say([progress_bar(marks), "You have solved them all."])

    def hint(self, name: Any, more: bool = False) -> None:
        if exercise := named(name):
            further = f'A stronger hint: kata.hint("{exercise.name}", more=True)'
            if more:
                further = f'The answer: kata.solution("{exercise.name}")'
            say([*hints(exercise, more), "", further])

    def solution(self, name: Any) -> None:
        if exercise := named(name):
            say(exercise.reference.split("\n"))


def named(name: Any) -> Exercise | None:
    try:
        return exercise_called(name)
    except BadInput as error:
        say(wrapped(str(error)))
        return None


def has_pytest() -> bool:
    invalidate_caches()  # It may have been installed a moment ago.
    return find_spec("pytest") is not None


def words_for(mark: Mark) -> list[str]:
    if mark.kind == "solved":
        return [f"{mark.name} is solved.", *about_printing([mark])]
    if mark.kind == "missing":
        advice = "Run the cell that defines it, mend any error there, and then run this one."
        return wrapped(f"{mark.cause} {advice} {RUN_AGAIN}")
    where = f" Look at line {mark.place.line} of its cell." if mark.place.text else ""
    return [
        f"{mark.name} is not solved yet.{where}",
        *about_printing([mark]),
        *details(mark),
        f'Stuck? kata.hint("{mark.name}")',
    ]

"""The kata inside a notebook: `kata.test`, `kata.hint`, `kata.solution` and `kata.progress`."""

from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from typing import Any

from ..bad_input import BadInput
from ..marks.grader import Grader
from ..marks.mark import Mark
from ..marks.milestones import MILESTONES, show_at
from ..marks.submission import Submission, of_cells
from ..marks.workshop import Workshop, given_names
from ..terminal import say
from ..wording import shortened
from .blanks import reference_of
from .exercises import Exercise, exercises_named, with_keys
from .feedback import details, hints, progress_bar
from .notebook_file import CARRIER

NO_PYTEST = "The tests need pytest. Run `%pip install pytest` in a cell, and then try again."


class Kata:
    def __init__(self, namespace: dict[str, Any], keys: list[str]) -> None:
        """Give the notebook all that is ready written. None of the learner's names is replaced."""
        self.namespace, self.exercises = namespace, with_keys(keys)
        modules = dict.fromkeys(exercise.module for exercise in self.exercises)
        blanks = {exercise.name for exercise in self.exercises}
        self.ready = Workshop(Submission([]))
        for name, value in given_names(self.ready.reference, *modules).items():
            if name not in blanks:
                namespace.setdefault(name, value)
        say([f"Ready: {len(self.exercises)} exercises." if has_pytest() else NO_PYTEST])

    def grader(self) -> Grader:
        """For the cells as they were run. IPython keeps their text in `In`, the newest last."""
        last_runs = {text: number for number, text in enumerate(self.namespace["In"])}
        cells = sorted((number, text) for text, number in last_runs.items() if CARRIER not in text)
        return Grader(Submission([of_cells("notebook", [(f"cell [{n}]", t) for n, t in cells])]))

    def test(self, name: str) -> None:
        """Test one of your functions."""
        exercise = self.named(name)
        if exercise is None:
            return
        if not has_pytest():
            return say([NO_PYTEST])
        from ..marks.causes.search import explained

        grader = self.grader()
        mark = explained(grader.mark(exercise), grader)
        say(verdict(exercise, mark))
        if mark.failure is None and exercise.key in MILESTONES:
            self.show(exercise, grader, mark)

    def show(self, exercise: Exercise, grader: Grader, mark: Mark) -> None:
        earlier = (
            self.exercises[: self.exercises.index(exercise)] if exercise in self.exercises else []
        )
        show = show_at(exercise.key, grader, [*map(grader.mark, earlier), mark])
        if show:
            say(["", *show.lines])
        if show and show.run:
            from ..python import picture

            import_module("IPython.display").display(picture(show.run))

    def progress(self) -> None:
        """Test them all."""
        if not has_pytest():
            return say([NO_PYTEST])
        marks = list(map(self.grader().mark, self.exercises))
        unsolved = [e.name for e, mark in zip(self.exercises, marks, strict=True) if mark.failure]
        say(
            [
                progress_bar(marks),
                f"Next: {unsolved[0]}" if unsolved else "You have solved them all.",
            ]
        )

    def hint(self, name: str, more: bool = False) -> None:
        exercise = self.named(name)
        if exercise:
            further = f'kata.solution("{name}")' if more else f'kata.hint("{name}", more=True)'
            say(
                [
                    *hints(exercise, more),
                    "",
                    f"{'The answer' if more else 'A stronger hint'}: {further}",
                ]
            )

    def solution(self, name: str) -> None:
        exercise = self.named(name)
        if exercise:
            say(reference_of(exercise))

    def named(self, name: Any) -> Exercise | None:
        """By its name, or by the function itself."""
        try:
            return exercises_named(str(getattr(name, "__name__", name)))[0]
        except BadInput as error:
            say([str(error)])
            return None


def has_pytest() -> bool:
    invalidate_caches()  # It may have been installed a moment ago.
    return find_spec("pytest") is not None


def verdict(exercise: Exercise, mark: Mark) -> list[str]:
    name, failure = exercise.name, mark.failure
    lines = []
    if mark.printed:
        lines.append(
            f"It prints {shortened(mark.printed, 24)!r}; only what you return or yield counts."
        )
    if failure is None:
        return [f"{name} is solved.", *lines]
    if failure.kind == "missing":
        return [f"{name} is not defined yet. Run the cell that defines it, and then this one."]
    where = f" Look at line {failure.line} of {failure.file}." if failure.text else ""
    return [
        f"{name} is not solved yet.{where}",
        *lines,
        *details(failure),
        f'Stuck? kata.hint("{name}")',
    ]

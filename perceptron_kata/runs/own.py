"""A learner's own rule, which may do anything at all."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout

from perceptron import Data, Rule, Update, default_tie, initial_weights, norm

from ..bad_input import BadInput
from ..certificates.search import Certificate
from ..problems.cells import LARGEST
from ..problems.problem import Problem
from .budget import epochs_for
from .options import Options
from .perceptrons import Trained
from .plan import Learner, Plan
from .training import follow


def run_own(problem: Problem, certificate: Certificate, options: Options) -> Trained:
    if options.shuffle or options.trace:
        raise BadInput(
            "your own rule chooses its visits, so it cannot be shuffled or traced from outside"
        )
    if callable(options.rule):
        name = getattr(options.rule, "__name__", "")
        return run_function(options.rule, name, problem, certificate, options)
    from runpy import run_path

    path, _, name = options.rule.rpartition(":")
    if not os.path.isfile(path):
        raise BadInput(f"--rule: {path}: no such file")
    with as_a_script(path):
        rule = run_path(path).get(name)
        if not callable(rule):
            raise BadInput(f"{path}: it defines no function called {name!r}")
        return run_function(rule, name, problem, certificate, options)


def run_function(
    rule: Rule, name: str, problem: Problem, certificate: Certificate, options: Options
) -> Trained:
    asked = {"eta": options.eta, "tie": options.tie, "start": options.start}
    given = {key: value for key, value in asked.items() if value is not None}
    epochs = epochs_for(problem, certificate, options, cost=2)

    def updates() -> Iterator[Update]:
        made = rule(list(problem.data), max_epochs=epochs, **given)
        return well_formed(made, problem.data, epochs)

    plan = Plan(
        learner=Learner(title=f"Your rule {name}".strip(), tie=options.tie or default_tie(rule)),
        updates=updates,
        data=problem.data,
        start=initial_weights(problem.data, options.start),
        max_epochs=epochs,
        deterministic=False,
    )
    return plan, follow(plan, problem, certificate, options.update)


@contextmanager
def as_a_script(path: str) -> Iterator[None]:
    """Let the file import its neighbours, or else the lesson; and blame its errors on its lines."""
    from ..sources import MODULES, ROOT

    folder, search = os.path.dirname(os.path.abspath(path)), sys.path[:]
    ours = {name: sys.modules.pop(name) for name in MODULES if name in sys.modules}
    sys.path[:0] = [folder, str(ROOT)]
    try:
        with redirect_stdout(sys.stderr):
            yield
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(blame(path, error)) from None
    finally:
        sys.path[:] = search
        sys.modules.update(ours)


def blame(path: str, error: BaseException) -> str:
    from traceback import extract_tb

    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError):
        lines.append(error.lineno)
    what = f"{type(error).__name__}: {error}"
    if lines:
        return f"{path}, line {lines[-1]}: {what}"
    return f"{path}: {what}; a rule is NAME(data, *, max_epochs) and yields Update(w, row, epoch)"


def well_formed(updates: Iterable[Update], data: Data, max_epochs: int) -> Iterator[Update]:
    """The updates, for as long as they are well formed and within the budget."""
    last, in_epoch, dim = 0, 0, len(data[0][0])
    for m, (w, row, epoch) in enumerate(updates, start=1):
        w = tuple(map(float, w))
        in_epoch = in_epoch + 1 if epoch == last else 1
        fault = ""
        if len(w) != dim:
            fault = f"has {len(w)} weights, and x has {dim} entries"
        elif not 0 <= row < len(data):
            fault = f"names row {row}, but rows count from 0 to {len(data) - 1}"
        elif epoch not in (last or 1, last + 1):
            fault = f"is in epoch {epoch}, but epochs count 1, 2, 3, …"
        elif not norm(w) < LARGEST:
            fault = "has weights that are NaN or huge: the rule has diverged"
        elif in_epoch > 1000 + 10 * len(data):
            fault = f"is still in epoch {epoch}: does the epoch ever end?"
        if fault:
            raise BadInput(f"your rule's update {m} {fault}")
        if epoch > max_epochs:
            return
        last = epoch
        yield Update(w, row, epoch)

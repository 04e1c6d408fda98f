"""The report of `run`, for a first-year student: the verdict first, and then the evidence."""

from collections.abc import Sequence
from decimal import Decimal
from math import isfinite

from ..certificates.exact import exact_errors
from ..problems.problem import about
from ..wording import comes_to, count, listing, number, section, sentences, vector, wrapped
from .fits import Fit, copyable
from .study import Study
from .tables import trace_table, unit_name, updates_table, witness_table
from .training import Training

SEPARABLE = (
    "Separable means that some line, or with more features some hyperplane, has each class on "
    "its own side."
)
EPOCH = "An epoch is one pass over the rows."
WITNESS = (
    "Multiply each yx below by its share λ, and add them up: the sum is exactly 0. So for any w "
    "the same sum of y(w·x) is 0, and no w can make every y(w·x) positive."
)
SYMBOLS = (
    "M counts the updates, and ‖w‖ is the length of w. The proof divides w by the step size and by "
    "the length of the longest x. w* is the separator of length 1 with the widest margin, and γ is "
    "that margin, divided by the length of the longest x."
)


def report(study: Study) -> list[str]:
    training, witness, fit = study.training, study.certificate.witness, study.fit
    return spaced(
        section("Verdict", sentences(verdict(study), SEPARABLE)),
        about(study.problem),
        section("Run", sentences(the_rule(study), EPOCH, what_happened(study))),
        section("Held out", held_out(study)),
        [] if study.trace is None else trace_table(study, study.trace),
        section("Proof", sentences(symbols(study), what_held(study))),
        updates_table(study) if study.trace is None and training.updates else [],
        section("Witness", WITNESS) + witness_table(study) if witness else [],
        section(fit.name.split()[0].title(), other_result(study, fit)) if fit else [],
    )


def spaced(*blocks: list[str]) -> list[str]:
    """The blocks that are not empty, with a blank line between each two."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def overview(studies: Sequence[Study]) -> list[str]:
    """Several classes, each against the rest."""
    found = {True: "separable from the rest", False: "not separable", None: "undecided"}
    verdicts = []
    for separable, words in found.items():
        names = [s.problem.source.positive for s in studies if s.certificate.separable is separable]
        if names:
            verdicts.append(f"{listing(names, 20)} {'is' if len(names) == 1 else 'are'} {words}")
    each = f"Of the {len(studies)} classes, {'; '.join(verdicts)}."
    return spaced(
        section("Verdict", sentences(each, SEPARABLE)),
        about(studies[0].problem, classes=False),
        section("Run", sentences("Each class in turn is +1.", the_rule(studies[0]), EPOCH)),
        section("Proof", SYMBOLS if any(study.bound for study in studies) else ""),
        *map(one_class, studies),
        ["To see one class step by step, add --positive NAME."],
    )


def one_class(study: Study) -> list[str]:
    text = sentences(
        verdict(study),
        ending(study.training),
        f"Final w = {final_weights(study)}.",
        held_out(study),
        what_held(study),
        other_result(study, study.fit) if study.fit else "",
    )
    return spaced(
        [f"{study.problem.source.positive} (+1) against the rest", *wrapped(text, "  ")],
        [] if study.trace is None else trace_table(study, study.trace),
    )


# ── The verdict ──


def verdict(study: Study) -> str:
    """The sentence that tells "it did", "it cannot" and "it will" apart."""
    if study.certificate.separable is False:
        return f"Not separable, because of {culprits(study)}. {why_it_ended(study)}"
    if study.certificate.separable:
        return when_separable(study)
    did = {
        "converged": "The run converged, so a separator is all but certain",
        "cycle": "The weights came back, so this run will never stop",
        "budget": "The run did not converge, which proves nothing either way",
    }
    return (
        "Undecided: the search reached its work limit before it knew whether the data is "
        f"separable. {did[study.training.outcome]}."
    )


def when_separable(study: Study) -> str:
    training = study.training
    if training.outcome == "converged":
        return sentences(
            "Separable, and it converged: every row is classified correctly.", on_the_line(study)
        )
    if training.stray:
        return (
            "Separable, but this rule ended without an epoch free of mistakes, "
            "and the theorem makes it no promise."
        )
    if not ran_out(training):
        return sentences(
            "Separable, but the rule stopped early, with budget to spare.", missing_tie(study)
        )
    if not training.errors:
        return (
            "Separable, and every row is already right. "
            "The budget ran out one epoch before the pass that would confirm it."
        )
    within = f" within {most_updates(study.bound)}" if study.bound else ""
    if study.options.max_epochs is not None:
        asked = count(study.options.max_epochs, "epoch")
        return f"Separable: it will converge{within}, but it stopped after the {asked} you allowed."
    tip = "" if study.problem.original else "--standardize, which often widens the margin, or "
    return (
        f"Separable: it will converge{within}, but the budget ran out first. "
        f"Try {tip}a larger --max-epochs."
    )


def ran_out(training: Training) -> bool:
    epochs = len(training.updates_per_epoch)
    return training.outcome == "budget" and epochs == training.plan.max_epochs


def most_updates(bound: Decimal) -> str:
    return count(int(bound), "update") if bound < 10**12 else f"about {bound:.2e} updates"


def on_the_line(study: Study) -> str:
    """How many rows are right only by the tie."""
    tie = study.training.plan.tie
    tied = exact_errors(study.training.w, study.problem.data) if tie else 0
    if not tied:
        return ""
    return f"That includes {count(tied, 'row')} with a score of 0, where the rule predicts {tie:+}."


def missing_tie(study: Study) -> str:
    """A rule of the learner's own may have a tie that it does not declare."""
    for tie in -1, +1:
        if exact_errors(study.training.w, study.problem.data, tie) == 0:
            return (
                f"Each row that counts as wrong has a score of 0. If your rule predicts {tie:+} "
                f"there, say so with a parameter tie={tie:+} in its def line."
            )
    return ""


def culprits(study: Study) -> str:
    problem = study.problem
    rows = [row for row, _ in study.certificate.witness or []]
    where = problem.where(*rows)
    if len(rows) == 1:
        return f"{where}: an input of all zeros scores 0 whatever the weights are"
    if len({problem.data[row][0] for row in rows}) == 1:
        used = " (in the columns used)" if problem.source.left_out else ""
        return f"{where}: the same input has both labels{used}"
    return f"the rows on {where}" if problem.source.place == "line" else where


def why_it_ended(study: Study) -> str:
    training = study.training
    bias = "" if study.problem.bias else " A bias might help."
    if training.outcome == "cycle":
        return f"An epoch ended with weights seen before, so the run repeats for ever.{bias}"
    if training.outcome == "budget":
        # Without a bias, a tie can end such a run.
        can = "separate them" if training.plan.tie and bias else "converge"
        return f"It cannot {can}, whatever the budget.{bias}"
    if exact_errors(training.w, study.problem.data):
        return (
            "The run stopped only because some rows lie on the hyperplane, "
            "where the tie suits them."
        )
    return "The run stopped only because standardizing rounded a row off the hyperplane."


# ── The run ──


def the_rule(study: Study) -> str:
    training, plan = study.training, study.training.plan
    start = "its weights w at 0"
    if any(training.start):
        start = f"its weights w at w₀ = {vector(training.start, most=None, digits=None)}"
    order = "" if plan.seed is None else "The rows are shuffled anew in each epoch."
    return sentences(f"{plan.title} starts with {start}.", plan.how, order)


def what_happened(study: Study) -> str:
    training, budget = study.training, ""
    if study.options.max_epochs is not None or ran_out(training):
        budget = f"The budget was {count(training.plan.max_epochs, 'epoch')}."
    counts = [str(n) for n in training.updates_per_epoch]
    if len(counts) > 12:
        counts[6:-3] = ["…"]
    return sentences(
        budget,
        ending(training),
        f"Updates per epoch: {', '.join(counts)}." if counts else "",
        f"Final w = {final_weights(study)}.",
    )


def ending(training: Training) -> str:
    epochs = count(len(training.updates_per_epoch), "epoch")
    how = {"converged": "converged", "cycle": "closed a cycle", "budget": "stopped"}
    return (
        f"The run {how[training.outcome]} after {count(training.updates, 'update')} in {epochs}, "
        f"with {count(training.errors, 'row')} wrong."
    )


def final_weights(study: Study) -> str:
    return copyable(study.training.w, study.problem.data, study.training.plan.tie)


def held_out(study: Study) -> str:
    rows = len(study.problem.held_out)
    if not rows:
        return ""
    wrong = study.holdout_errors(study.training.w)
    return (
        f"Of the {count(rows, 'row')} held out, which it never saw, the perceptron gets {wrong:,} "
        f"wrong ({wrong / rows:.1%})."
    )


def other_result(study: Study, fit: Fit) -> str:
    if not study.problem.held_out or fit.ending == "diverged":
        return fit.words
    return f"{fit.words} Of the rows held out it gets {study.holdout_errors(fit.w):,} wrong."


# ── The proof ──


def symbols(study: Study) -> str:
    """Each symbol of the proof, with its value for this run."""
    certificate, step = study.certificate, study.training.plan.step
    steps = "" if step == 1 else f", and each update adds s·yx with s {comes_to(step)}"
    text = (
        "M counts the updates, and ‖w‖ is the length of w. "
        f"The longest x has length R {comes_to(certificate.radius)}{steps}, "
        f"so the proof divides w by {unit_name(study).strip('()')}."
    )
    if any(study.training.start):
        text += " w₀ is the w that the run started from."
    if not (certificate.w_star and certificate.margin):
        known = "is no separator w*" if certificate.separable is False else "is no known w*"
        return f"{text} There {known}, so w has a ceiling but no floor."
    w_star = vector(list(map(study.without_noise, certificate.w_star)))
    widest = "the widest margin"
    if not certificate.widest:
        widest += " that was found within the work limit"
    return (
        f"{text} The separator of length 1 with {widest} is w* ≈ {w_star}. Its margin, the "
        f"distance to the nearest row, is {number(certificate.margin)}, and γ = margin/R "
        f"{comes_to(study.gamma)}."
    )


def the_bound(study: Study, bound: Decimal) -> str:
    """The most updates, as the end of a sentence or a label."""
    value = comes_to(float(bound)) if isfinite(bound) else f"≈ {bound:.3e}"
    return value[2:] if any(study.training.start) else f"1/γ² {value}"


def what_held(study: Study) -> str:
    """What the checker found."""
    training, bound = study.training, study.bound
    if bound is None:
        return ""
    broke = ""
    if training.failure:
        claims = " and ".join(training.failure.broken)
        broke = f"{claims} (see proofs.py) first failed at update {training.failure.m:,}"
    if training.stray:
        return (
            f"The theorem does not cover this rule: update {training.stray:,} does not add a "
            "constant step times yx on a mistake. For what it is worth, "
            f"{broke or 'none of its claims failed'}."
        )
    claims, allows = "‖w‖² ≤ M and w·w* ≥ Mγ", ""
    if any(training.start):
        claims, allows = "‖w‖² ≤ ‖w₀‖² + M and w·w* ≥ w₀·w* + Mγ", ", which allows for the start"
    made = f"{count(training.updates, 'update')} against a bound of {the_bound(study, bound)}"
    if not training.checked:
        return (
            f"The run made {made}{allows}. The margin is so thin that rounding would hide it, so "
            "the claims were not tested. The theorem still holds, but the run may need more "
            "updates than you could ever wait for; --standardize may widen the margin."
        )
    if broke:
        return f"CHECK FAILED: {broke}. The run made {made}{allows}."
    return f"The claims {claims} held after every update: {made}{allows}."

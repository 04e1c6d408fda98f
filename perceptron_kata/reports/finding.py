"""The report of `check` and of an audit."""

from itertools import accumulate
from math import dist, isfinite

from perceptron import Vector, add, dot, norm, scale
from proofs import check, first_failure

from ..certificates.search import certificate_of
from ..checker import bound_from
from ..findings.behaviours import CURES, LEGAL, unusual
from ..findings.finding import Finding, Fit
from ..findings.matching import roundest
from ..problems.problem import Problem, about
from ..wording import count, number, section, sentences, vector


def body(finding: Finding) -> list[str]:
    """All of the report but its verdict."""
    fit, lines = finding.fit, about(finding.problem)
    if fit is None:
        swapped = "Every update is legal with the two classes swapped." if finding.swapped else ""
        return lines + section("Weights", finding.history.origin) + section("Run", swapped)
    lines += section("Weights", sentences(read_as(finding, fit), finding.history.origin))
    if not fit.is_whole:
        return lines + section("Run", bad_step(finding, fit))
    return lines + section("Run", legal_run(finding)) + section("Proof", proof(finding, fit))


def conclusion(finding: Finding) -> str:
    if finding.ok is None:
        return f"Not judged. {finding.remark}"
    if finding.ok:
        updates = count(finding.updates, "update")
        return f"This is a correct perceptron run, on the evidence of {updates}."
    names = dict.fromkeys(name for explanation in finding.explanations for name in explanation)
    cures = sentences(*(f"{name}: {CURES[name]}" for name in names), finding.remark)
    if len(finding.explanations) > 1:
        return f"On this data, more than one mistake gives these weights. {cures}"
    if len(names) > 1:
        return f"There are two mistakes. {cures}"
    return cures or (
        f"Update {finding.step} is wrong, and no known mistake fits. Make sure too that your "
        "program has the same rows and features as above."
    )


def shown(w: Vector, fit: Fit) -> str:
    """A vector in the order of the learner's own program."""
    return vector(fit.reading.as_shown(tuple(float(f"{v:.12g}") for v in w)), 8)


def read_as(finding: Finding, fit: Fit) -> str:
    reading, start, found = fit.reading, fit.reading.run[0], []
    if len(finding.history.weights[0].w) < len(start.w):
        found.append("no bias, taken as 0")
    elif finding.problem.bias:
        found.append("bias first" if reading.bias_first else "bias last")
    if any(start.w):
        found.append(
            f"starting from {shown(start.w, fit)} at {finding.history.place} {start.place}"
        )
    else:
        found.append("starting from zero")
    if fit.walk.rows:
        found.append(f"step size {number(roundest(fit.walk.steps))}")
    if reading.rounded:
        found.append("rounded")
    found += unusual(fit.walk.behaviour)
    return f"{count(len(reading.run) - 1, 'update')}, read as: {', '.join(found)}."


def bad_step(finding: Finding, fit: Fit) -> str:
    before, after = fit.bad_pair
    which = "the first bad one" if finding.ok is False else "the first that is no single legal step"
    return sentences(
        f"Update {len(fit.walk.rows) + 1}, at {finding.history.place} {after.place} of the "
        f"weights, is {which}: w went from {shown(before.w, fit)} to {shown(after.w, fit)}.",
        what_it_did(finding.problem, fit),
        legal_step(finding.problem, fit),
    )


def likeliest_row(problem: Problem, fit: Fit) -> tuple[int, float] | None:
    """The row whose x the bad step is most like, and the multiple k of yx that comes nearest."""
    before, after = fit.bad_pair
    change = add(after.w, scale(-1, before.w))
    if not isfinite(dot(change, change)):
        return None
    # A fault in the bias should not hide the row, so the features decide where they can.
    size = len(problem.features)
    if size == 1 or not any(change[:size]):
        size = len(change)
    step, best = roundest(fit.walk.steps), []
    for row, (x, y) in enumerate(problem.data):
        if dot(x[:size], x[:size]):
            k = y * dot(change[:size], x[:size]) / dot(x[:size], x[:size])
            miss = dist(change[:size], scale(k * y, x[:size])) / (norm(change[:size]) or 1)
            best.append((round(miss, 3), abs(k - step), row, k))
    if not best or min(best)[0] > 0.3:
        return None
    *_, row, k = min(best)
    return row, k


def what_it_did(problem: Problem, fit: Fit) -> str:
    found = likeliest_row(problem, fit)
    if found is None:
        return "That change is not near a multiple of any one row."
    (before, after), (row, k) = fit.bad_pair, found
    (x, y), step, faults = problem.data[row], roundest(fit.walk.steps), []
    z = y * dot(before.w, x)
    if z > 1e-9 * norm(before.w) * norm(x):
        faults.append(f"that row was right already, with y(w·x) = {number(z)}")
    if k < 0:
        faults.append("w moved away from yx")
    elif fit.walk.rows and abs(k - step) > 0.01 * step:
        faults.append(f"the step size was {number(k)}, and {number(step)} before")
    moves = [a - b for a, b in zip(after.w, before.w, strict=True)]
    gaps = [abs(move - k * y * xj) for move, xj in zip(moves, x, strict=True)]
    j = gaps.index(max(gaps))
    if gaps[j] > 2 * (before.doubt[j] + after.doubt[j]) + 1e-9 * abs(k):
        name = f"the weight of {problem.features[j]}" if j < len(problem.features) else "the bias"
        faults.append(f"{name} moved by {number(moves[j])}, and not by {number(k * y * x[j])}")
    like = f"It looks like a step on {problem.where(row)} of the data"
    return f"{like}, but {', and '.join(faults)}." if faults else f"{like}."


def legal_step(problem: Problem, fit: Fit) -> str:
    (before, after), step = fit.bad_pair, roundest(fit.walk.steps)
    legal = [
        (add(before.w, scale(step * y, x)), row)
        for row, (x, y) in enumerate(problem.data)
        if y * dot(before.w, x) <= 0 and any(x)
    ]
    if not legal:
        return "No row that could move w was wrong, so there was no legal step to take."
    # Without a bias, a row of zeros would leave the learner's w as it was.
    if problem.bias and before.w[-1] == after.w[-1]:
        legal = [option for option in legal if option[0][:-1] != before.w[:-1]]
    if not legal:
        return "The only legal step was one of the bias."
    w, row = min(legal, key=lambda option: dist(option[0], after.w))
    x, y = problem.data[row]
    return (
        f"A legal step: {problem.where(row)} of the data is wrong, with x = {shown(x, fit)} and "
        f"y = {y:+}, and w + {number(step)}·yx is {shown(w, fit)}."
    )


def legal_run(finding: Finding) -> str:
    text = "Every update is step·yx on a row that was wrong."
    if not (finding.wrong and finding.certificate):
        return f"{text} At the end every row is right."
    why = {
        True: "though a separator exists",
        False: "as no separator exists",
        None: "and whether a separator exists is undecided",
    }
    wrong = count(finding.wrong, "row")
    return f"{text} It ends with {wrong} wrong, {why[finding.certificate.separable]}."


def proof(finding: Finding, fit: Fit) -> str:
    if fit.walk.behaviour != LEGAL:
        return ""
    problem, certificate = finding.problem, finding.certificate or certificate_of(finding.problem)
    w_star, margin, r = certificate.w_star, certificate.margin, certificate.radius
    if not (w_star and margin and certificate.bound) or margin < 1e-12 * r:
        return ""
    start, made = fit.reading.run[0].w, count(len(fit.walk.rows), "update")
    if any(start):
        most = bound_from(scale(1 / roundest(fit.walk.steps) / r, start), w_star, margin / r)
        return (
            f"{made} against a bound of {number(most)}, which allows for a start that is not zero."
        )
    # Printing may have lost digits, so check the run that these rows give in full precision.
    examples = map(problem.data.__getitem__, fit.walk.rows)
    failure = first_failure(
        check(problem.data, w_star, accumulate((scale(y, x) for x, y in examples), add))
    )
    held = "‖w‖² ≤ M and w·w* ≥ Mγ held after every update"
    if failure:
        held = f"CHECK FAILED: {' and '.join(failure.broken)} first failed at update {failure.m:,}"
    return (
        f"With R = {number(r)}, w* ≈ {shown(w_star, fit)} and γ = margin/R = {number(margin / r)}, "
        f"{held}: {made} against a bound of 1/γ² = {number(float(certificate.bound))}."
    )

"""The `check` command."""

import json
from argparse import Namespace

from ..bad_input import BadInput
from ..files import name_of, read_text
from ..findings.diagnosis import diagnose
from ..findings.finding import Finding
from ..findings.output import Output
from ..reports.finding import body, conclusion
from ..terminal import note, say
from ..wording import section, shortened, vector
from .run import problems_in

STATUS = {True: 0, False: 1, None: 2}


def check_command(given: Namespace) -> int:
    if given.data == given.weights == "-":
        raise BadInput("only one of DATA and --weights can be standard input")
    problem = next(problems_in(given))
    if problem.source.siblings > 1:
        raise BadInput(
            f"{problem.source.name}: {problem.source.siblings} classes, and a perceptron has two; "
            "say which is +1 with --positive, and perhaps which is −1 with --negative"
        )
    name = name_of(given.weights)
    text = read_text(given.weights, given.weights_encoding or given.encoding, "--weights-encoding")
    histories = Output(text, name, problem).histories()
    finding = agreed([diagnose(problem, history, given.strict) for history in histories], name)
    if given.json:
        say([json.dumps(finding.fields())])
    elif finding.ok is None:
        say(body(finding))
    else:
        say(body(finding) + section("Verdict", conclusion(finding)))
    if finding.ok is None:
        note(conclusion(finding))
    return STATUS[finding.ok]


def agreed(findings: list[Finding], name: str) -> Finding:
    """Where the output can be read in several ways, they must all lead to one verdict."""
    first = findings[0]
    for other in findings[1:]:
        if (other.ok, other.mistake) != (first.ok, first.mistake):
            one, two = (
                f"{shortened(vector(last.w), 60)} on line {last.place}"
                for last in (first.history.weights[-1], other.history.weights[-1])
            )
            raise BadInput(
                f"{name}: two sets of numbers move like weights, and they disagree: one ends at "
                f"{one}, and one at {two}; which is w? Print that one alone"
            )
    return first

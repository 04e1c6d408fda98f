"""The guides to the katas 1 to 8."""

from collections.abc import Callable
from itertools import pairwise
from math import hypot
from typing import Any

from perceptron import Vector, dot

from . import Call, Draw, Guide, Mistake, Once, Show, any_of, call

MEAN = Mistake("That is the sum. Divide by len(data) to get the mean.", {" / len(data)": ""})

# ── drawing ──


def on_the_line(line: Callable[..., Any], w: Vector) -> Any:
    """Any two points will do, so see only whether they differ and lie on the line."""
    points = line(w)
    if points is None:
        return None
    a, b = points
    near = [abs(dot(w, (u, v, 1))) <= 1e-9 * hypot(*w) * hypot(u, v, 1) for u, v in (a, b)]
    return "two points on the line" if all(near) and tuple(a) != tuple(b) else points


NO_LINE, BY_W2 = "w1 == w2 == 0", {"w1 == w2 == 0": "False", "abs(w2) > abs(w1)": "True"}
LINE = Guide(
    hint="Choose a value for one coordinate, and solve w₁x₁ + w₂x₂ + b = 0 for the other. Do that "
    "twice.",
    more="If w₂ is not 0, then x₂ = −(b + w₁x₁)/w₂ for x₁ = 0 and for x₁ = 1. If only w₁ is not 0, "
    "swap the roles of the two coordinates. If both are 0, return None.",
    inputs=lambda d: call(tuple(d.pick([0, d.number(), d.number()]) for _ in range(3))),
    view=on_the_line,
    mistakes=[
        Mistake(
            "vertical-line: It divides by w₂, which is 0 for a vertical line.",
            BY_W2,
            {"abs(w2) > abs(w1)": "True"},
        ),
        Mistake("no-line: Where w₁ = w₂ = 0 there is no line. It divides by 0.", {NO_LINE: "0"}),
        Mistake(
            "score-one: That is the line where the score is 1. The prediction changes at 0.",
            BY_W2 | {"b = w": "b = w; b -= 1"},
        ),
        Mistake(
            "slope-over-bias: The slope is −w₁/w₂, with no b in it.",
            BY_W2 | {"-(b + w1) / w2": "-(w1 / b) - b / w2"},
        ),
    ],
)

# ── estimator ──


def two_tables(d: Draw) -> Call:
    labels = d.pick([("no", "yes"), (0, 1), (8, 1), (-1, 1), ("b", "a"), (16, 3)])
    rows = [list(d.biased()) for _ in range(d.rows + 5)]
    y = [*labels, *(d.pick(labels) for _ in range(d.rows + 3))]
    return call(rows[:-2], y[:-2], rows[1:], y[1:], max_epochs=d.pick([1, 4]))


def fit_and_used(estimator: Callable[..., Any], *tables: Any, **options: Any) -> Any:
    X, y, new_X, new_y = tables
    model = estimator(**options).fit(X, y)
    learned = model.classes_, model.coef_, model.intercept_
    return *learned, model.predict(new_X), model.score(new_X, new_y)


PERCEPTRON = Guide(
    about="Fill in three methods. train(data, rule, **options) is ready written: it adds the 1s, "
    "runs the rule, and gives a run with its weights run.w, run.bias, and run.predict(x).",
    hint="In fit, turn X and y into the lesson's examples, call train, and keep the run on self.",
    more="The classes are sorted(set(y)). An example is (tuple(x), +1) where the label is "
    "classes_[1]. Call train(data, self.rule, **self.options); if run.bias is true, the last "
    "weight is the bias. In predict, use run.predict and turn ±1 back into a label.",
    inputs=two_tables,
    view=fit_and_used,
)

# ── pocket ──

VISITED = Guide(
    hint="The rule yields only after an update, so you must yield the starting weights yourself.",
    more="Yield as many zeros as x has entries. Then loop over weinberger(…), and yield each "
    "update's w.",
    inputs=lambda d: call(d.examples(d.biased), d.pick([0, 1, 2, 5])),
    mistakes=[
        Mistake("The run visits w = 0 first, and that is left out.", {"yield (0,)": "(0,)"}),
    ],
)


def some_weights(d: Draw) -> Call:
    data = d.examples(lambda: d.exact(1))
    return call(data, Once(d.exact(1) for _ in range(d.pick([1, 2, 6]))))


BEST = "min(weights, key=lambda w: errors(w, data))"
POCKET = Guide(
    hint="Score each w with errors, and remember the best.",
    more="min(weights, key=…) does just that, and keeps the first of equals.",
    inputs=some_weights,
    mistakes=[
        Mistake(
            "Of equally good weights it keeps the last. The first is asked for.",
            {"weights": "[*weights][::-1]"},
        ),
        Mistake(
            "Of equals it keeps the least tuple, not the first.", {"weights": "sorted(weights)"}
        ),
        Mistake("That is the last w. Keep the best.", {BEST: "[*weights][-1]"}),
        Mistake("That is the worst w. Keep the best.", {"min": "max"}),
    ],
)

# ── kernel ──


def plane_point(d: Draw) -> Vector:
    return d.integer(-9, 9) / 4, d.integer(-9, 9) / 4


def squared(a: Vector, b: Vector) -> float:
    return (1 + dot(a, b)) ** 2


def some_counts(d: Draw) -> Call:
    data = d.examples(lambda: plane_point(d))
    alphas = [d.integer(0, 4) for _ in data]
    return call(alphas, data, d.pick([dot, squared]), plane_point(d))


LIFT = Guide(
    hint="Keep both features and add a third.",
    more="Unpack with x1, x2 = x, and return three entries.",
    inputs=lambda d: call((d.number(), d.number())),
    mistakes=[Mistake("bias-twice: Leave the 1 out, as train adds it.", {"* x2": "* x2, 1"})],
)

KERNEL = Guide(
    hint="Write the dot product out, with its four terms. Then factor it.",
    more="It is a₁b₁ + a₂b₂ + a₁b₁a₂b₂ + 1, and one factor is 1 + a₁b₁.",
    inputs=lambda d: call(plane_point(d), plane_point(d)),
    mistakes=[
        Mistake(
            "no-bias: The two constant 1s add 1 to the dot product.", {"return": "return -1 +"}
        ),
        Mistake(
            "That is (1 + a·b)², the kernel of another lift. Work out the one for this lift.",
            {"(1 + a[0] * b[0]) * (1 + a[1] * b[1])": "(1 + dot(a, b)) ** 2"},
        ),
    ],
)

DUAL_SCORE = Guide(
    hint="Each row adds one term.",
    more="Sum alpha * yi * k(xi, x) over zip(alphas, data).",
    inputs=some_counts,
    mistakes=[
        Mistake("The labels are left out of the sum.", {"* yi ": ""}),
        Mistake(
            "Each row meets itself, and not the argument x. Does your loop reuse that name?",
            {"k(xi, x)": "k(xi, xi)"},
        ),
    ],
)

DUAL = Guide(
    hint="Copy the loops of weinberger, with a list of counts in place of w.",
    more="Where y * dual_score(alphas, data, k, x) <= 0, add 1 to alphas[row]. Stop after an epoch "
    "with no mistake.",
    inputs=lambda d: call(
        d.examples(lambda: plane_point(d)), d.pick([dot, squared]), d.pick([0, 1, 2, 4])
    ),
)

# ── hidden_layer ──


def a_network(d: Draw) -> Call:
    sizes = [d.integer(1, 4) for _ in range(d.pick([2, 3, 4]))]
    layers = [
        [tuple(d.integer(-2, 2) for _ in range(inputs + 1)) for _ in range(outputs)]
        for inputs, outputs in pairwise(sizes)
    ]
    return call(layers, tuple(d.integer(0, 1) for _ in range(sizes[0])))


FORWARD = Guide(
    hint="The outputs of one layer, as a tuple, are the x of the next.",
    more="For each layer, replace x by a tuple with one entry for each w: 1 if classify(w, x) is "
    "+1.",
    inputs=a_network,
    mistakes=[
        Mistake("A neuron sends on −1. The gates take 0 and 1.", {"else 0": "else -1"}),
        Mistake(
            "Each layer gets the first x. It must get the outputs of the layer before.",
            {"x = tuple": "out = tuple", "return x": "return out"},
        ),
    ],
)

XOR_NETWORK = Guide(
    hint="train(or_()).w is the weights of one neuron. A layer is a list of those.",
    more="Return [[the OR neuron, the NAND neuron], [the AND neuron]].",
)

# ── adaline ──


def modest(d: Draw) -> Call:
    """A w and data whose scores are small enough for exp."""

    def vector() -> Vector:
        return tuple(round(d.random.uniform(-1, 1), 2) for _ in range(1 + d.dim % 3))

    return call(vector(), [(vector(), d.label()) for _ in range(d.rows + 4)])


def a_descent(d: Draw) -> Call:
    if d.seed % 5 == 4:  # The slope shrinks along one axis, and only then grows along the other.
        data = [((1, 0), +1)] * d.pick([5, 6]) + [((0, 3), d.label())]
        return call(data, d.pick([1.45, 1.6]), max_epochs=20)
    return call(modest(d).arguments[1], d.pick([0.1, 0.7, 30.0]), max_epochs=d.pick([0, 1, 2, 5]))


def with_either_ending(adaline: Callable[..., Any], *given: Any, max_epochs: int) -> Any:
    """After the very last step it may look at the slope once more, or not."""
    ending, w, steps = adaline(*given, max_epochs=max_epochs)
    at_the_end = steps == max_epochs and ending in ("converged", "diverged")
    return "budget" if at_the_end else ending, w, steps


SQUARED_ERROR = Guide(
    hint="Square the gap between each label and its score.",
    more="Sum (y - dot(w, x)) ** 2 over the data, and divide by len(data).",
    inputs=lambda d: call(d.vector(), d.examples(d.vector)),
    mistakes=[
        MEAN,
        Mistake("It uses the prediction. Adaline uses the raw score w·x.", {"dot": "predict"}),
    ],
)

DOWNHILL = Guide(
    hint="Each example pulls along its own x, by as much as its score misses its label.",
    more="Start from zeros, add scale(y - dot(w, x), x) for each example, and scale by "
    "1 / len(data).",
    inputs=lambda d: call(d.vector(), d.examples(d.vector)),
    mistakes=[
        MEAN,
        Mistake("wrong-sign: That is uphill.", {"y - dot(w, x)": "dot(w, x) - y"}),
    ],
)

ADALINE = Guide(
    hint="Before the loop, remember the norm of the first slope. In the loop, test and then step.",
    more="For steps in range(max_epochs): find the slope; return if is_flat(slope, data), or if "
    "its norm is above the first; then w = add(w, scale(eta, slope)).",
    inputs=a_descent,
    view=with_either_ending,
)

# ── logistic ──

SIGMOID = Guide(
    hint="exp is imported for you. It overflows above about 709, which is why there are two forms.",
    more="Return 1 / (1 + exp(-z)) if z > 0, and else exp(z) / (1 + exp(z)).",
    inputs=lambda d: call(d.pick([d.number(), d.random.uniform(-9, 9), -800, 800])),
    mistakes=[
        Mistake(
            "That is 1 + e⁻ᶻ. It must divide 1, so it needs brackets around it.",
            {"1 / (1 + exp(-z)) if z > 0": "1 + exp(-z) if True"},
        ),
        Mistake(
            "wrong-sign: A high score must give a high probability.", {"return": "z = -z; return"}
        ),
        Mistake(
            "One form overflows far from 0. Choose the form by the sign of z.",
            *any_of("z > 0", "True", "False", "z < 0"),
        ),
    ],
)

LOG_LOSS = Guide(
    hint="Work out m for each example, put it in the safe form, and take the mean.",
    more="The term is max(0, -m) + log1p(exp(-abs(m))). Its first half is the perceptron's own "
    "loss.",
    inputs=lambda d: d.pick([modest(d), call(d.vector(), d.examples(d.vector))]),
    mistakes=[MEAN, Mistake("The label is left out of m = y(w·x).", {"y * dot": "dot"})],
)

NEWTON_STEP = Guide(
    status="ready",
    hint="Build the vector g and the matrix H, a list of rows, and return solve(H, g).",
    more="g[i] sums sigmoid(-y * z) * y * x[i] over the data, and H[i][j] sums "
    "sigmoid(z) * sigmoid(-z) * x[i] * x[j].",
    inputs=modest,
)

# ── generalisation. No two right answers need agree on a random generator, so only tests judge. ──


def generalises(work: Any) -> Show:
    updates, error = work.experiment(10, runs=100)
    return Show(
        [
            f"Learning from 10 points, your code makes {updates:.1f} updates on average,",
            f"and is wrong on {error:.1%} of fresh points. Now try experiment(100).",
        ]
    )


RANDOM_TARGET = Guide(
    hint="(w₁, w₂) stands at right angles to the line. Then choose b so that one of the points "
    "scores 0.",
    more="If the line runs along (d₁, d₂), take (w₁, w₂) = (−d₂, d₁), and b = −(w₁a₁ + w₂a₂) for a "
    "point a on it.",
)

LEARN_AT_RANDOM = Guide(
    hint="There are no epochs. Before each update, list all the examples that are wrong now.",
    more="In a while loop, build that list, and return if it is empty. Otherwise update on "
    "random.choice of it, and count.",
)

FRESH_ERROR = Guide(
    hint="sample gives fresh points with the target's labels.",
    more="Count the errors of w on sample(target, n, random), and divide by n.",
    show=generalises,
    needs=["random_target", "learn_at_random"],
)

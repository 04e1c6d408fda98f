"""The guides to the vectors, the neuron and the learning rules."""

from collections.abc import Callable
from typing import Any

from perceptron import Run, Vector, dot, train

from ...wording import vector, wrapped
from . import Call, Draw, Guide, Mistake, Show, any_of, call

FOR_EVER = 10**6  # epochs. Only a loop that stops by itself gets through these.

LABELS = "zero-one-labels: The two labels here are −1 and +1, and not 0 and 1."
TIE = "tie: Where the score is exactly 0, the argument `tie` must decide."
FIXED_TIE = Mistake(TIE, *any_of("tie", "+1", "-1", "0"))
TWICE = "bias-twice: It adds a 1 to x. Take x as it is given, as any 1 is already there."
TWO_ENTRIES = "It uses only the first two entries. It must work in any dimension."

# ── Vectors ──

PRODUCTS = "sumprod(a, b)"
DOT = Guide(
    heading="Vectors",
    about="A perceptron weighs its inputs and adds them up. That sum is the dot product, and all "
    "that follows is built on it. Vectors here are tuples.",
    hint="Pair the entries up, multiply each pair, and add the products.",
    more="zip(a, b) gives the pairs, and sum(… for ai, bi in …) adds up an expression over them.",
    inputs=lambda d: call(d.exact(9), d.exact(9)),
    mistakes=[
        Mistake(
            "These are the products. Add them up.", {PRODUCTS: "[p * q for p, q in zip(a, b)]"}
        ),
        Mistake(
            "It multiplies every entry of a by every entry of b. Multiply only pair by pair.",
            {PRODUCTS: "sum(a) * sum(b)"},
        ),
        Mistake(TWO_ENTRIES, {PRODUCTS: "a[0] * b[0] + a[1] * b[1]"}),
        Mistake("It gives the first product alone. Add up all of them.", {PRODUCTS: "a[0] * b[0]"}),
        Mistake(
            "It gives the last product alone. Add up all of them.", {PRODUCTS: "a[-1] * b[-1]"}
        ),
    ],
)

SUMS = "tuple([ai + bi for ai, bi in zip(a, b, strict=True)])"
ADD = Guide(
    about="Learning moves the weights by adding a vector to them.",
    hint="Add entry to entry. The answer is a tuple as long as a.",
    more="tuple(… for ai, bi in zip(a, b)) builds a tuple with one entry for each pair.",
    inputs=lambda d: call(d.exact(9), d.exact(9)),
    mistakes=[
        Mistake(
            "concatenation: It joins the tuples end to end. Add their entries.", {SUMS: "a + b"}
        ),
        Mistake(TWO_ENTRIES, {SUMS: "a[0] + b[0], a[1] + b[1]"}),
        Mistake(
            "It adds every entry of a to every entry of b. Pair them up, with zip or one index.",
            {"ai, bi in zip(a, b, strict=True)": "ai in a for bi in b"},
        ),
        Mistake(
            "An entry that is repeated in a gets the partner of its first copy, as with `index`.",
            {"ai + bi": "ai + b[a.index(ai)]"},
        ),
    ],
)

SCALE = Guide(
    about="The vector that is added is an example, turned round if its label is −1.",
    hint="Multiply every entry by c. The answer is a tuple as long as a.",
    more="It is like add, with one vector to loop over: tuple(… for ai in a).",
    inputs=lambda d: call(d.pick([d.number(), 0, -1, 2, 3]), d.exact(9)),
    mistakes=[
        Mistake("a comes back as it was. Put the products into a new tuple.", {"c * ai": "ai"}),
        Mistake(
            "repetition: c * a repeats a tuple. Multiply each of its entries.",
            {"[c * ai for ai in a]": "c * a"},
        ),
    ],
)

LENGTH = "hypot(*a)"
NORM = Guide(
    about="The proof will keep watch on the length of the weights.",
    hint="This is Pythagoras in any dimension, and you have already written the sum of squares.",
    more="dot(a, a) is the length squared, and ** 0.5 takes a square root.",
    inputs=lambda d: call(d.exact(9)),
    mistakes=[
        Mistake("norm-squared: That is ‖a‖². Take its square root.", {LENGTH: "dot(a, a)"}),
        Mistake(
            "That is the sum of the entries' sizes. Add the squares, and then take one root.",
            {LENGTH: "sum(map(abs, a))"},
        ),
        Mistake(
            "The entries must be squared before they are added.",
            *any_of(LENGTH, "sum(a)", "abs(sum(a))", "sum(a) ** 0.5", "math.sqrt(sum(a))"),
        ),
        Mistake("That is the number of entries. The length is a distance.", {LENGTH: "len(a)"}),
        Mistake(TWO_ENTRIES, {"*a": "a[0], a[1]"}),
    ],
)

# ── The neuron ──


def a_threshold(d: Draw) -> Call:
    w, x = d.exact(), d.exact()
    return call(w, dot(w, x) + d.pick([0, d.whole(1), d.whole(20)]) * d.unit, x)


NEURON = Guide(
    heading="The neuron",
    about="In 1943, McCulloch and Pitts modelled a nerve cell as a unit that fires when its "
    "weighted inputs reach a threshold.",
    hint="Weigh the inputs with dot, and compare the result with theta.",
    more="Return +1 if dot(w, x) >= theta. In every other case return -1.",
    inputs=a_threshold,
    mistakes=[
        Mistake(
            "Below the threshold it gives 0 or False. The two outputs here are −1 and +1.",
            {"-1": "0"},
        ),
        Mistake("θ makes no difference to it. Compare w·x itself with θ.", {"theta": "0"}),
    ],
)

WITH_BIAS = Guide(
    about="A threshold is one more thing to learn. Give every input an extra entry that is always "
    "1, and the threshold becomes a weight like any other.",
    hint="A tuple cannot be changed, so make a new one that is one entry longer.",
    more="(*x, 7) is x with a 7 on the end.",
    inputs=lambda d: call(
        d.pick([d.exact(), d.vector(), (*d.exact(), d.pick([1, 1, 0, 2, -1, 0.5]))])
    ),
    mistakes=[
        Mistake(
            "bias-first: Raschka's book puts the 1 first. Here it goes last.", {"*x, 1": "1, *x"}
        ),
        Mistake("bias-twice: One constant is enough.", {"1": "1, 1"}),
        Mistake("The 1 replaces the last entry. It must be one more entry.", {"*x": "*x[:-1]"}),
        Mistake("no-bias: x comes back as it was, without its 1.", {"(*x, 1)": "x"}),
        Mistake(
            "It adds 1 to each entry. The 1 must be one more entry.",
            {"(*x, 1)": "tuple(xi + 1 for xi in x)"},
        ),
    ],
)

FOLD = Guide(
    about="That new weight is called the bias. How does it relate to the threshold?",
    hint="w·x ≥ θ says the same as w·x − θ ≥ 0. What must the constant 1 be multiplied by?",
    more="Put one more entry on the end of w, as in with_bias. That entry is −θ.",
    inputs=lambda d: call(d.exact(), d.pick([d.number(), d.whole()])),
    mistakes=[
        Mistake("bias-sign: The new weight is +θ. A higher threshold is a lower bias.", {"-": ""}),
        Mistake(
            "bias-first: The bias goes last, where with_bias puts the 1.",
            {"*w, -theta": "-theta, *w"},
        ),
        Mistake(
            "It takes θ from each weight. θ must become one more weight.",
            {"(*w, -theta)": "tuple(wi - theta for wi in w)"},
        ),
    ],
)


def with_tie(d: Draw, *arguments: Any) -> Call:
    return call(*arguments, *d.pick([(), (+1,), (-1,), (0,)]))


SIGMOID = "1 / (1 + math.exp(-dot(w, x)))"
PREDICT = Guide(
    about="With the threshold folded in, the sign of the score decides. A score of exactly 0 needs "
    "a convention, which is called the tie.",
    hint="There are three cases: a score above 0, below 0, and exactly 0.",
    more="Let z = dot(w, x). Return +1 if z > 0 and -1 if z < 0. What is left is the tie.",
    inputs=lambda d: with_tie(d, *d.tied()),
    mistakes=[
        Mistake(TIE, *any_of("return tie", "return +1", "return -1", "return 0")),
        Mistake(
            "tie: It compares the score with `tie`, which is only the answer for a score of 0.",
            *({"return tie": f"return {at}", "(w, x)": "(w, x) - tie"} for at in (+1, -1, "tie")),
        ),
        Mistake(
            "raw-score: That is w·x itself. The prediction is only its sign.",
            *any_of("z = dot(w, x)", "return dot(w, x)", "return dot(w, x) or tie"),
        ),
        Mistake(
            "soft-output: That is a sigmoid. The perceptron has a hard step.",
            {"z = dot(w, x)": f"return {SIGMOID}"},
        ),
        Mistake(LABELS, {"-1": "0"}),
        Mistake(TWICE, {"(w, x)": "(w, with_bias(x))"}),
    ],
)


def a_new_point(d: Draw) -> Call:
    w, x = d.exact(), d.exact()
    return with_tie(d, (*w, -dot(w, x) + d.pick([0, d.whole() * d.unit])), x)


CLASSIFY = Guide(
    about="A new point comes as it was measured, without the 1.",
    hint="What was done to x in training must be done to x at prediction too.",
    more="Call predict with w, with_bias(x) and the tie.",
    inputs=a_new_point,
    mistakes=[
        Mistake("bias-left-out: x needs its 1 before it meets w.", {"with_bias(x)": "x"}),
        Mistake(
            "bias-left-out: The last weight is the bias, and it counts too.",
            {"w, with_bias(x)": "w[:-1], x"},
        ),
        Mistake("bias-first: The 1 goes last, where the bias is.", {"with_bias(x)": "(1, *x)"}),
        Mistake("bias-twice: x needs a single 1.", {"with_bias(x)": "(*x, 1, 1)"}),
        Mistake(
            "bias-sign: It subtracts the last weight like a threshold. A bias is added.",
            *any_of("with_bias(x), tie", "(*x, -1), tie", "(*x, -1), +1", "(*x, -1), -1"),
        ),
        FIXED_TIE,
    ],
)

ERRORS = Guide(
    about="Data is a list of pairs (x, y), where the label y is −1 or +1.",
    hint="Each example is a pair (x, y). Count those where the prediction is not y.",
    more="True counts as 1, so sum(… != y for x, y in data) counts them. Give predict the tie.",
    inputs=lambda d: with_tie(d, d.exact(1), d.examples(lambda: d.exact(1))),
    mistakes=[
        Mistake(
            "raw-score: It compares the score w·x with the label. Compare the prediction.",
            {"predict(w, x, tie)": "dot(w, x)"},
        ),
        Mistake("An example that stands twice is counted only once.", {"data": "set(data)"}),
        Mistake("That is the number of examples that are right.", {"!=": "=="}),
        Mistake("That is a share, and a count is asked for.", {"data)": "data) / len(data)"}),
        FIXED_TIE,
        Mistake(
            "tie: It takes every score of 0 for right. There `tie` must decide.",
            {"predict(w, x, tie) != y": "y * dot(w, x) < 0"},
        ),
        Mistake(TWICE, {"predict": "classify"}),
        Mistake("Errors of both signs cancel. Count each as 1.", *any_of("!=", "-", "* -1 +")),
    ],
)

# ── Learning ──


def entry_by_entry(w: Vector, x: Vector, size: Callable[[Vector], float]) -> Vector:
    """An update that works its size out again for each weight, from the w so far."""
    for j, xj in enumerate(x):
        w = (*w[:j], w[j] + size(w) * xj, *w[j + 1 :])
    return w


def of_a_step(size: str, test: str) -> list[Mistake]:
    """The mistakes in `if test: add(w, scale(size, x))`."""
    step = f"scale({size}, x)"

    def bias_times(factor: str) -> dict[str, str]:
        return {step: f"scale({size}, (*x[:-1], {factor} * x[-1]))"}

    return [
        Mistake(
            "no-bias: The last weight never moves. It must move like the rest.", bias_times("0")
        ),
        Mistake(
            "bias-per-feature: The last weight moves once for each feature. Move it once.",
            *map(bias_times, ["len(x)", "(len(x) - 1)"]),
        ),
        Mistake("bias-sign: The last weight must move with y, like the rest.", bias_times("-1")),
        Mistake("wrong-sign: The step is subtracted. Add it.", {step: f"scale(-{size}, x)"}),
        Mistake(
            "zero-one-labels: A negative example does not move w. Its label is −1, and not 0.",
            {step: f"scale(max(0, {size}), x)"},
        ),
        Mistake(
            "The step leaves the label out. A negative example must be subtracted.",
            {step: f"scale(abs({size}), x)"},
        ),
        Mistake("The step replaces w. It must be added to w.", {f"add(w, {step})": step}),
        Mistake(
            "concatenation: On tuples, + joins and * repeats. Use add and scale.",
            *any_of(f"add(w, {step})", f"w + {size} * x", f"w + {step}"),
        ),
        Mistake(TWICE, {test: "dot(w, with_bias(x))"}),
    ]


MISTAKE = "y * dot(w, x) <= 0"
OF_WEINBERGERS_STEP = [
    *of_a_step("y", MISTAKE),
    Mistake(
        "strict-inequality: A score of exactly 0 is a mistake too, or w never leaves zero.",
        {"<= 0": "< 0"},
    ),
    Mistake("updates-when-right: It updates on every example, right or wrong.", {MISTAKE: "True"}),
    Mistake(
        "The test leaves the label out. A score is wrong when its sign is not that of y.",
        {"y * dot": "dot"},
    ),
    Mistake(
        "tie: Here a score of exactly 0 is a mistake for both labels. Test y(w·x) ≤ 0.",
        *any_of(MISTAKE, "predict(w, x, +1) != y", "predict(w, x, -1) != y"),
    ),
    Mistake(
        "half-way: It tests again for each weight, while w is half moved. Test once, and then "
        "move all the weights.",
        {"add(w, scale(y, x))": f"helper(w, x, lambda w: y * ({MISTAKE}))"},
        helper=entry_by_entry,
    ),
]


def one_example(d: Draw) -> Call:
    if d.seed % 2 and not d.ordinary:
        return call(*d.tied(), d.label())
    x = d.biased()
    return call(tuple(d.integer(-2, 2) for _ in x), x, d.label())


ONE_UPDATE = Guide(
    heading="Learning",
    about="Here is all of learning. The product y(w·x) is positive just when the score has the "
    "label's sign. If it is not positive, move w towards yx.",
    hint="There are two cases, and each has its own return.",
    more="If y * dot(w, x) <= 0, return add(w, scale(y, x)). Otherwise return w.",
    inputs=one_example,
    mistakes=OF_WEINBERGERS_STEP,
)


def some_epochs(d: Draw) -> Call:
    data = d.examples(d.biased)
    return call(tuple(d.integer(-2, 2) for _ in data[0][0]), data, d.pick([0, 1, 2, 3, 7]))


def written_out(mistake: Mistake) -> Mistake:
    """The same mistake, in a loop that has its own copy of one_update."""
    copy = {"one_update(w, x, y)": f"add(w, scale(y, x)) if {MISTAKE} else w"}
    return Mistake(mistake.words, *({**copy, **e} for e in mistake.edits), helper=mistake.helper)


PLAIN_LOOP = Guide(
    about="Now show it the examples, over and over. One pass through them is an epoch.",
    hint="You need a loop inside a loop, and the function that you have just written.",
    more="For each of range(epochs), and in that for each x, y in data, set "
    "w = one_update(w, x, y). Return w after both loops.",
    inputs=some_epochs,
    mistakes=[
        *map(written_out, OF_WEINBERGERS_STEP),
        Mistake(
            "It shows one example many times in a row. Each epoch must go through them all.",
            {"x, y in data": "i in range(epochs)", "_ in range(epochs)": "x, y in data"},
        ),
        Mistake("stops-early: It makes one pass, whatever `epochs` is.", {"epochs": "1"}),
    ],
)


def a_run(d: Draw, **keywords: Any) -> Call:
    if d.seed % 20 == 19:
        return call([((2, 1), -1), ((-3, 1), +1), ((1, 1), -1)], max_epochs=FOR_EVER, **keywords)
    if d.seed % 20 == 18:  # Every row is wrong in every epoch.
        return call([((1, 1), -1), ((1, 1), +1)], start=(1, 0), max_epochs=3, **keywords)
    data = d.examples(d.biased)
    if d.seed % 5 == 4 and not d.ordinary:
        data = d.examples(d.exact)
    if d.pick([True, False]):
        keywords["start"] = tuple(d.integer(-4, 4) / 2 * d.unit for _ in data[0][0])
    return call(data, max_epochs=d.pick([1, 2, 3, 6]), **keywords)


YIELD, CLEAN, ROWS = "yield Update(w, row, epoch)", "mistakes == 0", "enumerate(data):"
YIELDS_ALWAYS = Mistake(
    "It yields for every example, right or wrong. Yield only after an update.",
    {f"    {YIELD}": YIELD},
)
OF_THE_LOOP = [
    Mistake(
        "It does not stop after an epoch with no mistake. Count the mistakes from 0 in each epoch, "
        "and return if there were none.",
        {CLEAN: "False"},
    ),
    YIELDS_ALWAYS,
    Mistake(
        "stops-early: It stops when an epoch leaves w as it was. But updates can cancel, so count "
        "the mistakes.",
        {"mistakes = 0": "mistakes, before = 0, w", CLEAN: "w == before"},
    ),
    Mistake(
        "updates-when-right: It judges a whole epoch by the w from before it. Use the newest w.",
        {"mistakes = 0": "mistakes, before = 0, w", "(w, x": "(before, x"},
    ),
    Mistake("stops-early: It makes one pass only.", {CLEAN: "True"}),
    Mistake(
        "stops-early: Only the last row decides whether it stops. Every row must be right.",
        {ROWS: f"{ROWS}\n            mistakes = 0"},
    ),
    Mistake("stops-early: Mistakes of both signs cancel. Count each as 1.", {"+= 1": "+= y"}),
    Mistake(
        "stops-early: It stops once any row is right. Every row must be.",
        {CLEAN: "mistakes < len(data)"},
    ),
    Mistake("stops-early: It never gets past the first row.", {ROWS: "enumerate(data[:1]):"}),
    Mistake(
        "w goes back to its start in each epoch. It must carry on from the epoch before.",
        {"mistakes = 0": "mistakes, w = 0, initial_weights(data, start)"},
    ),
    Mistake("Its epochs count from 0. Here they count from 1.", {"row, epoch)": "row, epoch - 1)"}),
    Mistake("Its rows count from 1. Here they count from 0.", {"row, epoch)": "row + 1, epoch)"}),
    Mistake(
        "A row that stands twice gets the number of its first copy, as with `index`. Use "
        "enumerate.",
        {"row, epoch)": "data.index((x, y)), epoch)"},
    ),
    Mistake("It does not stop after max_epochs epochs.", {"max_epochs + 1": "10**9"}),
    Mistake("It does not begin at `start`.", {"weights(data, start)": "weights(data)"}),
]


def and_learned(work: Any) -> Show:
    run = Run(*work.train(work.and_(), work.weinberger))
    path = [vector(update.w) for update in run.updates]
    lines = [
        f"Your weinberger learns AND in {len(path)} updates:",
        f"  {' '.join(path[:3])} … {path[-1]}",
        "  " + "   ".join(f"{x[:2]} → {run.predict(x[:2]):+}" for x, _ in run.data),
    ]
    return Show(lines, run)


WEINBERGER = Guide(
    about="The rule of the lecture is your plain loop with two changes. It stops by itself, after "
    "an epoch with no mistake. And it hands out each update as it happens, as "
    "Update(w, row, epoch), because the proof is about every one. Rows count from 0, and epochs "
    "from 1.",
    example="""\
def countdown():
    for n in (3, 2, 1):
        yield n  # hands out n, and then goes on

list(countdown())  # is [3, 2, 1]""",
    hint="Start from your plain_loop, with the test of one_update written out in it. "
    "enumerate(data) gives each row's number with its example.",
    more="In each epoch, count the mistakes from 0. Where y * dot(w, x) <= 0, set w to "
    "add(w, scale(y, x)), count it, and yield. After the inner loop, return if the count is 0.",
    inputs=a_run,
    mistakes=[*OF_THE_LOOP, *OF_WEINBERGERS_STEP],
    show=and_learned,
)

GAP, WRONG, Y_HAT = "(y - y_hat)", "y_hat != y", "predict(w, x, tie)"
OTHER_TIES = [f"predict(w, x, {tie})" for tie in (+1, -1, 0, "-tie", "-y")]
RASCHKA = Guide(
    about="Raschka's book writes the rule with the prediction ŷ and a learning rate η. With labels "
    "±1, a mistake makes y − ŷ equal to 2y.",
    hint="The loops are those of weinberger. The test for a mistake and the size of the step "
    "differ.",
    more="Let y_hat = predict(w, x, tie). If it is not y, add scale(eta * (y - y_hat), x) to w, "
    "and yield.",
    inputs=lambda d: a_run(d, eta=d.pick([0.25, 0.5, 1]), tie=d.label()),
    mistakes=[
        *OF_THE_LOOP,
        *of_a_step(f"eta * {GAP}", WRONG),
        Mistake(
            "raw-score: It uses the score w·x where the rule has its sign, the prediction ŷ.",
            {Y_HAT: "dot(w, x)"},
            *({GAP: "(y - dot(w, x))", WRONG: test} for test in (WRONG, "True")),
        ),
        Mistake(
            "soft-output: It uses a sigmoid where the rule has the prediction ŷ, which is ±1.",
            *({GAP: f"(y - {SIGMOID})", WRONG: test} for test in (WRONG, "True")),
        ),
        Mistake("half-step: With labels ±1, y − ŷ is 2y on a mistake. The 2 is lost.", {GAP: "y"}),
        Mistake("The step does not use η.", {"eta * (": "("}),
        Mistake("The step is plain yx. It must be η(y − ŷ)x.", {f"eta * {GAP}": "y"}),
        Mistake(
            "half-way: It works ŷ out again in the middle of an update. Predict once, then move.",
            {
                f"add(w, scale(eta * {GAP}, x))": f"helper(w, x, lambda w: eta * {GAP})",
                "- y_hat": f"- {Y_HAT}",
            },
            helper=entry_by_entry,
        ),
        Mistake(f"{TIE} Give it to predict.", *any_of(Y_HAT, *OTHER_TIES)),
        Mistake(
            "tie: A score of 0 is a mistake only if ŷ is not y. Test ŷ, and not the score.",
            {WRONG: MISTAKE},
        ),
    ],
)


def xor_cycles(work: Any) -> Show:
    run = train(work.xor())  # This finds how many epochs it takes to close the cycle.
    updates = work.weinberger(run.data, max_epochs=len(run.updates_per_epoch))
    path = " → ".join(vector(w) for w in (run.start, *(update.w for update in updates)))
    lines = [
        "On your XOR, your weinberger ends in a cycle:",
        *wrapped(path, "  "),
        "  An epoch has begun at these weights before, so it will do the same for ever.",
    ]
    return Show(lines, run)


TABLE = "-1, +1, +1, -1"
XOR = Guide(
    about="Your rule learns AND. Here is a table that it cannot learn. gate takes the labels of "
    "(0, 0), (0, 1), (1, 0) and (1, 1).",
    hint="and_ is gate(-1, -1, -1, +1). Which labels does XOR have?",
    more="Call gate with four labels. The inputs differ in (0, 1) and in (1, 0), and only there.",
    inputs=lambda d: call(),
    view=lambda xor: sorted(xor()),  # The rows may come in any order.
    mistakes=[
        Mistake(LABELS, {TABLE: "0, 1, 1, 0"}),
        Mistake(
            "That is the opposite of XOR: true where the inputs agree.", {TABLE: "1, -1, -1, 1"}
        ),
        Mistake("That is OR. XOR is false where both inputs are 1.", {TABLE: "-1, 1, 1, 1"}),
        Mistake("That is NAND. XOR is false where both inputs are 0.", {TABLE: "1, 1, 1, -1"}),
    ],
    show=xor_cycles,
    needs=["weinberger"],
)

"""Certificates, against brute force and against their own definition in fractions."""

from fractions import Fraction
from itertools import combinations, product
from math import hypot, sqrt
from random import Random

from pytest import approx, mark

from datasets import separable, slow, xor
from perceptron import dot, with_bias
from perceptron_kata.certificates import exact, search
from perceptron_kata.certificates.exact import separates, witness_on
from perceptron_kata.certificates.search import certify


def biased(data):
    return [(with_bias(x), y) for x, y in data]


def assert_sound(certificate, data):
    zs = [[y * Fraction(str(v)) for v in x] for x, y in data]
    if certificate.separable:
        assert min(dot(z, [*map(Fraction, certificate.w_star)]) for z in zs) > 0
    else:
        rows, weights = zip(*certificate.witness, strict=True)
        assert min(weights) > 0 and sum(weights) == 1
        assert not any(
            dot(weights, column) for column in zip(*(zs[row] for row in rows), strict=True)
        )


def test_the_verdict_agrees_with_brute_force():
    # With entries in -1…1, a separator exists only if one with small whole weights does.
    candidates, verdicts = list(product(range(-5, 6), repeat=3)), set()
    for seed in range(200):
        random = Random(seed)
        points = random.sample(list(product((-1, 0, 1), repeat=2)), random.randint(1, 7))
        data = biased((x, random.choice((-1, 1))) for x in points)
        certificate = certify(data)
        assert certificate.separable == any(
            all(y * dot(w, x) > 0 for x, y in data) for w in candidates
        )
        assert_sound(certificate, data)
        verdicts.add(certificate.separable)
    assert verdicts == {True, False}


def test_the_margin_agrees_with_brute_force_in_the_plane():
    def distance(a, b):
        along = (b[0] - a[0], b[1] - a[1])
        t = min(1, max(0, -dot(a, along) / (dot(along, along) or 1)))
        return sqrt((a[0] + t * along[0]) ** 2 + (a[1] + t * along[1]) ** 2)

    for seed in range(100):
        random = Random(seed)
        zs = [(random.randint(1, 9), random.randint(-9, 9)) for _ in range(6)]
        assert certify([(z, +1) for z in zs]).margin == approx(
            min(distance(*pair) for pair in combinations(zs, 2))
        )


def test_every_certificate_is_sound_on_badly_scaled_data_of_any_shape():
    for seed in range(80):
        random = Random(seed)
        units = [10.0 ** random.randint(-8, 8) for _ in range(random.randint(1, 12))]
        rows = random.choice([3, 10, 25, 300])
        data = biased(
            (tuple(float(f"{random.gauss() * u:.3g}") for u in units), random.choice((-1, 1)))
            for _ in range(rows)
        )
        certificate = certify(data)
        assert certificate.separable is not None and certificate.widest == certificate.separable
        assert_sound(certificate, data)


@mark.parametrize("centre", [10**3, 10**9, 10**13])
@mark.parametrize("unit", ["", "e-130", "e130"])
def test_a_long_table_with_a_thin_margin_has_the_margin_of_its_nearest_rows(centre, unit):
    def example(offset, across, y):
        return tuple(float(f"{v}{unit}") for v in (centre + offset, across, 1)), y

    random = Random(0)
    data = [example(y * random.randint(2, 99), random.gauss(), y) for y in (-1, +1) * 300]
    data[101], data[502] = example(0, 0, -1), example(1, 0, +1)  # Neither is in the first sample.
    certificate = certify(data)
    assert certificate.widest
    assert certificate.margin == approx(float(f"1{unit}") / hypot(2 * centre + 1, 2), 1e-6, abs=0)


def test_one_wrong_row_in_a_long_table_is_found():
    data = biased(separable(2000, 3, 0.05)[0])
    assert certify(data).separable
    (a, y), (b, _) = [example for example in data if example[1] == +1][:2]
    between = tuple(
        (Fraction(str(ai)) + Fraction(str(bi))) / 2 for ai, bi in zip(a, b, strict=True)
    )
    data.insert(1001, (between, -y))
    certificate = certify(data)
    assert 1001 in dict(certificate.witness)
    assert_sound(certificate, data)


def test_a_separator_that_fails_the_exact_test_is_not_reported(monkeypatch):
    data = biased(separable(20, 2, 0.1)[0])
    assert certify(data).separable
    monkeypatch.setattr(search, "separates", lambda w, data: False)
    assert certify(data).separable is None


def test_the_slow_set_has_its_known_margin():
    assert certify(slow(40)).margin == approx(sqrt(3 / (4**40 - 1)), rel=1e-9)


def test_past_the_work_limit_there_is_no_guess():
    data = biased(separable(200, 20, 0.5)[0])
    answers = [certify(data, work) for work in (0, *(int(1.2**k) for k in range(62, 82)))]
    assert {(a.separable, a.widest) for a in answers} == {
        (None, False),
        (True, False),
        (True, True),
    }
    assert all(0 < a.margin <= answers[-1].margin for a in answers if a.separable)


def test_the_exact_tests_can_say_no():
    assert dot((1, 1, -1), (0.1, 0.2, 0.3)) > 0
    assert not separates((1, 1, -1), [((0.1, 0.2, 0.3), +1)])
    assert separates((1, 1, -1), [((0.1, 0.2, 0.29999999999999993), +1)])
    assert witness_on([0, 1, 2], biased(xor())) is None
    assert witness_on([0, 1], [((1,), +1), ((2,), +1)]) is None  # only with a negative λ


@mark.parametrize(
    "weights", [(1, 0, 0, 0), (2, 2, 0, 0), (1001, 999, 1000, 1000), (2, 2, 2, 2), (0, 0, 0, 0)]
)
def test_a_witness_is_verified_whatever_the_solver_says(monkeypatch, weights):
    """Only four quarters balance XOR. Each of these is off in its balance or in its sum."""
    assert witness_on(range(4), biased(xor())) == [(row, Fraction(1, 4)) for row in range(4)]
    total = sum(weights) if len(set(weights)) > 1 else 1
    monkeypatch.setattr(exact, "solve", lambda _: [Fraction(w, total) for w in weights])
    assert witness_on(range(4), biased(xor())) is None

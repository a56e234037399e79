"""The numerics floor, function by function, at its edges."""

import inspect

import numpy as np
import pytest

import twinceptron as tc
from stored import MODELS
from twinceptron.learners.named_activations import NAMES
from twinceptron.numerics.compiler import compile_kernel
from twinceptron.numerics.elementary import exp, log
from twinceptron.numerics.products import crossproduct, product
from twinceptron.numerics.random import Generator
from twinceptron.numerics.sizes import power_of_two_above
from twinceptron.options import option_defaults
from twins import assert_same_bits, r, r_object

RNG = np.random.default_rng(0)
SCORES = np.concatenate(
    [RNG.normal(size=4000) * 10.0 ** RNG.integers(-8, 3, 4000), np.linspace(-1000, 1000, 4001)]
)


@pytest.mark.parametrize("name", NAMES)
def test_activations(name):
    x = np.append(SCORES, [-0.0, 5e-324, -5e-324]).reshape(-1, 4)
    assert_same_bits(tc.activation(x, name), r("activation(x, name)", x=x, name=name))


def test_exp_log_and_powers_of_two():
    with np.errstate(over="ignore"):
        assert_same_bits(exp(SCORES), r("twin_exp(x)", x=SCORES))
    powers = 2.0 ** np.arange(-600, 600)
    x = np.concatenate([powers, np.nextafter(powers, 0), np.abs(SCORES) + 1e-9, powers * 2**0.5])
    assert_same_bits(log(x), r("twin_log(x)", x=x))
    assert_same_bits(power_of_two_above(x), r("power_of_two_above(x)", x=x))


@pytest.mark.parametrize("seed", [0, 1, 42, 2**31 - 1])
def test_random_numbers_are_rs_own(seed):
    assert_same_bits(Generator(seed).uniform(2000), r("set.seed(seed); runif(2000)", seed=seed))
    ours, theirs = Generator(seed), r_object("new_generator(seed)", seed=seed)
    assert_same_bits(ours.normal(501), r("draw_normal(g, 501)", g=theirs))
    assert_same_bits(ours.permutation(200_000) + 1, r("draw_permutation(g, 200000) + 0", g=theirs))


@pytest.mark.parametrize("inner", [1, 7, 8192, 8193, 20_000])
@pytest.mark.parametrize("size", [0.0, 5e-324, 1e-200, 1.0, 1e90])
@pytest.mark.parametrize("precise", [False, True])
def test_products(inner, size, precise):
    rng = np.random.default_rng(inner)
    a, b = rng.normal(size=(5, inner)) * size, rng.normal(size=(inner, 3))
    a[0], b[0, 0] = 0, 1e9
    theirs = r("product(a, b, p) + 0", a=a, b=b, p=precise)
    crossed, result = r("crossproduct(t(a), b, p) + 0", a=a, b=b, p=precise), np.empty((6, 3))
    for way in (lambda kernel: kernel, compile_kernel):
        assert_same_bits(way(product)(a, b, precise) + 0.0, theirs)
        way(crossproduct)(a.T.copy(), b, precise, result)
        assert_same_bits(result + 0.0, crossed)


def test_halves_round_alike():
    x = (np.arange(-1000, 1000) / 100 + 0.005).reshape(-1, 1)
    options = {"initial_weights": [0, 1], "rounding": 2}
    ours = tc.Perceptron(**options).fit([[-1], [1]], [0, 1]).decision_function(x)
    code = "predict(do.call(perceptron, c(list(c(-1, 1), 0:1), options)), x, 'score')"
    assert_same_bits(ours, r(code, x=x, options=options))
    assert tc.Perceptron(**options).fit([[-1], [1]], [0, 1]).decision_function([[0.125]]) == 0.13


@pytest.mark.parametrize("kind", MODELS)
def test_options_have_the_same_names_and_defaults(kind):
    ours = {name: p.default for name, p in inspect.signature(MODELS[kind]).parameters.items()}
    assert ours == option_defaults(kind)
    assert_same_bits(ours, r(f"lapply(formals({kind})[names], eval)", names=list(ours)))


def test_the_bridge_keeps_gaps_and_orientation():
    assert r("c(is.integer(x), is.na(x))", x=[1, None]).tolist() == [True, False, True]
    assert r("c(1L, NA)").tolist() == [1, None]
    matrix = np.arange(6.0).reshape(2, 3)
    assert r("c(dim(x), x[1, ])", x=matrix).tolist() == [2, 3, 0, 1, 2]
    assert_same_bits(matrix, r("x", x=matrix))
    with pytest.raises(AssertionError):
        assert_same_bits(0.0, r("-0"))

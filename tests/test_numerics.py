"""The numerics floor against exact arithmetic."""

import math
import os
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import kstest

import twinceptron as tc
from modes import running_in
from twinceptron.numerics import jobs
from twinceptron.numerics.cholesky import cholesky, solve
from twinceptron.numerics.compiler import compile_kernel
from twinceptron.numerics.elementary import exp, log, tanh
from twinceptron.numerics.gram import weighted_gram
from twinceptron.numerics.moments import center_and_scale
from twinceptron.numerics.products import product
from twinceptron.numerics.random import Generator


def exact_tanh(x):
    return x - x**3 / 3 if abs(x) < 1e-7 else 1 - 2 / ((2 * x).exp() + 1)


@pytest.mark.parametrize(
    ("ours", "exact", "points"),
    [
        (exp, Decimal.exp, np.linspace(-745, 709.7, 3001)),
        (log, Decimal.ln, np.append(np.geomspace(1e-300, 1e300, 1001), np.linspace(0.5, 2, 2000))),
        (tanh, exact_tanh, np.append(np.geomspace(1e-12, 40, 2000), np.linspace(-3, 3, 1000))),
    ],
)
def test_elementary_functions_are_within_three_ulp(ours, exact, points):
    truth = np.array([float(exact(Decimal(point))) for point in points])
    assert (np.abs(ours(points) - truth) <= 3 * np.abs(np.spacing(truth))).all()


def test_activations_are_safe_at_a_thousand():
    expected = {
        "step": [0, 1, 1],
        "sigmoid": [0, 0.5, 1],
        "relu": [0, 0, 1000],
        "tanh": [-1, 0, 1],
        "softmax": [0, 0, 1],
        "identity": [-1000, 0, 1000],
    }
    assert {name: tc.activation([-1000, 0, 1000], name).tolist() for name in expected} == expected


@given(arrays(float, (30, 3), elements=st.floats(-1e9, 1e9)), st.randoms())
def test_moments_ignore_row_order(x, random):
    shuffled = x[random.sample(range(30), 30)]
    np.testing.assert_array_equal(center_and_scale(x), center_and_scale(shuffled))


def test_moments_match_fractions():
    x = np.random.default_rng(0).lognormal(size=(500, 3)) * [1e-6, 1, 1] + [0, 0, 1e9]
    for column, center, scale in zip(x.T, *center_and_scale(x), strict=True):
        mean = sum(map(Fraction, column)) / 500
        variance = sum((Fraction(value) - mean) ** 2 for value in column) / 500
        assert (center, scale) == pytest.approx((mean, math.sqrt(variance)), rel=1e-13)


@pytest.mark.parametrize("inner", [50, 8192])
def test_a_product_is_the_same_in_any_order_of_terms(inner):
    rng = np.random.default_rng(1)
    a, b = 1 - rng.random((4, inner)) / 100, 1 - rng.random((inner, 3)) / 100  # the fullest sums
    order = rng.permutation(inner)
    shuffled = compile_kernel(product)(a.take(order, axis=1), b[order], False)
    np.testing.assert_array_equal(product(a, b, False), shuffled)
    np.testing.assert_allclose(shuffled, a @ b, rtol=1e-6)


def test_a_huge_column_or_row_flushes_nothing_else():
    rng = np.random.default_rng(2)
    a, b = rng.normal(size=(6, 4)), rng.normal(size=(4, 3))
    a[:, 0] *= 1e12
    b[0] /= 1e12
    a[0] *= 1e30
    np.testing.assert_allclose(product(a, b, False)[1:], (a @ b)[1:], atol=2e-5)


def test_gram_and_cholesky_solve_weighted_least_squares():
    rng = np.random.default_rng(3)
    x, weights, right = rng.normal(size=(5000, 4)), rng.random(5000), rng.normal(size=5)
    design = np.column_stack([np.ones(5000), x])
    truth = design.T @ (design * weights[:, None])
    np.testing.assert_allclose(weighted_gram(x, weights, precise=False), truth, atol=1e-3)
    precise = weighted_gram(x, weights, precise=True)
    np.testing.assert_allclose(precise, truth, atol=1e-9)
    np.testing.assert_allclose(truth @ solve(cholesky(precise), right), right, atol=1e-11)


def test_shuffles_sort_uniforms_and_normals_are_normal():
    order = Generator(5).uniform(300_000).argsort(kind="stable")
    np.testing.assert_array_equal(Generator(5).permutation(300_000), order)
    assert kstest(Generator(5).normal(100_000), "norm").pvalue > 0.01


def test_tiny_jobs_import_nothing_heavy():
    code = (
        "import sys; from twinceptron.cli.main import main; main(['gates']);"
        "print({'numba', 'scipy', 'matplotlib', 'polars', 'sklearn'} & set(sys.modules))"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert result.stdout.splitlines()[-1] == "set()"


def run_afresh(code, cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)


def test_a_first_result_on_a_few_hundred_rows_never_waits_for_numba(tmp_path):
    code = """if True:
        import sys, numpy as np, twinceptron as tc
        x = np.random.default_rng(0).normal(size=(300, 4))
        for model in (tc.Perceptron, tc.LogisticRegression, tc.KNNClassifier, tc.MLPClassifier):
            model().fit(x[:, 1:], x[:, 0] > x[:, 1]).predict(x[:, 1:])
        print("numba" in sys.modules)
    """
    assert run_afresh(code, tmp_path) == "False\n"


def test_the_price_of_compiling_knows_whether_there_is_a_cache(tmp_path):
    code = """if True:
        import numpy as np
        from twinceptron.numerics import compiler, sizes
        print(compiler.is_cached(sizes.largest_size))
        compiler.compile_kernel(sizes.largest_size)(np.ones(3))
    """
    assert [run_afresh(code, tmp_path) for _ in range(2)] == ["False\n", "True\n"]


@pytest.mark.parametrize(
    "model",
    [
        tc.Perceptron(max_epochs=3),
        tc.LogisticRegression(),
        tc.MLPClassifier(hidden=4, max_epochs=3),
    ],
)
def test_a_fit_may_go_over_to_compiled_code_part_way(model, monkeypatch):
    x = np.random.default_rng(0).normal(size=(10_000, 4))
    y, calls = x[:, 0] > 0, Counter()

    def repays_at_the_third_call(kernel, saving):
        calls[kernel] += 1
        return calls[kernel] >= 3

    with running_in("numpy"):
        expected = model.fit(x[:, 1:], y).fingerprint()
        monkeypatch.setattr(jobs, "_repays", repays_at_the_third_call)
        assert model.fit(x[:, 1:], y).fingerprint() == expected
        monkeypatch.undo()
    assert max(calls.values()) >= 3

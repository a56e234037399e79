"""Inference against glm and lm, with the same bits in Python and on both command lines."""

import json

import numpy as np
import pytest
from scipy import stats

import twinceptron as tc
from twinceptron.numerics.distributions import critical_value, upper_tail
from twins import FIXTURES, assert_same_bits, both, command, r, r_object

TITANIC = FIXTURES / "data/titanic.csv"
GLM = "glm({}, family = binomial, control = list(epsilon = 1e-14))"
# What both take, and what the smaller model drops.
FITS = {
    "plain": ("logistic", "am ~ wt + hp, mtcars", "hp"),
    "counts": (
        "logistic",
        "Admit ~ Gender + Dept, data.frame(UCBAdmissions), weights = Freq",
        "Dept",
    ),
    "groups": ("logistic", "cbind(ncases, ncontrols) ~ agegp + alcgp + tobgp, esoph", "tobgp"),
    "comparison": ("logistic", "I(mpg > 18) ~ qsec + drat, mtcars", "drat"),
    "linear": ("linear", "log(mpg) ~ wt * factor(cyl) + I(hp^2), mtcars", "wt:factor(cyl)"),
    "weighted": ("linear", "mpg ~ wt + hp, mtcars, weights = carb / 3", "hp"),
    "redundant": ("linear", "mpg ~ wt + hp + twice, transform(mtcars, twice = 2 * wt)", "hp"),
}
METHODS = [
    "vcov(m)",
    "(if (inherits(m, 'glm')) confint.default else confint)(m, level = 0.9)",
    "c(logLik(m), AIC(m), BIC(m), nobs(m), df.residual(m), deviance(m), sigma(m))",
    "c(fitted(m), predict(m, rows, type = 'response'), residuals(m))",
    "sapply(c('deviance', 'pearson', 'response', 'working'), residuals, object = m)",
    "as.matrix(anova(smaller, m, test = if (is_linear) 'F' else 'Chisq'))",
    "as.matrix(generics::augment(m)[c('.fitted', '.resid')])",
    "as.matrix(generics::tidy(m)[c('std.error', 'statistic', 'p.value')])",
]


@pytest.fixture(scope="module", params=FITS)
def fits(request):
    kind, arguments, dropped = FITS[request.param]
    theirs = (GLM if kind == "logistic" else "lm({})").format(
        arguments.replace(", ", ", data = ", 1)
    )
    ours = f"{kind}_regression({arguments.replace('weights', 'sample_weight')})"
    code = """
        loadNamespace("broom")
        old <- options(contrasts = rep("contr.treatment", 2))
        m <- {}
        smaller <- update(m, . ~ . - {})
        options(old)
        list(m = m, smaller = smaller, rows = eval(getCall(m)$data), is_linear = {})
    """
    is_linear = str(kind == "linear").upper()
    return [r_object(code.format(call, dropped, is_linear)) for call in (ours, theirs)]


@pytest.mark.parametrize("code", METHODS)
def test_rs_methods_agree_with_glm_and_lm(fits, code):
    ours, theirs = (r(f"suppressWarnings(with(fit, {code})) + 0", fit=fit) for fit in fits)
    np.testing.assert_allclose(ours, theirs, rtol=2e-5, atol=1e-9)


def test_tidy_gives_odds_ratios_with_wald_intervals():
    ours = r("tidy(logistic_regression(am ~ wt, mtcars), conf.int = TRUE, exponentiate = TRUE)")
    theirs = r(
        f"m <- {GLM.format('am ~ wt, data = mtcars')}; exp(cbind(coef(m), confint.default(m)))"
    )
    found = [ours[name] for name in ("estimate", "conf.low", "conf.high")]
    np.testing.assert_allclose(found, theirs.T, 1e-6)


@pytest.mark.parametrize("freedom", [1, 2, 7, 300])
@pytest.mark.parametrize("residual", [None, 1, 4, 29, 10**6])
def test_the_tails_are_scipys(freedom, residual):
    law = stats.chi2(freedom) if residual is None else stats.f(freedom, residual)
    points = [0, *law.isf([0.999999, 0.9, 0.5, 0.3, 0.05, 1e-9]), 900]
    ours = [upper_tail(float(point), freedom, residual) for point in points]
    np.testing.assert_allclose(ours, law.sf(points), 1e-8, 1e-300)
    assert_same_bits(ours, r("sapply(x, upper_tail, a, b)", x=points, a=freedom, b=residual))
    size = critical_value(0.95, residual)
    assert size == pytest.approx(stats.t.ppf(0.975, residual or np.inf), 1e-8)
    assert r("critical_value(level, b)", level=0.95, b=residual) == size


@pytest.mark.parametrize(
    ("model", "target"), [("logistic", "Survived"), ("logistic", "Embarked"), ("linear", "Fare")]
)
def test_both_command_lines_give_the_same_bits(model, target, tmp_path):
    paths = [tmp_path / name for name in "ab"]
    for path, terms in zip(paths, ["Age", "Age * Sex"], strict=True):
        tc.train(TITANIC, model=model, formula=f"{target} ~ {terms}").model.save(path)
    for words in (["anova", *paths], ["coefficients", paths[1], "--exponentiate", "--level=0.9"]):
        assert both(*words).returncode == 0
        ours, theirs = (command(side, *words, "--json").stdout for side in ("python", "r"))
        assert json.loads(ours) == json.loads(theirs)
    assert json.loads(ours)["covariance"] == tc.load(paths[1]).covariance().tolist()


def test_a_grouped_fit_keeps_its_totals_in_python(tmp_path):
    model = r_object("logistic_regression(cbind(ncases, ncontrols) ~ alcgp, esoph)")
    aic = r("save_model(m, path); AIC(m)", m=model, path=str(tmp_path / "model.json"))
    assert tc.load(tmp_path / "model.json").aic_ == aic


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ({"formula": "Survived ~ Age"}, {"formula": "Survived ~ Sex + Fare"}, "nested models"),
        ({"formula": "Survived ~ Age"}, {"formula": "Survived ~ log(Age) + Sex"}, "nested models"),
        ({"formula": "Survived ~ Age"}, {"formula": "Survived ~ Age"}, "nested models"),
        ({"formula": "Survived ~ 1"}, {"formula": "Survived ~ Age", "seed": 1}, "the same rows"),
        ({"formula": "Survived ~ 1"}, {"formula": "Survived ~ Age", "penalty": 1}, "no standard"),
        ({"formula": "Survived ~ Pclass"}, {"formula": "Survived ~ factor(Pclass)"}, None),
    ],
)
def test_a_test_that_would_mean_nothing_is_refused(first, second, cause, tmp_path):
    for name, options in zip("ab", (first, second), strict=True):
        tc.train(TITANIC, model="logistic", **options).model.save(tmp_path / name)
    result = both("anova", tmp_path / "a", tmp_path / "b")
    assert cause in result.stderr if cause else result.returncode == 0

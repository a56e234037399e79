"""The perceptron rule: after each row, weights += rate * (target - output) * inputs.

Two classes need one unit. More get one unit each, which learns its class against the rest.
"""

from typing import Any, NamedTuple

import numpy as np

from ..numerics.coded_ties import outputs_of
from ..numerics.compiler import inline_kernel, kernel
from ..numerics.elementwise import after_bias, everywhere, larger, pick
from ..numerics.scanning import next_in_doubt, start_scan
from ..numerics.sums import add_rows
from ..numerics.ties import Threshold, error_bound, fires
from ..numerics.weighing import NO_WEIGHTS, weighed, weight_of, weights_of


class Rule(NamedTuple):
    """What stays fixed through training."""

    threshold: Threshold
    rate: float
    error_size: float  # 1 for outputs 0 and 1; 2 for outputs -1 and +1
    batch: bool
    averages: bool
    largest_input: float = 1e100  # a bound, the bias included: the nearer, the faster
    row_weights: np.ndarray = NO_WEIGHTS
    heaviest: float = 1.0  # of those


class Unit(NamedTuple):
    """What training changes. In each vector the bias comes first."""

    label: int  # the class for which the unit should fire
    weights: np.ndarray
    peaks: np.ndarray  # the largest size that each weight has had, by which ties are told
    timed_changes: np.ndarray  # the sum of change * time, from which the average follows
    cost_terms: np.ndarray  # this epoch's sum of change * weight, from which its cost follows


@inline_kernel
def online_epoch(
    x: Any, labels: np.ndarray, order: np.ndarray, unit: Unit, rule: Rule, time: int
) -> int:
    """Visit the rows in `order`, correct the weights at each mistake, and count the mistakes."""
    scan = start_scan(
        x, labels, order, unit.label, rule.threshold, _tie_bound(unit, rule, len(order))
    )
    mistakes = 0  # a row that is plainly right changes nothing, so it is passed over
    step, inputs, score = next_in_doubt(scan, 0, unit.weights, unit.peaks)
    while step < len(order):
        row = order[step]
        target = int(labels[row] == unit.label)
        output = int(fires(score, rule.threshold))
        error = (target - output) * rule.error_size
        if error != 0:
            mistakes += 1
            factor = rule.rate * error * weight_of(rule.row_weights, row)
            correct(unit, factor, rule.threshold.bias_input, inputs, rule, time + step)
        step, inputs, score = next_in_doubt(scan, step + 1, unit.weights, unit.peaks)
    return mistakes


@inline_kernel
def correct(
    unit: Unit, factor: float, bias_input: float, inputs: np.ndarray, rule: Rule, time: int
) -> None:
    """Add factor * (bias_input, inputs) to the weights."""
    _add(unit, 0, factor * bias_input, rule, time)
    for at in everywhere(inputs):
        _add(unit, after_bias(at), factor * inputs[at], rule, time)


@inline_kernel
def _add(unit: Unit, at: Any, change: Any, rule: Rule, time: int) -> None:
    before = unit.weights[at]
    after = before + change
    _keep_accounts(unit, at, change, before, after, rule, time)
    unit.weights[at] = after


@inline_kernel
def _keep_accounts(
    unit: Unit, at: Any, change: Any, before: Any, after: Any, rule: Rule, time: int
) -> None:
    unit.peaks[at] = larger(unit.peaks[at], abs(after))
    unit.cost_terms[at] += change * before
    if rule.averages:
        unit.timed_changes[at] += change * time


@kernel
def batch_epoch(x: Any, labels: np.ndarray, unit: Unit, rule: Rule, time: int) -> int:
    """Judge every row by the same weights, then make the mean of the corrections."""
    targets = labels == unit.label
    errors = targets - outputs_of(x, unit.weights, unit.peaks, rule.threshold)
    wrong = np.flatnonzero(errors)
    if len(wrong):
        factors = (pick(errors, wrong) * rule.error_size).reshape(-1, 1)
        factors = weighed(factors, weights_of(rule.row_weights, wrong))
        sums, factor = np.zeros(len(unit.weights)), rule.rate / len(labels)
        add_rows(sums, x, wrong, factors)
        correct(unit, factor, sums[0] * rule.threshold.bias_input, sums[1:], rule, time)
    return len(wrong)


@inline_kernel
def _tie_bound(unit: Unit, rule: Rule, steps: int) -> float:
    """An `error_bound` that will hold even if each of the next `steps` is a mistake."""
    growth = steps * abs(rule.rate) * rule.error_size * rule.heaviest * rule.largest_input
    return error_bound(unit.peaks, growth, rule.largest_input, rule.threshold)

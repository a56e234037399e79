"""Column means and standard deviations that do not depend on the order of the rows.

Each term is split into two parts, on grids so coarse that adding up a column is exact.
"""

from typing import Any

import numpy as np

from .blocks import aligned, each_block, for_each_block, rows_per_block
from .coded import Coded, Rows, cells_of
from .compiler import compiled_as, inline_kernel, kernel
from .elementwise import larger
from .jobs import Job, run
from .sizes import power_of_two_above
from .sums import square_totals, totals_of
from .weighing import NO_WEIGHTS, spelled_out, weighed


def center_and_scale(
    x: Rows, row_weights: np.ndarray = NO_WEIGHTS
) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation (dividing by n). A constant column gets 1.

    Any weights have a mean of 1.
    """
    if isinstance(x, Coded):
        return _coded_moments(x, row_weights)
    rows, size = len(x), 2 * rows_per_block(x.shape[1] + 1)
    low, high = column_ranges(x)
    middle, unit = (low + high) / 2, power_of_two_above(high - low)
    headroom, job = float(2 ** rows.bit_length()), Job(_exact_sums, rows)

    def subtotal(at: slice) -> np.ndarray:
        return job.run(size, x[at], middle, 1 / unit, headroom)

    sums = sum(each_block(subtotal, rows, size), start=np.zeros(1))
    mean, mean_square = (sums[0] + sums[1]) / rows, (sums[2] + sums[3]) / rows
    center, variance = middle + mean * unit, mean_square - mean * mean
    if len(row_weights):
        center = center + center_and_scale(weighed(x - center, row_weights))[0]
        variance = center_and_scale(weighed(((x - center) / unit) ** 2, row_weights))[0]
    scale = np.sqrt(np.maximum(variance, 0)) * unit
    # 0.1 + 0.2 beside 0.3 is one value with rounding noise, not a spread to magnify.
    constant = (scale == 0) | (high - low <= np.abs(middle) * 2.0**-50)
    return center, np.where(constant, 1.0, scale)


def _coded_moments(x: Coded, row_weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A category's follow from its count, by the same steps as for a column of 0 and 1."""
    offs, factors = x.offs, spelled_out(row_weights, len(x))[:, None]
    x = standardize(x, offs, np.ones(len(offs))) if offs.any() else x
    sums, squares = totals_of(x, factors)[0], square_totals(x, factors)[0, 1:]
    count, sums, is_plain = sums[0], sums[1:], sums[1:] == squares
    mean = np.where(is_plain, (sums - count / 2) / 2, sums) / count
    scale = np.sqrt(np.maximum(np.where(is_plain, 1 / 16, squares / count) - mean * mean, 0))
    center, scale = np.where(is_plain, [0.5 + mean * 2, scale * 2], [mean, scale])
    of_columns = [x.for_inputs(each) for each in center_and_scale(x.cells, row_weights)]
    center, scale = np.where(x.are_numbers, of_columns, [center, scale + (scale == 0)])
    return center + offs, scale


def column_ranges(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's least value, and its greatest."""
    size = 2 * rows_per_block(x.shape[1] + 1)
    ranges = np.array(list(each_block(lambda at: run(_range, x[at]), len(x), size)))
    return ranges[:, 0].min(axis=0), ranges[:, 1].max(axis=0)


def typical_size(values: np.ndarray) -> float:
    """The median size of the values that are not 0, which no outlier moves."""
    sizes = np.sort(np.abs(values[values != 0]))
    return float(sizes[len(sizes) // 2]) if len(sizes) else 0.0


@kernel
def _range_of_each(x: np.ndarray) -> np.ndarray:
    limits = np.empty((2, x.shape[1]))
    for column in range(x.shape[1]):
        limits[0, column] = limits[1, column] = x[0, column]
    for row in range(len(x)):
        for column in range(x.shape[1]):
            limits[0, column] = -larger(-limits[0, column], -x[row, column])
            limits[1, column] = larger(limits[1, column], x[row, column])
    return limits


@compiled_as(_range_of_each)
def _range(x: np.ndarray) -> np.ndarray:
    columns = x.T.copy()  # numpy is slow along short rows
    return np.array([columns.min(axis=1), columns.max(axis=1)])


@kernel
def _sum_each(
    x: np.ndarray, middle: np.ndarray, per_unit: np.ndarray, headroom: float
) -> np.ndarray:
    sums = np.zeros((4, x.shape[1]))
    for row in range(len(x)):
        for column in range(x.shape[1]):
            value = (x[row, column] - middle[column]) * per_unit[column]
            coarse, fine = _split(value, headroom)
            sums[0, column] += coarse
            sums[1, column] += fine
            coarse, fine = _split(value * value, headroom)
            sums[2, column] += coarse
            sums[3, column] += fine
    return sums


@compiled_as(_sum_each)
def _exact_sums(
    x: np.ndarray, middle: np.ndarray, per_unit: np.ndarray, headroom: float
) -> np.ndarray:
    values, ones = (x - middle) * per_unit, np.ones(len(x))
    return np.array(
        [ones @ part for term in (values, values * values) for part in _split(term, headroom)]
    )


@inline_kernel
def _split(value: Any, headroom: float) -> tuple[Any, Any]:
    """Adding and removing a large number rounds a small one to that number's last bit."""
    shift = 1.5 * headroom
    coarse = (value + shift) - shift
    shift *= headroom * 2.0**-53
    return coarse, ((value - coarse) + shift) - shift


def standardize(x: Rows, center: np.ndarray, scale: np.ndarray, in_place: bool = False) -> Any:
    """(x - center) / scale."""
    cells = cells_of(x)
    out = cells if in_place else np.empty(cells.shape)
    primitive = _standardize_cells if isinstance(x, Coded) else _standardize

    def fill(rows: slice) -> None:
        run(primitive, x[rows], center, scale, out[rows])

    for_each_block(fill, len(x), 2 * rows_per_block(cells.shape[1] + 1))
    if not isinstance(x, Coded):
        return out
    offs = np.where(x.are_numbers, 0.0, (x.offs - center) / scale)
    return Coded(out, x.places, x.starts, aligned(offs), x.spare)


@kernel
def _standardize_each_cell(
    x: Coded, center: np.ndarray, scale: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        for column in range(out.shape[1]):
            place = x.places[row, column]
            out[row, column] = (x.cells[row, column] - center[place]) / scale[place]


@compiled_as(_standardize_each_cell)
def _standardize_cells(x: Coded, center: np.ndarray, scale: np.ndarray, out: np.ndarray) -> None:
    _standardize(x.cells, center.take(x.places), scale.take(x.places), out)


@kernel
def _standardize_each(
    x: np.ndarray, center: np.ndarray, scale: np.ndarray, out: np.ndarray
) -> None:
    # Repeating the columns' constants gives a narrow table rows long enough for SIMD.
    length = len(center) * min(len(x), 1 + 256 // len(center))
    centers, scales, results = np.empty(length), np.empty(length), np.empty(length)
    for at in range(length):
        centers[at], scales[at] = center[at % len(center)], scale[at % len(center)]
    cells, out_cells = x.reshape(x.size), out.reshape(x.size)
    for start in range(0, x.size, length):
        values, targets = cells[start : start + length], out_cells[start : start + length]
        for at in range(len(values)):
            results[at] = (values[at] - centers[at]) / scales[at]
        for at in range(len(values)):
            targets[at] = results[at]


@compiled_as(_standardize_each)
def _standardize(x: np.ndarray, center: np.ndarray, scale: np.ndarray, out: np.ndarray) -> None:
    np.divide(np.subtract(x, center, out), scale, out)


def input_sizes(x: Rows) -> np.ndarray:
    """Each input's largest size, after the intercept's. Coded ones have their column's."""
    sizes = np.abs(column_ranges(cells_of(x))).max(axis=0)
    return np.append(1.0, x.for_inputs(sizes) if isinstance(x, Coded) else sizes)


def offsets(x: Rows) -> np.ndarray:
    """What to take from each column so that it lies around 0, whatever its outliers.

    That is the median of about a hundred rows, or 0 if their middle half has 0 within it already.
    Categories come to be 0 where they are off.
    """
    if isinstance(x, Coded):
        return np.where(x.are_numbers, x.for_inputs(offsets(x.cells)), x.offs)
    sample = np.sort(x[:: max(1, len(x) // 100)], axis=0)
    lower, median, upper = (sample[len(sample) * quarters // 4] for quarters in (1, 2, 3))
    return np.where((lower < 0) & (upper > 0), 0.0, median)

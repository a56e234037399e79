"""Draws data, times ours and the peers in turn, and prints a line of the table."""

import os
import statistics
import time

import numpy as np

SEED = int(os.environ.get("SEED", "1"))
ROUNDS = int(os.environ.get("ROUNDS", "5"))


def drawn_shapes(count, cells, columns):
    """Shapes that nobody tuned to: other seeds give others."""
    rng = np.random.default_rng([SEED, cells])
    widths = np.exp(rng.uniform(*np.log(columns), count)).astype(int)
    return [(int(cells * rng.uniform(0.3, 1) / width), int(width)) for width in widths]


def draw(rows, columns, classes=2, noise=0.0):
    """Normal columns, and labels from a linear rule, of which a share is changed at random."""
    rng = np.random.default_rng([SEED, rows, columns])
    x = rng.normal(size=(rows, columns))
    y = (x @ rng.normal(size=(columns, classes))).argmax(axis=1)
    shift = rng.integers(1, classes, rows) * (rng.random(rows) < noise)
    return x, (y + shift) % classes


def seconds_of(job, repeats=1):
    started = time.perf_counter()
    for _ in range(repeats):
        job()
    return (time.perf_counter() - started) / repeats


def race(work, ours, peers, target, check):
    """Print and return the ratio of the fastest peer's median time to ours.

    `check` receives our result and the peers' by name, and must find them right.
    """
    jobs = {"ours": ours, **peers}
    results = {name: job() for name, job in jobs.items()}
    assert check(results.pop("ours"), results), f"wrong result: {work}"
    repeats = max(1, int(0.02 / seconds_of(ours)))
    times = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            time.sleep(0.1)  # the last job's BLAS threads spin for a while before they rest
            times[name].append(seconds_of(job, repeats))
    medians = {name: statistics.median(values) for name, values in times.items()}
    peer = min(peers, key=medians.get)
    return report(work, medians["ours"], peer, medians[peer], target)


def report(work, ours, peer, theirs, target):
    ratio = theirs / ours
    verdict = "" if ratio >= target else " **missed**"
    cells = [work, duration(ours), f"{peer} {duration(theirs)}", f"{ratio:.2f}"]
    print(f"| {' | '.join(cells)} | {target:.2g}{verdict} |", flush=True)
    return ratio


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def heading(title, columns=("Work", "Ours", "Fastest peer", "Ratio", "Target")):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)

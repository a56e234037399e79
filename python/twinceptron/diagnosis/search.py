"""Tries conventions, simple ones and short runs first, within a fixed amount of work."""

from dataclasses import dataclass, field

from ..progress import Progress
from .conventions import SELDOM, Differences, combinations, convention_of
from .matching import FINAL, Match, Miss, Verdict, judge
from .printout import Printout
from .problem import Problem
from .runs import Program, Run

# Work is counted and not timed, so that the answer is the same on every machine. The unit is
# one weight meeting one row. A tiny problem is not worth compiling for, and so can afford less.
TINY_BUDGET, TINY_FIT = 2_500_000, 250
BUDGET, FIT = 4_000_000_000, 100_000
EPOCHS_TO_PREPARE = 3
TRACING_FACTOR = 3
MOST_TRACED_CELLS = 3_000_000
RUN_LENGTHS = (1, 5, 25, 100, 1000)
MOST_EPOCHS = 10_000


@dataclass
class Findings:
    """What became of each set of differences that was tried."""

    possible: int
    matches: dict[Differences, Match] = field(default_factory=dict)
    misses: dict[Differences, Miss] = field(default_factory=dict)
    epochs: dict[Differences, int] = field(default_factory=dict)  # how long each was followed
    open_kinds: dict[Differences, tuple[str, ...]] = field(default_factory=dict)

    @property
    def unfinished(self) -> list[int]:
        """The epochs at which runs were left, though they might yet have matched."""
        return [self.epochs[each] for each, kinds in self.open_kinds.items() if kinds]

    def add(self, differences: Differences, epochs: int, verdict: Verdict) -> None:
        """Note one run's verdict."""
        self.epochs[differences], self.open_kinds[differences] = epochs, verdict.open_kinds
        if verdict.match:
            self.matches[differences] = verdict.match
        if verdict.miss:
            earlier = self.misses.get(differences, verdict.miss)
            self.misses[differences] = max(earlier, verdict.miss, key=Miss.nearness)


def search(
    problem: Problem, printout: Printout, kinds: tuple[str, ...], epochs: int, most_rarity: int
) -> Findings:
    """After a match, allow one more difference at most, and runs of about its length."""
    is_tiny = problem.is_tiny
    budget, fit_work = (TINY_BUDGET, TINY_FIT) if is_tiny else (BUDGET, FIT)
    first_row = None if kinds == FINAL else printout.weights[0].tolist()
    candidates = combinations(problem, first_row, most_rarity)

    if kinds == FINAL:  # a rare slip with anything else would reach almost any final weights
        candidates = [each for each in candidates if len(each) < 2 or not _has_rare_slip(each)]

    findings, most_differences = Findings(len(candidates)), len(candidates[-1])
    with Progress("conventions") as progress:
        for differences, length in _jobs(candidates, kinds, epochs, is_tiny):
            wanted = findings.open_kinds.get(differences, kinds)
            is_too_long = length > epochs and differences not in findings.matches
            if not wanted or len(differences) > most_differences or is_too_long:
                continue
            convention = convention_of(differences)
            if convention.is_batch:
                wanted = tuple(kind for kind in wanted if kind != "update")
            if length * problem.cells > MOST_TRACED_CELLS:
                wanted = tuple(kind for kind in wanted if kind not in ("step", "update"))
            has_steps = "step" in wanted or "update" in wanted
            epoch_work = problem.cells * (TRACING_FACTOR if has_steps else 1)
            if not wanted or (findings.epochs and length * epoch_work > budget):
                continue
            run = Run(Program(problem, convention), length, has_steps)
            verdict = judge(run, printout, wanted)
            findings.add(differences, length, verdict)
            budget -= fit_work + (run.epochs_run + EPOCHS_TO_PREPARE) * epoch_work
            if verdict.match:
                # A trace ends where it does under any convention, so that counts for nothing.
                size = len(differences) + (kinds == FINAL and verdict.match.stop is not None)
                most_differences = min(most_differences, size + 1)
                epochs = min(epochs, 10 * length if is_tiny else length)
            progress.reach(len(findings.epochs))
    return findings


def _has_rare_slip(differences: Differences) -> bool:
    return any(each.is_slip and each.rarity >= SELDOM for each in differences)


def _jobs(
    candidates: list[Differences], kinds: tuple[str, ...], epochs: int, is_tiny: bool
) -> list[tuple[Differences, int]]:
    """Each candidate with ever longer runs, in the order in which to try them."""
    shortest = 1 if kinds != FINAL else 25 if is_tiny else 5
    lengths = [length for length in RUN_LENGTHS if shortest <= length < epochs] + [epochs]
    jobs = [(differences, length) for differences in candidates for length in lengths]
    if kinds != FINAL:  # most runs depart from a trace at once, so follow the others to the end
        return jobs
    # Final weights may come at any time, and each difference brings ten times the candidates.
    return sorted(jobs, key=lambda job: job[1] * 10 ** min(len(job[0]), 3))

"""The library's functions beside scikit-learn, score-analysis, scors and scipy."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import scors
from scipy import stats
from score_analysis import Scores
from sklearn import metrics

import srmlib as srm
from benchmarks.inputs import GENERATOR, scored_cases
from benchmarks.measuring import COMPARISON, Row, at_most, faster, interleaved, megabytes, peak_bytes

COLUMNS = COMPARISON
COSTS = srm.Costs(fp=1, fn=4)
CONTAINERS: dict[str, Callable[[Any], Any]] = {
    "array": np.asarray,
    "Series": pd.Series,
    "list": np.ndarray.tolist,
}


def our_sweep(y: Any, p: Any) -> Any:
    curve = srm.sweep(y, p)
    return curve.tp[1:], curve.fp[1:]


def sklearn_sweep(y: Any, p: Any) -> Any:
    _, fp, _, tp, _ = metrics.confusion_matrix_at_thresholds(y, p)
    return tp, fp


def score_analysis_sweep(y: Any, p: Any) -> Any:
    matrix = Scores.from_labels(y, p).cm(np.unique(p))
    return matrix.tp()[::-1], matrix.fp()[::-1]


def least_loss(sweep: Callable[..., Any], y: Any, p: Any) -> float:
    tp, fp = sweep(y, p)
    return COSTS.fn * tp[-1] + min(0, (COSTS.fp * fp - COSTS.fn * tp).min())


def sklearn_weighted_loss(amounts: Any, y: Any, p: Any, capacity: int | None = None) -> float:
    weights = np.where(y, amounts, 0.3 * np.asarray(amounts))
    _, fp, fn, tp, cuts = metrics.confusion_matrix_at_thresholds(y, p, sample_weight=weights)
    allowed = slice(None) if capacity is None else cuts > np.partition(p, -1 - capacity)[-1 - capacity]
    return (fp + fn)[allowed].min(initial=tp[-1])


def with_scors(metric: Callable[..., float], y: Any, p: Any) -> float:
    return metric(np.asarray(y, dtype=bool), np.asarray(p))


def contests(amounts: Any) -> list[tuple[str, Callable[..., Any], dict[str, tuple[Callable[..., Any], int]]]]:
    """Each piece of work, srmlib's way, and each peer's way with its target at a million rows."""
    per_case = srm.Costs(fp=0.3 * np.asarray(amounts), fn=amounts)
    cap = len(amounts) // 20
    sweeps = {"scikit-learn": (sklearn_sweep, 8), "score-analysis": (score_analysis_sweep, 2)}
    return [
        ("`sweep`", our_sweep, sweeps),
        (
            "`best_threshold`",
            lambda y, p: srm.best_threshold(y, p, COSTS).loss,
            {name: (partial(least_loss, sweep), target) for name, (sweep, target) in sweeps.items()},
        ),
        (
            "`best_threshold`, per-case costs",
            lambda y, p: srm.best_threshold(y, p, per_case).loss,
            {"scikit-learn": (partial(sklearn_weighted_loss, amounts), 4)},
        ),
        (
            "`best_threshold`, per-case costs under a cap",
            lambda y, p: srm.best_threshold(y, p, per_case, capacity=cap).loss,
            {"scikit-learn": (partial(sklearn_weighted_loss, amounts, capacity=cap), 3)},
        ),
        *(
            (
                f"`{name}`",
                getattr(srm, name),
                {
                    "scikit-learn": (getattr(metrics, f"{name}_score"), 8),
                    "scors": (partial(with_scors, getattr(scors, name)), 2),
                },
            )
            for name in ("roc_auc", "average_precision")
        ),
    ]


def rows() -> Iterator[Row]:
    for size, rounded, prevalence, container in product(
        (1_000_000, 200), (False, True), (0.3, 0.01), CONTAINERS
    ):
        if container == "list" and (rounded or prevalence != 0.3):
            continue
        columns = (*scored_cases(size, prevalence, rounded=rounded), GENERATOR.lognormal(7, 1, size))
        y, p, amounts = map(CONTAINERS[container], columns)
        given = (
            f"{size:,} rows, {'rounded' if rounded else 'continuous'}, prevalence {prevalence}, {container}"
        )
        for work, ours, peers in contests(amounts):
            jobs = [partial(job, y, p) for job in (ours, *(peer for peer, _ in peers.values()))]
            for job in jobs[1:]:
                np.testing.assert_allclose(jobs[0](), job(), rtol=1e-9)
            our_time, *their_times = interleaved(*jobs, calls=1 if size > 1000 else 50)
            for (peer, (_, large)), theirs in zip(peers.items(), their_times, strict=True):
                target = large if size > 1000 else 3 * (peer == "scikit-learn")
                yield faster(work, given, our_time, peer, theirs, None if container == "list" else target)
    yield from bootstraps()
    for rounded in (False, True):
        y, p = scored_cases(10_000_000, rounded=rounded)
        ours, theirs = (peak_bytes(partial(sweep, y, p)) for sweep in (our_sweep, sklearn_sweep))
        given = f"10,000,000 rows, {'rounded' if rounded else 'continuous'}"
        yield at_most("Peak memory of `sweep`", given, ours, "scikit-learn", theirs, 0.6, megabytes)


def sklearn_threshold(y: Any, p: Any) -> float:
    _, fp, fn, _, thresholds = metrics.confusion_matrix_at_thresholds(y, p)
    return thresholds[::-1][(COSTS.fp * fp + COSTS.fn * fn)[::-1].argmin()]


def bootstraps() -> Iterator[Row]:
    for size, rounded in product((200, 10_000), (False, True)):
        y, p = scored_cases(size, rounded=rounded)
        ours = partial(srm.bootstrap_threshold, y, p, COSTS, resamples=2000)
        options = {"paired": True, "vectorized": False, "n_resamples": 2000, "method": "percentile"}
        theirs = partial(stats.bootstrap, (y, p), sklearn_threshold, **options)
        # The draws differ, so the two can agree only as distributions.
        if stats.ks_2samp(ours().samples, theirs().bootstrap_distribution).statistic > 0.08:
            raise AssertionError("The two bootstraps disagree.")
        our_time, their_time = interleaved(ours, theirs, rounds=3)
        given = f"{size:,} rows, {'rounded' if rounded else 'continuous'}"
        yield faster("2,000 bootstrap resamples", given, our_time, "scipy over scikit-learn", their_time, 15)

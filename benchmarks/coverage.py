"""How often `analyze`'s 95% intervals take in the truth, and how far its stated loss is from it."""

from collections.abc import Iterator

import numpy as np
from sklearn import metrics

import srmlib as srm
from benchmarks.measuring import Row
from benchmarks.worlds import World
from srmlib.core.inputs import Floats

SAMPLES = 300
COLUMNS = ["Sample", "Given intervals", "Loss", "Saving", "AUC", "Stated loss above the true"]
COLUMNS += ["Two models: loss", "AUC", "Average precision"]
CASES = {
    "100 rows, 30% positive": (World("calibrated", "true", 0.3, 0.2), 100),
    "500 rows, 5%, misses rare": (World("calibrated", "true", 0.05, 0.01), 500),
    "500 rows, 5%, AUC 0.95": (World("calibrated", "true", 0.05, 0.125, spread=3.5), 500),
    "500 rows, 5%, class-weighted": (World("linear in the logit", "class-weighted", 0.05, 0.125), 500),
    "100 rows, 30%, points": (World("not probabilities", "points", 0.3, 0.2), 100),
    "500 rows, 5%, per-case costs": (World("calibrated", "true", 0.05, 0.04, per_case=True), 500),
    "300 rows, 30%, per-case, kinked": (World("not linear", "kinked", 0.3, 0.5, per_case=True), 300),
    "5,000 rows, 5%, squeezed": (World("not linear", "squeezed", 0.05, 0.125), 5000),
}


def blurred(score: Floats, seed: int) -> Floats:
    """A worse model: three scores in ten are swapped for another case's."""
    generator = np.random.default_rng(seed)
    return np.where(generator.random(len(score)) < 0.3, generator.permutation(score), score)


def ranking(p: Floats, score: Floats) -> Floats:
    """The true AUC and average precision, with each member of the population counted as both outcomes."""
    y, twice, weight = np.repeat([1, 0], len(p)), np.tile(score, 2), np.append(p, 1 - p)
    measures = metrics.roc_auc_score, metrics.average_precision_score
    return np.array([measure(y, twice, sample_weight=weight) for measure in measures])


def trials(world: World, size: int) -> Iterator[list[float]]:
    p, scores, costs = world.population
    others = blurred(scores, 0)
    good = ranking(p, scores)
    worse = ranking(np.tile(p, 20), np.concatenate([blurred(scores, seed) for seed in range(20)]))
    for number in range(SAMPLES):
        y, score, given = world.sample(size, number)
        result = srm.analyze(y, score, given)
        if result.cases.too_few:
            continue
        loss = size * world.loss(result.decide(scores, costs))
        saving = size * world.loss(np.zeros(len(p), dtype=bool)) - loss
        checks = [(result.advice.loss, loss), (result.savings["nobody"], saving), (result.auc, good[0])]
        rival = blurred(score, number + 1)
        rival_loss = size * world.loss(srm.analyze(y, rival, given).decide(others, costs))
        first, second = srm.analyze(y, {"good": score, "worse": rival}, given).models
        model, sign = (second, 1) if first.figures["loss"] <= second.figures["loss"] else (first, -1)
        checks += zip(model.gaps.values(), sign * np.array([rival_loss - loss, *worse - good]), strict=True)
        covered = [interval.low - 1e-9 <= truth <= interval.high + 1e-9 for interval, truth in checks]
        yield [*covered[:3], result.advice.loss.estimate / loss - 1, *covered[3:]]


def rows() -> Iterator[Row]:
    for name, (world, size) in CASES.items():
        found = np.array(list(trials(world, size)))
        yield [name, f"{len(found)} of {SAMPLES}", *(f"{mean:.1%}" for mean in found.mean(axis=0))]

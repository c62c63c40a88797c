"""Each family's answers from its parameters, by the plain definitions in exact fractions.

Nothing here uses srmlib. Logarithms and exponentials are taken in 40-digit decimals.
"""

from decimal import Context, Decimal
from fractions import Fraction
from itertools import product
from types import SimpleNamespace

WIDE = Context(prec=40)
SOLVERS = {}


def answers(family, parameters):
    return SOLVERS[family](SimpleNamespace(**as_typed(parameters)))


def as_typed(value):
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_typed(item) for item in value]
    return Fraction(str(value)) if type(value) in (int, float) else value


def solver(function):
    SOLVERS[function.__name__.replace("_", "-")] = function
    return function


def decimal(fraction):
    return WIDE.divide(Decimal(fraction.numerator), Decimal(fraction.denominator))


def listed(conditions, names="123456789"):
    return ", ".join(name for name, met in zip(names, conditions, strict=False) if met) or "none"


def option(threshold):
    return f"{float(threshold):.2f}"


def side(flagged):
    return "positive" if flagged else "negative"


def by_cost(v, p):
    return {"threshold": v.fp / (v.fp + v.fn), "decision": side(v.fp * (1 - p) <= v.fn * p)}


def loss_at(v, prevalence, sensitivity, specificity):
    return v.fp * (1 - prevalence) * (1 - specificity) + v.fn * prevalence * (1 - sensitivity)


@solver
def classify_scores(v):
    cases = list(zip(v.p, v.y, strict=True))
    assert v.t in v.p
    return {
        "flagged": listed(p >= v.t for p in v.p),
        "false_positives": sum(p >= v.t and y == 0 for p, y in cases),
        "false_negatives": sum(p < v.t and y == 1 for p, y in cases),
    }


@solver
def name_the_error(v):
    if v.p >= v.t:
        names = {1: "true positive", 0: "false positive"}
    else:
        names = {1: "false negative", 0: "true negative"}
    return {"decision": side(v.p >= v.t), "cell": names.get(v.event, "cannot be known yet")}


@solver
def threshold_decision(v):
    return by_cost(v, v.p)


@solver
def conditional_costs(v):
    decision = by_cost(v, v.p)["decision"]
    return {"positive_cost": v.fp * (1 - v.p), "negative_cost": v.fn * v.p, "decision": decision}


@solver
def implied_cost_ratio(v):
    t = round(v.fp / (v.fp + v.fn), 2)  # as the statement prints it
    return {"ratio": (1 - t) / t, "cost": v.fp * (1 - t) / t if v.known == "fp" else v.fn * t / (1 - t)}


@solver
def four_cell_costs(v):
    def advantage(p):
        return v.fn * p + v.tn * (1 - p) - v.tp * p - v.fp * (1 - p)

    return {"threshold": advantage(0) / (advantage(0) - advantage(1)), "decision": side(advantage(v.p) >= 0)}


@solver
def logistic_decision(v):
    log_odds = v.estimates[0] + v.estimates[1] * v.x + v.estimates[2] * v.indicator
    odds = Fraction(WIDE.exp(decimal(log_odds)))
    return {"log_odds": log_odds, "probability": odds / (1 + odds)} | by_cost(v, odds / (1 + odds))


@solver
def decision_boundary(v):
    cut = Fraction(WIDE.ln(decimal(v.fp / v.fn)))
    x = (cut - v.intercept) / v.slope
    return {
        "log_odds": cut,
        "boundary": x,
        "side": "above" if v.intercept + v.slope * (x + 1) > cut else "below",
    }


@solver
def tree_leaves(v):
    prices = [(v.fp * others, v.fn * events) for events, others in zip(v.positives, v.negatives, strict=True)]
    assert all(flag != leave for flag, leave in prices)
    return {
        "threshold": v.fp / (v.fp + v.fn),
        "leaves": listed(flag < leave for flag, leave in prices),
        "total_loss": sum(map(min, prices)),
    }


@solver
def rates_from_counts(v):
    c = SimpleNamespace(**v.counts)
    return {"sensitivity": c.tp / (c.tp + c.fn), "specificity": c.tn / (c.tn + c.fp)}


@solver
def rates_and_loss(v):
    total = v.fp * v.counts["fp"] + v.fn * v.counts["fn"]
    return rates_from_counts(v) | {"total_loss": total, "average_loss": total / sum(v.counts.values())}


@solver
def two_thresholds(v):
    low, high = (
        sum(v.fp * (1 - y) if p >= t else v.fn * y for p, y in zip(v.p, v.y, strict=True))
        for t in (v.low, v.high)
    )
    return {"low_loss": low, "high_loss": high, "better": option(v.low if low <= high else v.high)}


@solver
def population_loss(v):
    loss = loss_at(v, v.prevalence, v.sensitivity, v.specificity)
    return {"fpr": 1 - v.specificity, "fnr": 1 - v.sensitivity, "expected_loss": loss}


@solver
def cheapest_operating_point(v):
    (loss, t), (next_loss, _), *_ = sorted((loss_at(v, v.prevalence, *rates), t) for t, *rates in v.points)
    assert loss < next_loss
    return {"best": option(t), "expected_loss": loss}


@solver
def break_even_prevalence(v):
    (low, *at_low), (high, *at_high) = v.points

    def gap(prevalence):
        return loss_at(v, prevalence, *at_low) - loss_at(v, prevalence, *at_high)

    return {
        "break_even": gap(0) / (gap(0) - gap(1)),
        "cheaper": option(low if gap(v.prevalence) <= 0 else high),
    }


@solver
def total_expected_cost(v):
    total = sum(min(v.fp * (1 - p), v.fn * p) for p in v.p)
    default = sum(v.fp * (1 - p) if 2 * p >= 1 else v.fn * p for p in v.p)
    return {
        "threshold": v.fp / (v.fp + v.fn),
        "total": total,
        "default_total": default,
        "saving": default - total,
    }


@solver
def validation_statements(v):
    return {"statements": listed((true for _, true in v.statements), ["I", "II", "III"])}


# test_statements.py holds the statements themselves against small data sets.
SOLVERS["threshold-statements"] = validation_statements


@solver
def accuracy_baseline(v):
    c, cases = SimpleNamespace(**v.counts), sum(v.counts.values())
    return {
        "accuracy": (c.tp + c.tn) / cases,
        "baseline": (c.tn + c.fp) / cases,
        "saving": v.fn * c.tp - v.fp * c.fp,
    }


@solver
def auc_pairs(v):
    points = [1 if a > b else Fraction(a == b, 2) for a, b in product(v.positives, v.negatives)]
    return {"pairs": len(points), "auc": sum(points) / len(points)}


@solver
def precision_from_rates(v):
    hits = v.prevalence * v.sensitivity
    flagged = hits + (1 - v.prevalence) * (1 - v.specificity)
    return {"flagged_share": flagged, "precision": hits / flagged}


@solver
def average_precision(v):
    def precision(t):
        flagged = [y for p, y in zip(v.p, v.y, strict=True) if p >= t]
        return sum(flagged) / len(flagged)

    total = sum(y * precision(p) for p, y in zip(v.p, v.y, strict=True))
    return {"precision": precision(v.t), "average_precision": total / sum(v.y)}


@solver
def loan_threshold(v):
    profit = v.amount * (v.interest * (1 - v.p) - v.loss * v.p)
    decision = "approve" if profit > 0 else "refuse"
    return {"threshold": v.interest / (v.interest + v.loss), "profit": profit, "decision": decision}


@solver
def portfolio_profit(v):
    gains = [amount * (-v.loss if y else v.interest) for amount, y in zip(v.amounts, v.y, strict=True)]
    profit = sum(gain for gain, p in zip(gains, v.p, strict=True) if p < v.t)
    return {"approved": listed(p < v.t for p in v.p), "profit": profit, "approve_all": sum(gains)}


@solver
def oversampling(v):
    # Bayes' rule: give each class in the sample the weight that it has in the population.
    events = v.score * v.true_rate / v.sample_rate
    others = (1 - v.score) * (1 - v.true_rate) / (1 - v.sample_rate)
    return {"probability": events / (events + others)} | by_cost(v, events / (events + others))


@solver
def per_case_thresholds(v):
    at_risk = [p * amount for p, amount in zip(v.p, v.amounts, strict=True)]
    assert v.fee not in at_risk
    return {
        "threshold": v.fee / v.amounts[int(v.case) - 1],
        "reviewed": listed(loss > v.fee for loss in at_risk),
        "saving": sum(at_risk) - sum(min(loss, v.fee) for loss in at_risk),
    }


@solver
def review_cap(v):
    allowed = [(v.fp * fp + v.fn * (v.positives - tp), t) for t, tp, fp in v.rows if tp + fp <= v.cap]
    (loss, t), (next_loss, _), *_ = sorted(allowed)
    assert loss < next_loss
    return {"threshold": option(t), "total_loss": loss}

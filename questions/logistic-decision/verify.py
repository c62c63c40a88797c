from .._shared.by_hand import by_cost, exp


def answers(v):
    log_odds = v.estimates[0] + v.estimates[1] * v.x + v.estimates[2] * v.indicator
    odds = exp(log_odds)
    return {"log_odds": log_odds, "probability": odds / (1 + odds)} | by_cost(v, odds / (1 + odds))

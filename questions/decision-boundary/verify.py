from .._shared.by_hand import ln


def answers(v):
    cut = ln(v.fp / v.fn)
    x = (cut - v.intercept) / v.slope
    return {
        "log_odds": cut,
        "boundary": x,
        "side": "above" if v.intercept + v.slope * (x + 1) > cut else "below",
    }

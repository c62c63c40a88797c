from .._shared.by_hand import listed


def answers(v):
    gains = [amount * (-v.loss if y else v.interest) for amount, y in zip(v.amounts, v.y, strict=True)]
    profit = sum(gain for gain, p in zip(gains, v.p, strict=True) if p < v.t)
    return {"approved": listed(p < v.t for p in v.p), "profit": profit, "approve_all": sum(gains)}

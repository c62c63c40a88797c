from .._shared.by_hand import by_cost


def answers(v):
    decision = by_cost(v, v.p)["decision"]
    return {"positive_cost": v.fp * (1 - v.p), "negative_cost": v.fn * v.p, "decision": decision}

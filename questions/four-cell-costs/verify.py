from .._shared.by_hand import side


def answers(v):
    def advantage(p):
        return v.fn * p + v.tn * (1 - p) - v.tp * p - v.fp * (1 - p)

    return {"threshold": advantage(0) / (advantage(0) - advantage(1)), "decision": side(advantage(v.p) >= 0)}

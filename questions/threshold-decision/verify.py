from .._shared.by_hand import by_cost


def answers(v):
    return by_cost(v, v.p)

from .._shared.by_hand import rates


def answers(v):
    return rates(v.counts)

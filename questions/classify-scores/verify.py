from .._shared.by_hand import listed


def answers(v):
    cases = list(zip(v.p, v.y, strict=True))
    assert v.t in v.p
    return {
        "flagged": listed(p >= v.t for p in v.p),
        "false_positives": sum(p >= v.t and y == 0 for p, y in cases),
        "false_negatives": sum(p < v.t and y == 1 for p, y in cases),
    }

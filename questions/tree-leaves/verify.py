from .._shared.by_hand import listed


def answers(v):
    prices = [(v.fp * others, v.fn * events) for events, others in zip(v.positives, v.negatives, strict=True)]
    assert all(flag != leave for flag, leave in prices)
    return {
        "threshold": v.fp / (v.fp + v.fn),
        "leaves": listed(flag < leave for flag, leave in prices),
        "total_loss": sum(map(min, prices)),
    }

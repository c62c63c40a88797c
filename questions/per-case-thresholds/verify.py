from .._shared.by_hand import listed


def answers(v):
    at_risk = [p * amount for p, amount in zip(v.p, v.amounts, strict=True)]
    assert v.fee not in at_risk
    return {
        "threshold": v.fee / v.amounts[int(v.case) - 1],
        "reviewed": listed(loss > v.fee for loss in at_risk),
        "saving": sum(at_risk) - sum(min(loss, v.fee) for loss in at_risk),
    }

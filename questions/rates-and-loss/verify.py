from .._shared.by_hand import rates


def answers(v):
    total = v.fp * v.counts["fp"] + v.fn * v.counts["fn"]
    return rates(v.counts) | {"total_loss": total, "average_loss": total / sum(v.counts.values())}

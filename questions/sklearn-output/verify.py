def answers(v):
    n = v.counts
    return {
        "precision": n["tp"] / (n["tp"] + n["fp"]),
        "average_loss": (v.fp * n["fp"] + v.fn * n["fn"]) / sum(n.values()),
    }

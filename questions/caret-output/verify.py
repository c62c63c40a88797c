from .._shared.by_hand import rates


def answers(v):
    return {
        "sensitivity": rates(v.counts)["sensitivity"],
        "total_loss": v.fp * v.counts["fp"] + v.fn * v.counts["fn"],
    }

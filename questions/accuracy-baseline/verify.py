from types import SimpleNamespace


def answers(v):
    c, cases = SimpleNamespace(**v.counts), sum(v.counts.values())
    return {
        "accuracy": (c.tp + c.tn) / cases,
        "baseline": (c.tn + c.fp) / cases,
        "saving": v.fn * c.tp - v.fp * c.fp,
    }

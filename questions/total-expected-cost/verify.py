def answers(v):
    total = sum(min(v.fp * (1 - p), v.fn * p) for p in v.p)
    default = sum(v.fp * (1 - p) if 2 * p >= 1 else v.fn * p for p in v.p)
    return {
        "threshold": v.fp / (v.fp + v.fn),
        "total": total,
        "default_total": default,
        "saving": default - total,
    }

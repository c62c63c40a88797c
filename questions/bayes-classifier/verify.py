def answers(v):
    return {
        "error_rate": 1 - sum(share * max(p, 1 - p) for share, p in v.groups),
        "extra_cost": sum(share * max(0, v.fn * p - v.fp * (1 - p)) for share, p in v.groups if 2 * p < 1),
    }

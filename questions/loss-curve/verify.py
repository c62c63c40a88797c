def answers(v):
    assert v.losses[0] == v.fp * (1 - v.prevalence)
    assert all(loss % v.step == 0 for loss in v.losses)
    return {"saving": max(v.volume * (v.losses[5] - loss) for loss in v.losses), "miss_cost": v.fn}

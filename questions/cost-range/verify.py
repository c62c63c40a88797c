def answers(v):
    lines = [(v.fp * (1 - v.prevalence) * (1 - b), v.prevalence * (1 - a)) for a, b in v.points]
    crossings = [(lines[1][0] - start) / (slope - lines[1][1]) for start, slope in lines[::2]]
    for cost in [*crossings, v.fn]:
        losses = [start + slope * cost for start, slope in lines]
        assert losses[1] == min(losses)
    return {"limit": max(crossings) if v.upper else min(crossings)}

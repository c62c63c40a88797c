from math import dist


def answers(v):
    near = [y for *x, y in v.rows if sum(dist(row[:2], v.new) < dist(x, v.new) for row in v.rows) < v.k]
    assert len(near) == v.k
    return {"p": sum(near) / v.k, "expected_cost": min(v.fp * near.count(0), v.fn * near.count(1)) / v.k}

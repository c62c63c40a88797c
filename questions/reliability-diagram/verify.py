from .._shared.by_hand import listed


def answers(v):
    prices = [
        (n * v.fp * (1 - rate), n * v.fn * rate) for n, (_, rate) in zip(v.sizes, v.points, strict=True)
    ]
    analyst = sum(
        pair[v.fp * (1 - score) > v.fn * score] for pair, (score, _) in zip(prices, v.points, strict=True)
    )
    return {"groups": listed(flag < skip for flag, skip in prices), "saving": analyst - sum(map(min, prices))}

from .._shared.by_hand import option


def answers(v):
    low, high = (
        sum(v.fp * (1 - y) if p >= t else v.fn * y for p, y in zip(v.p, v.y, strict=True))
        for t in (v.low, v.high)
    )
    return {"low_loss": low, "high_loss": high, "better": option(v.low if low <= high else v.high)}

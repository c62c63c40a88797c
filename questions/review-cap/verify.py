from .._shared.by_hand import option


def answers(v):
    allowed = [(v.fp * fp + v.fn * (v.positives - tp), t) for t, tp, fp in v.rows if tp + fp <= v.cap]
    (loss, t), (next_loss, _), *_ = sorted(allowed)
    assert loss < next_loss
    return {"threshold": option(t), "total_loss": loss}

from .._shared.by_hand import loss_at, option


def answers(v):
    (loss, t), (next_loss, _), *_ = sorted((loss_at(v, v.prevalence, *rates), t) for t, *rates in v.points)
    assert loss < next_loss
    return {"best": option(t), "expected_loss": loss}

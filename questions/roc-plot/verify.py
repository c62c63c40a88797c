from .._shared.by_hand import loss_at


def answers(v):
    loss, name = min(
        (loss_at(v, v.prevalence, y, 1 - x), name) for name, (x, y) in zip("PQRS", v.points, strict=True)
    )
    return {"best": name, "expected_loss": loss}

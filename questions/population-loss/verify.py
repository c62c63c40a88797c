from .._shared.by_hand import loss_at


def answers(v):
    loss = loss_at(v, v.prevalence, v.sensitivity, v.specificity)
    return {"fpr": 1 - v.specificity, "fnr": 1 - v.sensitivity, "expected_loss": loss}

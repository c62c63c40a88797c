from .._shared.by_hand import loss_at, option


def answers(v):
    (low, *at_low), (high, *at_high) = v.points

    def gap(prevalence):
        return loss_at(v, prevalence, *at_low) - loss_at(v, prevalence, *at_high)

    return {
        "break_even": gap(0) / (gap(0) - gap(1)),
        "cheaper": option(low if gap(v.prevalence) <= 0 else high),
    }

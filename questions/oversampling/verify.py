from .._shared.by_hand import by_cost


def answers(v):
    # Bayes' rule: give each class in the sample the weight that it has in the population.
    events = v.score * v.true_rate / v.sample_rate
    others = (1 - v.score) * (1 - v.true_rate) / (1 - v.sample_rate)
    return {"probability": events / (events + others)} | by_cost(v, events / (events + others))

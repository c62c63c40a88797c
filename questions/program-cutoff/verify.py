def answers(v):
    enrolled = v.prevented * v.place + (1 - v.prevented) * (v.place + v.loss)
    return {
        "true_positive": enrolled,
        "extra_miss": v.loss - enrolled,
        "cutoff": v.place / (v.prevented * v.loss),
    }

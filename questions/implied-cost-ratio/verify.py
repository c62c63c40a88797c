def answers(v):
    t = round(v.fp / (v.fp + v.fn), 2)  # as the statement prints it
    return {"ratio": (1 - t) / t, "cost": v.fp * (1 - t) / t if v.known == "fp" else v.fn * t / (1 - t)}

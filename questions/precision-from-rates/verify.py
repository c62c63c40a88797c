def answers(v):
    hits = v.prevalence * v.sensitivity
    flagged = hits + (1 - v.prevalence) * (1 - v.specificity)
    return {"flagged_share": flagged, "precision": hits / flagged}

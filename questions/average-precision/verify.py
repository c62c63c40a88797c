def answers(v):
    def precision(t):
        flagged = [y for p, y in zip(v.p, v.y, strict=True) if p >= t]
        return sum(flagged) / len(flagged)

    total = sum(y * precision(p) for p, y in zip(v.p, v.y, strict=True))
    return {"precision": precision(v.t), "average_precision": total / sum(v.y)}

def answers(v):
    ends = [v.saving - v.margin, v.saving + v.margin]
    verdict = "proposed" if min(ends) > 0 else "current" if max(ends) < 0 else "undecided"
    return {"verdict": verdict, "least_saving": min(end * v.volume for end in ends)}

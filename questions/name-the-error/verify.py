from .._shared.by_hand import side


def answers(v):
    if v.p >= v.t:
        names = {1: "true positive", 0: "false positive"}
    else:
        names = {1: "false negative", 0: "true negative"}
    return {"decision": side(v.p >= v.t), "cell": names.get(v.event, "cannot be known yet")}

def answers(v):
    profit = v.amount * (v.interest * (1 - v.p) - v.loss * v.p)
    decision = "approve" if profit > 0 else "refuse"
    return {"threshold": v.interest / (v.interest + v.loss), "profit": profit, "decision": decision}

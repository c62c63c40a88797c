def answers(v):
    flagged = v.cases * v.tenths / 10
    precision = v.gains[int(v.tenths)] * v.prevalence * v.cases / flagged
    return {"lift": precision / v.prevalence, "false_positives": flagged * (1 - precision)}

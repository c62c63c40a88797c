def answers(v):
    if v.case[0] < v.cuts[0]:
        yes, no = v.leaves[0] if v.case[1] > v.cuts[1] else v.leaves[1]
    else:
        yes, no = v.leaves[3] if v.case[2] else v.leaves[2]
    return {"p": yes / (yes + no), "expected_cost": min(v.fp * no, v.fn * yes) / (yes + no)}

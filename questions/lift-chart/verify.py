def answers(v):
    def gain(tenths):
        return v.lifts[int(tenths) - 1] * tenths / 10

    def net(tenths):
        return v.cases * (gain(tenths) * v.prevalence * v.benefit - tenths / 10 * v.fee)

    added = (gain(v.tenths + 1) - gain(v.tenths)) * v.prevalence * v.cases
    return {"added": added, "change": net(v.tenths + 1) - net(v.tenths)}

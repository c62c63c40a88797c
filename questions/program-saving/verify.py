def answers(v):
    readmitted, enrolled = v.reached + v.missed, v.reached + v.wasted
    precision, prevalence = v.reached / enrolled, readmitted / (readmitted + v.wasted + v.cleared)
    with_program = enrolled * v.place + (v.missed + (1 - v.prevented) * v.reached) * v.loss
    return {
        "gain": v.reached / readmitted,
        "lift": precision / prevalence,
        "saving": readmitted * v.loss - with_program,
        "break_even": v.place / v.loss / precision,
    }

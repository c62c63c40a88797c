def answers(v):
    return {
        "cutoff": v.fee / v.average,
        "total_cost": sum(v.fee if p * v.average > v.fee else lost for p, lost in v.rows),
    }

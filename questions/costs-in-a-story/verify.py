def answers(v):
    def advantage(p):
        return p * (v.amount - v.recovered * v.amount) - (v.hours * v.wage + v.fee + (1 - p) * v.apology)

    return {"cutoff": advantage(0) / (advantage(0) - advantage(1))}

def answers(v):
    def advantage(p):
        stays = 1 - p + p * v.success
        return stays * (v.value - v.credit) - v.call - (1 - p) * v.value

    return {"cutoff": advantage(0) / (advantage(0) - advantage(1))}

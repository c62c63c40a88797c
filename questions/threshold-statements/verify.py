from .._shared.by_hand import listed


def answers(v):
    return {"statements": listed((true for _, true in v.statements), ["I", "II", "III"])}

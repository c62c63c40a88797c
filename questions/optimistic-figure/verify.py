from .._shared.by_hand import listed


def answers(v):
    return {"statements": listed((optimistic for _, optimistic in v.statements), ["I", "II", "III"])}

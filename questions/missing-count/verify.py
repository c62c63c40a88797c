def answers(v):
    n = v.counts
    flagged, positives, loss = n["tp"] + n["fp"], n["tp"] + n["fn"], v.fp * n["fp"] + v.fn * n["fn"]
    [tp] = [tp for tp in range(int(positives) + 1) if v.fp * (flagged - tp) + v.fn * (positives - tp) == loss]
    return {"count": {"tp": tp, "fp": flagged - tp, "fn": positives - tp}[v.wanted]}

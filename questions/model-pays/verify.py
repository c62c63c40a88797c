def answers(v):
    """Starting from the model, price only the cases that each other rule treats differently."""
    saving = v.fn * v.counts["tp"] - v.fp * v.counts["fp"]
    over_everyone = v.fp * v.counts["tn"] - v.fn * v.counts["fn"]
    extra = {"flag nobody": saving, "use the model": 0, "flag everyone": over_everyone}
    return {"saving": saving, "cheapest": min(extra, key=extra.get)}

def answers(v):
    """The answers again, by another route. `v` holds the drawn numbers as exact fractions."""
    errors = [v.fp] * int(v.false_alarms) + [v.fn] * int(v.misses)
    return {"loss": sum(errors)}

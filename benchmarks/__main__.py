"""python -m benchmarks [GROUP ...]: print a Markdown table for each group (by default, all)."""

import importlib
import sys

GROUPS = ("library", "explorers", "commands", "analyze", "advice", "coverage", "classroom", "site", "growth")

for group in sys.argv[1:] or GROUPS:
    if group not in GROUPS:
        sys.exit(f"There is no group {group!r}. The groups are: {', '.join(GROUPS)}.")
    module = importlib.import_module(f"benchmarks.{group}")
    print(f"\n## {group}\n\n| {' | '.join(module.COLUMNS)} |\n{'|---' * len(module.COLUMNS)}|")
    for row in module.rows():
        print(f"| {' | '.join(row)} |", flush=True)

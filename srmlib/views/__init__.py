"""Plots and explorers. One function draws each chart, whether it ends up live or still."""

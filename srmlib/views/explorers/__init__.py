"""One explorer for each lesson."""

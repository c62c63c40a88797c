"""Personal assignments, a graded class, and questions for an LMS or for paper."""

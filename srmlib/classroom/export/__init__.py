"""Questions for an LMS or for paper."""

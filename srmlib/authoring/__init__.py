"""For the author of a question: start one, and check it."""

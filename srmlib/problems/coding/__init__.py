"""Optional exercises in which the learner writes a function, and the checking of that function."""

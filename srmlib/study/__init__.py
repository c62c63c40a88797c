"""Questions as a learner meets them: answer boxes, drills, timed tests and progress."""

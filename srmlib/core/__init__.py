"""The mathematics of the course. It needs numpy only and displays nothing."""

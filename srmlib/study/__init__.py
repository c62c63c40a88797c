"""Questions as a learner meets them: screens that give HTML and handle events, and the progress they save.

Only `notebook_host`, `screen_widget`, `handles` and `practice` know about notebooks.
"""

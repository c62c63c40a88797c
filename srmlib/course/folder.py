"""Find the course folder that a notebook is running in."""

from pathlib import Path

#: `srmlib start` makes this directory, which marks a course folder and holds the learner's progress.
STATE_DIRECTORY = ".srmlib"

SECTIONS = ("notebooks", "exercises", "solutions")


def current_course_folder() -> Path | None:
    """The course folder that holds the working directory, if there is one."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / STATE_DIRECTORY).is_dir()), None)

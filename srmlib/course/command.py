"""`srmlib start`."""

import os
from pathlib import Path
from typing import Any

import click

from srmlib.core.inputs import InputError
from srmlib.course.install import DEFAULT_FOLDER_NAME, install, last_folder, remember

START_PAGE = "notebooks/00_start_here.ipynb"


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--no-launch", is_flag=True, help="Copy the course, but do not open JupyterLab.")
@click.option("--allow-root", is_flag=True, help="Let JupyterLab run as root, as in a container.")
def start(folder: Path | None, no_launch: bool, allow_root: bool) -> None:
    """Copy the course into FOLDER and open it in JupyterLab.

    FOLDER is srm-course in your home folder at first, and after that the one you last used. Your work
    is never overwritten.
    """
    folder = (folder or _usual_folder()).expanduser().resolve()
    installed = install(folder)
    remember(folder)
    click.echo(f"Your course folder is {folder}")
    if installed.added:
        click.echo(f"Files copied into it: {len(installed.added)}.")
    if installed.outdated:
        click.echo("This release has newer versions of these files. Yours were kept:")
        click.echo("\n".join(f"  {name}" for name in installed.outdated))
    click.echo("Your work there is never overwritten.")
    click.echo("For a fresh copy of a notebook, rename or delete yours, then run `srmlib start` again.")
    if not no_launch:
        click.echo("Opening JupyterLab. Keep this window open while you work; press Ctrl+C twice to stop.")
        _launch(folder, ["--allow-root"] if allow_root else [])


def _usual_folder() -> Path:
    default = (Path.home() / DEFAULT_FOLDER_NAME).resolve()
    folder = last_folder() or default
    if not folder.is_dir() and folder != default:
        raise InputError(
            f"Your course folder was {folder}, which is not there now. "
            'If you moved it, run `srmlib start "NEW PLACE"`. '
            f'To begin again, run `srmlib start "{default}"`.'
        )
    return folder


def _launch(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    # A kernel left by another Python installation would not have srmlib.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    server = LabApp.initialize_server(
        argv=[
            *options,
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{START_PAGE}",
            "--ContentsManager.pre_save_hook=srmlib.course.stills.before_save",
            "--LabApp.extension_manager=readonly",  # the usual one calls a package index
        ]
    )
    server.web_app.settings["page_config_hook"] = _without_announcements
    server.start()


def _without_announcements(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """No news pop-up over the first lesson, and no update check: nothing leaves the machine."""
    disabled = [*page["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"]
    return page | {"disabledExtensions": disabled}

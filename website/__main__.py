"""python -m website [FOLDER]"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sphinx.cmd.build import build_main

from website import HERE, ROOT
from website.offline import write_service_worker
from website.sources import write_sources


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "build" / "site")
def main(folder: Path) -> None:
    """Build the site into FOLDER (by default build/site), in place of any earlier build."""
    if folder.exists() and any(folder.iterdir()) and not (folder / ".buildinfo").exists():
        raise click.ClickException(f"{folder} holds files that are not a built site. Name an empty folder.")
    with TemporaryDirectory() as scratch:
        source, built, doctrees = (Path(scratch) / name for name in ("source", "site", "doctrees"))
        click.echo("Preparing the pages, the explorers and the runtime...")
        write_sources(source)
        click.echo("Running Sphinx...")
        options = ["--fail-on-warning", "--quiet", "--conf-dir", HERE, "--doctree-dir", doctrees]
        if build_main([str(argument) for argument in (*options, source, built)]):
            raise click.ClickException("Sphinx reported the problems above, so the site was not written.")
        write_service_worker(built)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(built, folder, dirs_exist_ok=True)
    click.echo(f'Built. To look at it, run: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()

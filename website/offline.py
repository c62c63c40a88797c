"""The service worker, which knows every file of its release."""

import json
from pathlib import Path

from website.rendering import fingerprint, render, write


def write_service_worker(site: Path) -> None:
    """Add it to a site that is otherwise built."""
    files = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    files.pop("service_worker.js", None)
    # Hosts do not all serve hidden files. The runtime comes last, so that a sheet seldom waits on it.
    names = sorted(
        (name for name in files if "/." not in f"/{name}"), key=lambda name: (name.endswith(".bin"), name)
    )
    fingerprints = {name: fingerprint(files[name].read_bytes()) for name in names}
    write(
        site / "service_worker.js",
        render("service_worker.js", fingerprints=json.dumps(fingerprints, indent=0)),
    )

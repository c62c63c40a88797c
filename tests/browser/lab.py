"""Start real JupyterLab through `srmlib start`, and drive it as a learner does."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 120_000
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=PATIENCE_MS // 2)


def find_chromium(playwright):
    """Chromium on the PATH, or else Playwright's own, or None."""
    candidates = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


@dataclass
class Lab:
    folder: Path
    url: str
    token: str

    def api(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}api/{path}?token={self.token}", method=method)
        with urllib.request.urlopen(request, timeout=PATIENCE_MS / 1000) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")

    def open(self, page, notebook):
        """Open a notebook, such as "notebooks/01_decision_rule.ipynb", and wait for its kernel."""
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{self.url}lab/tree/{notebook}?token={self.token}&reset")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

    def command(self, page, name, **arguments):
        """Run a JupyterLab command, such as "docmanager:save", and wait for it."""
        page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a); }", [name, arguments])

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")

    def restart_kernel(self, page):
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def cells(self, page):
        """The type and source of each cell of the notebook on show, to see that no key has changed them."""
        cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        return [(cell["cell_type"], cell["source"]) for cell in cells]


@contextmanager
def running_lab(scratch, windowing="none"):
    """JupyterLab on loopback, in a fresh course folder under `scratch`.

    With no `windowing`, every cell stays in the page, so that a test can find it without scrolling to it.
    Pass None for JupyterLab's own default.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    config = scratch / "jupyter"
    settings = config / "lab/user-settings/@jupyterlab"
    (settings / "notebook-extension").mkdir(parents=True)
    tracker = {"windowingMode": windowing} if windowing else {}
    (settings / "notebook-extension/tracker.jupyterlab-settings").write_text(json.dumps(tracker))
    server = {"ip": "127.0.0.1", "port": port}
    application = {"open_browser": False, "expose_app_in_browser": True}
    (config / "jupyter_server_config.json").write_text(
        json.dumps({"ServerApp": server, "LabApp": application})
    )
    lab = Lab(scratch / "course", f"http://127.0.0.1:{port}/", os.urandom(16).hex())
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(config),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
        "JUPYTER_TOKEN": lab.token,
        "SRMLIB_CONFIG_DIR": str(scratch / "config"),
    }
    environment.pop("SRMLIB_PROGRESS", None)  # or the kernel would save no progress, as in any test
    with (scratch / "lab.log").open("w") as log:
        command = [sys.executable, "-m", "srmlib", "start", str(lab.folder), "--allow-root"]
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, stdin=subprocess.DEVNULL)
        try:
            _wait_until_up(lab, process, scratch / "lab.log")
            yield lab
            lab.stop_kernels()
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


def _wait_until_up(lab, process, log):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return lab.api("status")
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")

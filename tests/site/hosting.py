"""Build the site, and serve it as a plain static host does: from a sub-folder, with no special headers."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def build(folder):
    return subprocess.run([sys.executable, "-m", "website", folder], cwd=ROOT, capture_output=True, text=True)


@dataclass
class Server:
    """Set `folder` to publish another release, and `online` to cut the network for workers too."""

    folder: Path
    url: str = ""
    online: bool = True
    #: The path of every file sent.
    sent: list = field(default_factory=list)
    #: While this is clear, a part of the runtime is held back.
    runtime_flows: threading.Event = field(default_factory=threading.Event)


@contextmanager
def serving(folder):
    server = Server(folder)
    server.runtime_flows.set()

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012 (not so on Windows)

        def do_GET(self):
            if "/runtime/course." in self.path:
                server.runtime_flows.wait()
            if not self.path.startswith("/course/"):
                self.send_error(404)
            elif server.online:
                self.directory, self.path = str(server.folder), self.path.removeprefix("/course")
                super().do_GET()

        def copyfile(self, source, target):
            server.sent.append(self.path)
            super().copyfile(source, target)

        def log_message(self, *_):
            pass

    class Listener(ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_):
            pass  # a page was left in mid-download

    with Listener(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        server.url = f"http://127.0.0.1:{listener.server_port}/course/"
        try:
            yield server
        finally:
            server.runtime_flows.set()
            listener.shutdown()

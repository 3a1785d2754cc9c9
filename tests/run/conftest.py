import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from textwrap import dedent

import pytest

from clausewright.adapters import retrying
from clausewright.run.runner import Runner
from tests.run.plans import PRELUDE, plan_of


@pytest.fixture
def start(project, monkeypatch):
    """Makes a runner for a spec whose agent.py holds this code, with these settings in its suite."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    runners = []

    def start(code=None, *, name="desk", rules=(), options=None, **suite):
        for path, text in {"spec.md": "The rules.", "rates.md": "# Rates"}.items():
            if not (project.root / "specs" / name / path).exists():
                project.write(f"specs/{name}/{path}", text)
        if code is not None:
            project.write(f"specs/{name}/agent.py", PRELUDE + dedent(code))
        runners.append(Runner(project.root, plan_of(name, rules, **suite), **(options or {})))
        return runners[-1]

    yield start
    for runner in runners:
        runner.close()


@pytest.fixture
def endpoint(monkeypatch):
    """A loopback server that sends its `responses` in turn, and then the last one for ever."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.seen.append((self.headers["Authorization"], body))
            status, reply, *headers = server.responses[min(len(server.seen), len(server.responses)) - 1]
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setattr(retrying, "FIRST_WAIT", 0.001)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()

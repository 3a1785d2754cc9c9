"""A model server on loopback that speaks both providers' protocols, and says what a test tells it."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROVIDERS = ("openai", "anthropic")
_ENDINGS = {
    "openai": {None: "stop", "calls": "tool_calls", "cut off": "length", "refusal": "stop"},
    "anthropic": {None: "end_turn", "calls": "tool_use", "cut off": "max_tokens", "refusal": "refusal"},
}


@dataclass
class Says:
    text: str = ""
    calls: list = field(default_factory=list)  # (tool, arguments)
    ending: str | None = None  # "cut off" or "refusal"


@dataclass
class Fails:
    """Any response but a completion."""

    status: int
    body: object = "it went wrong"  # an error's message, or the whole body as a dict or bytes
    headers: dict = field(default_factory=lambda: {"retry-after": "0.01"})


HANGS_UP = object()
TRICKLES = object()  # a byte at a time, without end


@dataclass
class Seen:
    provider: str
    headers: dict
    body: dict

    @property
    def system(self):
        return self.body.get("system") or self.body["messages"][0]["content"]

    @property
    def last_text(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else content[-1].get("text") or content[-1]["content"]


class ModelServer:
    """`with ModelServer(Says("Hello")) as server`. The last step repeats. A function gets the Seen."""

    def __init__(self, *script, model="stand-in-2027"):
        self.script = list(script)
        self.model = model
        self.seen = []
        self.closed = threading.Event()
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()

    def url(self, provider="openai"):
        return f"http://127.0.0.1:{self._http.server_port}" + "/v1" * (provider == "openai")

    def settings(self, provider="openai"):
        return {"provider": provider, "model": "stand-in", "base_url": self.url(provider)}

    def next_step(self, seen):
        with self._lock:
            self.seen.append(seen)
            step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return step(seen) if callable(step) else step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server.owner
        provider = "anthropic" if self.path.endswith("/messages") else "openai"
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        step = server.next_step(Seen(provider, {k.lower(): v for k, v in self.headers.items()}, body))
        with suppress(OSError):  # the client may have given up
            if isinstance(step, Says):
                self._respond(200, _completion(provider, step, server.model), {})
            elif isinstance(step, Fails):
                error = {"error": {"message": step.body}} if isinstance(step.body, str) else step.body
                self._respond(step.status, error, step.headers)
            elif step is TRICKLES:
                self.send_response(200)
                self.end_headers()
                while not server.closed.wait(0.02):
                    self.wfile.write(b" ")

    def _respond(self, status, body, headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(data),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _completion(provider, says, model):
    ending = _ENDINGS[provider][says.ending or ("calls" if says.calls else None)]
    calls = [(f"call_{number}", tool, arguments) for number, (tool, arguments) in enumerate(says.calls)]
    if provider == "anthropic":
        content = [{"type": "text", "text": says.text}] if says.text else []
        content += [{"type": "tool_use", "id": id, "name": tool, "input": given} for id, tool, given in calls]
        return {
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": content,
            "stop_reason": ending,
        }
    message = {"role": "assistant", "refusal" if says.ending == "refusal" else "content": says.text or None}
    for id, tool, given in calls:
        function = {"name": tool, "arguments": given if isinstance(given, str) else json.dumps(given)}
        message.setdefault("tool_calls", []).append({"id": id, "type": "function", "function": function})
    return {"model": model, "choices": [{"index": 0, "message": message, "finish_reason": ending}]}


def judgment(evidence, score):
    return Says(json.dumps({"evidence": evidence, "reasoning": "It follows from this.", "score": score}))


def output_in(seen):
    """The text that a judge was asked to grade."""
    return seen.last_text.rpartition("\n<output ")[2].partition("\n")[2].rpartition("\n")[0]

"""Drives Debian's Firefox, which speaks WebDriver BiDi without a driver."""

import json
import re
import subprocess
from contextlib import contextmanager, suppress

import psutil

from tests.support.browser import PATIENCE
from tests.support.outside import program, unavailable


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def call(self, function, argument=None):
        expression = f"JSON.stringify(({function})({json.dumps(argument)}))"
        reply = self.send(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def drag(self, *points):
        """With one point, it is a click."""
        first, *later = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [first, down, *later, up])

    def type(self, text):
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        self.send("input.performActions", context=self.context, actions=sources)


@contextmanager
def firefox(folder):
    """A tab, with a fresh profile in `folder`."""
    path = program("firefox-esr", "firefox-esr")
    try:
        from websockets.sync.client import connect
    except ImportError:
        unavailable("websockets is not installed (the extra 'test')")
    (folder / "user.js").write_text(
        'user_pref("ui.prefersReducedMotion", 1);\nuser_pref("network.dns.disabled", true);'
    )
    command = [path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            for member in (*psutil.Process(process.pid).children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()

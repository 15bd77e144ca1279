"""A real `boardwright serve` on loopback, and a client that talks to it as the page does."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from websockets.sync.client import connect

SECONDS = 90  # the longest wait for anything, on a machine that is busy with other tests


@dataclass
class Links:
    """Whole addresses. A seat without a link of its own has None."""

    host: str
    screen: str | None
    watch: str
    seats: list


class Server:
    def __init__(self, folder, *arguments, python=sys.executable, env=None):
        self.folder, self.arguments, self.python, self.env = Path(folder), arguments, python, env
        self.start(0)

    def start(self, port=None):
        """Again, after `kill` or `stop`: by default on the same port."""
        flags = ["--port", str(self.port if port is None else port), "--no-browser", "--json"]
        self.log = self.folder / f"server-{os.urandom(4).hex()}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [self.python, "-m", "boardwright", "serve", *map(str, self.arguments), *flags],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        line = self.process.stdout.readline()
        assert b'"url"' in line, line + self.log.read_bytes()
        self.url = json.loads(line)["url"]
        self.origin = "/".join(self.url.split("/")[:3])
        self.port = int(self.origin.rpartition(":")[2])

    def kill(self):
        self._end(signal.SIGKILL)

    def stop(self):
        """Fails if the server has printed a traceback."""
        self._end(signal.SIGTERM)
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def _end(self, number):
        self.process.send_signal(number)
        self.process.wait(SECONDS)
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def ask(self, path, body=None, method=None, status=200):
        """Under the host's key."""
        found = fetch(self.url + path, body and json.dumps(body).encode(), method=method)
        assert found.status == status, found.body
        return json.loads(found.body)

    def table(self, game, seats, seed=None, options=None, names=()):
        """Each seat is `screen`, `link` or an agent. A rules file must lie under the server's
        folder, as those under `tmp_path` do, or else its own folder is copied there."""
        if isinstance(game, Path) and not game.resolve().is_relative_to(self.folder.resolve()):
            game = shutil.copytree(game.parent, self.folder / os.urandom(4).hex()) / game.name
        seats = [
            {"kind": seat} if seat in ("screen", "link") else {"kind": "agent", "agent": seat}
            for seat in seats
        ]
        for seat, name in zip(seats, names, strict=False):
            seat["name"] = name
        options = {name: str(value) for name, value in (options or {}).items()}
        wanted = {"game": str(game), "seats": seats, "seed": seed, "options": options}
        paths = self.ask("tables", wanted)
        whole = [path and self.origin + path for path in paths.pop("seats")]
        return Links(**{k: path and self.origin + path for k, path in paths.items()}, seats=whole)


def save(path, text):
    """In one step, so that the server reads the file once, and whole."""
    (draft := path.with_suffix(".draft")).write_text(text)
    draft.replace(path)


def fetch(url, data=None, headers=None, method=None):
    """The answer, whatever its status, with its `body` read."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        answer = opener.open(urllib.request.Request(url, data, headers or {}, method=method))
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        answer.body = answer.read()
    return answer


class Client:
    """`heard` has every message as it was sent. The rest is the table as the page would have it."""

    def __init__(self, link, **settings):
        address = link.replace("http", "ws", 1) + "socket"
        settings |= {"open_timeout": SECONDS, "ping_interval": None}
        self.socket = connect(address, proxy=None, max_size=None, max_queue=None, **settings)
        self.socket.__enter__()
        self.heard, self.scene, self.status, self.log, self.kit = [], {}, {}, [], None
        self.first = self.wait_for("table", "closed")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, "number": self.status["number"], **fields}))

    def hear(self):
        self.heard.append(self.socket.recv(SECONDS))
        message = json.loads(self.heard[-1])
        self.kit, self.status = message.get("kit", self.kit), message.get("status", self.status)
        if "keys" in message:
            self.scene = {k: (self.scene | message.get("scene", {}))[k] for k in message["keys"]}
        if log := message.get("log"):
            self.log[log["from"] :] = log["lines"]
        return message

    def wait_for(self, *types):
        while (message := self.hear())["type"] not in types:
            pass
        return message

    def wait_until(self, condition):
        while not condition():
            self.hear()

    def ask(self, type, **fields):
        """The answer, or the refusal."""
        self.send(type, **fields)
        return self.wait_for(type, "refused")

    def catch_up(self):
        """Messages are answered in turn, so all that was due comes before this one's refusal."""
        self.send("nothing")
        while self.wait_for("refused")["code"] != "bad-message":
            pass
        self.heard.pop()
        return self

    def move(self, *picks):
        number = self.status["number"]
        self.send("move", picks=picks)
        while self.status["number"] == number:
            assert (message := self.hear())["type"] != "refused", message

    @property
    def offered(self):
        question = self.scene.get("question")
        return [pick["name"] for pick in question["picks"]] if question else []

    def pick(self, rng, but=()):
        """Some answer to its question."""
        count, names = self.scene["question"]["count"], [n for n in self.offered if n not in but]
        return rng.sample([name for name in names if name != "decline" or count == 1], count)

    def ask_why_of_things(self, most=6):
        for thing in re.findall(r'"(?:thing|id)": "(.*?)"', json.dumps(self.scene))[-most:]:
            self.ask("why", about=thing)

"""A small editor: it drives `boardwright lsp` over standard input and output, and counts columns
in its own way, sharing no code with the server."""

import json
import queue
import re
import subprocess
import sys
import tempfile
import threading
from bisect import bisect_left
from pathlib import Path
from urllib.parse import unquote, urlparse

CURSOR = "‸"
_WIDTHS = {"utf-8": 1, "utf-16": 2, "utf-32": 4}


class Refusal(Exception):
    pass


def _shared(a, b):
    if b.startswith(a):
        return a
    return a[: bisect_left(range(len(a)), True, key=lambda at: a[: at + 1] != b[: at + 1])]


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


class Editor:
    def __init__(self, folder, encoding="utf-16", thorough=False):
        self.folder, self.encoding = Path(folder).resolve(), encoding
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-m", "boardwright", "lsp"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
        )
        self.inbox, self.count, self.heard = queue.Queue(), 0, 0
        self.texts, self.versions, self.published = {}, {}, {}
        threading.Thread(target=self._listen, daemon=True).start()
        self.capabilities = self.request(
            "initialize",
            processId=None,
            rootUri=self.folder.as_uri(),
            capabilities={"general": {"positionEncodings": [encoding]}},
            initializationOptions={"thorough": thorough},
        )["capabilities"]
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self._send(id=0, method="shutdown")
                self._until(lambda message: message.get("id") == 0)
                self._send(method="exit")
                assert self.process.wait(30) == 0
                assert not self.complaints()
        finally:
            self.process.kill()
            self.process.wait()

    def complaints(self):
        """What the server has written to standard error since the last call."""
        self.log.seek(self.heard)
        text = self.log.read()
        self.heard += len(text)
        return text.decode()[-700:]

    def _listen(self):
        while line := self.process.stdout.readline():
            size = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", line)[1])
            while self.process.stdout.readline().strip():
                pass
            self.inbox.put(json.loads(self.process.stdout.read(size)))
        self.inbox.put(None)

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _until(self, is_it, seconds=60):
        while True:
            try:
                message = self.inbox.get(timeout=seconds)
            except queue.Empty:
                message = None
            assert message, f"the server fell silent\n{self.complaints()}"
            assert message.get("method") != "window/showMessage", self.complaints()
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[path_of(message["params"]["uri"])] = message["params"]
            if is_it(message):
                return message

    def notify(self, method, **params):
        self._send(method=method, params=params)

    def request(self, method, **params):
        self.count += 1
        self._send(id=self.count, method=method, params=params)
        answer = self._until(lambda message: message.get("id") == self.count)
        if "error" in answer:
            assert answer["error"]["code"] == -32803, f"{answer['error']}\n{self.complaints()}"
            raise Refusal(answer["error"]["message"])
        return answer["result"]

    def document(self, name):
        return {"uri": (self.folder / name).as_uri()}

    def text(self, name):
        path = self.folder / name
        return self.texts[path] if path in self.texts else path.read_bytes().decode()

    def _encoded(self, text):
        return text.encode(self.encoding + "-le" * (self.encoding != "utf-8"), "surrogatepass")

    def position(self, before):
        lines = re.split(r"\r\n|\r|\n", before)
        units = len(self._encoded(lines[-1])) // _WIDTHS[self.encoding]
        return {"line": len(lines) - 1, "character": units}

    def offset(self, text, position):
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
        end = start
        while self.position(text[start:end])["character"] < position["character"]:
            end += 1
            assert end <= len(text)
        return end

    def covered(self, name, stretch):
        text = self.text(name)
        return text[self.offset(text, stretch["start"]) : self.offset(text, stretch["end"])]

    def write(self, name, text=None):
        """Opens a file or changes it, by the least edit. Gives the position of any `CURSOR`."""
        path, marked = self.folder / name, self.text(name) if text is None else text
        text, old = marked.replace(CURSOR, ""), self.texts.get(path)
        self.versions[path] = version = self.versions.get(path, 0) + 1
        document, self.texts[path] = self.document(name) | {"version": version}, text
        if old is None:
            self.notify(
                "textDocument/didOpen", textDocument=document | {"languageId": "yaml", "text": text}
            )
        else:
            start = len(_shared(old, text).removesuffix("\r"))
            kept = len(_shared(old[start:][::-1], text[start:][::-1]).removesuffix("\n"))
            stretch = {
                "start": self.position(old[:start]),
                "end": self.position(old[: len(old) - kept]),
            }
            change = {"range": stretch, "text": text[start : len(text) - kept]}
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[change])
        return self.position(marked.partition(CURSOR)[0])

    def close(self, name):
        del self.texts[self.folder / name]
        self.published.pop(self.folder / name, None)
        self.notify("textDocument/didClose", textDocument=self.document(name))

    def diagnostics(self, name, until=None):
        """Those of the file's latest version, or else the first that satisfy `until`."""
        path = self.folder / name

        def has_come(_=None):
            found = self.published.get(path)
            if found and until:
                return until(found["diagnostics"])
            return found and found.get("version") == self.versions[path]

        if not has_come():
            self._until(has_come)
        return self.published[path]["diagnostics"]

    def ask(self, feature, name, at=None, **more):
        """`at` is a position, or some of the file's text with `CURSOR` in it."""
        if isinstance(at, str):
            text = self.text(name)
            at = self.position(text[: text.index(at.replace(CURSOR, "")) + at.index(CURSOR)])
        more |= {"position": at} if at else {}
        return self.request(f"textDocument/{feature}", textDocument=self.document(name), **more)

    def edited(self, edit):
        """The text of each file after a workspace edit."""
        texts = {}
        for uri, changes in edit["changes"].items():
            text = old = self.text(path_of(uri))
            ends = [
                [self.offset(old, c["range"][end]) for end in ("start", "end")] for c in changes
            ]
            for (start, end), change in sorted(zip(ends, changes, strict=True), key=lambda x: x[0])[
                ::-1
            ]:
                text = text[:start] + change["newText"] + text[end:]
            texts[path_of(uri)] = text
        return texts

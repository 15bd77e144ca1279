"""Times the answers of `boardwright serve` on loopback, with many Finspan tables and with one.

    python benchmarks/serving.py [--tables 50] [--seconds 60]

Each table has two people with a link each, and starts at a random point of a game. An answer is
timed from sending a move until the mover has the new table. First one move is made a second, at one
table after another, so that each is alone. Then all the tables move once a second, each at a moment
of the second that is drawn anew. A finished game is replaced by a new one.
"""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

import boardwright
from boardwright.web.tables.journals import Journal
from boardwright.web.tables.plans import Plan, Seat, new_token

MOST_TABLES, MOST_SECONDS = 200, 3600


class Browser:
    def __init__(self, socket):
        self.socket, self.question, self.status = socket, None, None
        self.has_news, self.heard_at = asyncio.Event(), 0.0
        self.listening = asyncio.create_task(self.listen())

    async def listen(self):
        async for text in self.socket:
            self.heard_at, message = time.perf_counter(), json.loads(text)
            if message["type"] in ("refused", "closed"):
                sys.exit(f"the server said: {message['message']}")
            self.question = message.get("scene", {}).get("question", self.question)
            self.status = message.get("status", self.status)
            self.has_news.set()

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                self.has_news.clear()
                await self.has_news.wait()

    async def move(self, rng):
        """The seconds that the answer took."""
        count, number = self.question["count"], self.status["number"]
        names = [p["name"] for p in self.question["picks"] if count == 1 or p["name"] != "decline"]
        text = json.dumps({"type": "move", "number": number, "picks": rng.sample(names, count)})
        began = time.perf_counter()
        await self.socket.send(text)
        await self.until(lambda: self.status["number"] != number)
        return self.heard_at - began


class Table:
    def __init__(self, url, seed):
        self.url, self.rng, self.finished = url, random.Random(seed), 0

    async def sit(self, paths):
        origin, self.paths, self.browsers = self.url.split("/")[2], paths, []
        for path in paths["seats"]:
            socket = await connect(f"ws://{origin}{path}socket", proxy=None, max_size=None)
            self.browsers.append(browser := Browser(socket))
            await browser.until(lambda browser=browser: browser.status)

    async def move(self):
        while not (asked := [browser for browser in self.browsers if browser.question]):
            if self.browsers[0].status["over"]:
                await self.replace()
            await asyncio.sleep(0.01)
        return await asked[0].move(self.rng)

    async def replace(self):
        await self.leave()
        await self.ask("DELETE", f"tables/{self.paths['host'].split('/')[2]}")
        wanted = {"game": "finspan", "seats": [{"kind": "link"}] * 2}
        await self.sit(await self.ask("POST", "tables", wanted))
        self.finished += 1

    async def leave(self):
        for browser in self.browsers:
            await browser.socket.close()

    async def ask(self, method, path, body=None):
        request = urllib.request.Request(self.url + path, json.dumps(body).encode(), method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with await asyncio.to_thread(opener.open, request) as answer:
            return json.load(answer)


def lay_out(folder, count):
    """Tables' files, with games at every stage."""
    game, rng = boardwright.load("finspan", 2, backend="python"), random.Random(0)
    folder.mkdir()
    for seed in range(count):
        state = game.new_state(seed)
        stage = int(rng.random() * state.playout(seed).decisions)
        while state.decisions < stage and not state.is_over:
            state.apply(rng.choice(state.legal_actions()))
        plan = Plan(game.name, [Seat("link", token=new_token()) for _ in range(2)])
        Journal(folder / f"finspan-{seed}.table").write(plan, state.save(), [0, 0])
        yield plan.paths()


async def keep_moving(table, seconds):
    began, times = time.perf_counter(), []
    for second in range(seconds):
        await asyncio.sleep(began + second + table.rng.random() - time.perf_counter())
        times.append(await table.move())
    return times


def summary(name, times):
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name}: {len(times)} moves, median {1e3 * median:.1f} ms, 95% {1e3 * high:.1f} ms")
    return median, high


async def measure(url, server, links, seconds):
    tables = [Table(url, seed) for seed in range(len(links))]
    for table, paths in zip(tables, links, strict=True):
        await table.sit(paths)
        await table.move()
    alone = []
    for index in range(max(2, seconds // 2)):
        await asyncio.sleep(1)
        alone.append(await tables[index % len(tables)].move())
    worked = sum(server.cpu_times()[:2])
    moving = asyncio.gather(*(keep_moving(table, seconds) for table in tables))
    megabytes = [server.memory_info().rss / 1e6]
    while not moving.done():
        await asyncio.wait([moving], timeout=seconds / 6 + 0.1)
        megabytes.append(server.memory_info().rss / 1e6)
    together = [taken for times in moving.result() for taken in times]
    worked = sum(server.cpu_times()[:2]) - worked
    (median, high), (_, busy) = summary("alone", alone), summary(f"{len(tables)} tables", together)
    print(f"ratio: {busy / high:.1f} times the 95% alone, {busy / median:.1f} times its median")
    print(f"the server worked {1e3 * worked / len(together):.1f} ms a move")
    print(f"its memory, in MB: {', '.join(f'{each:.0f}' for each in megabytes)}")
    print(f"games finished and replaced: {sum(table.finished for table in tables)}")
    await asyncio.gather(*(table.leave() for table in tables))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60)
    flags = parser.parse_args()
    if not (1 <= flags.tables <= MOST_TABLES and 2 <= flags.seconds <= MOST_SECONDS):
        parser.error(f"give 1 to {MOST_TABLES} tables, and 2 to {MOST_SECONDS} seconds")
    with tempfile.TemporaryDirectory() as folder:
        links = list(lay_out(Path(folder) / "boardwright-tables", flags.tables))
        command = sys.executable, "-m", "boardwright", "serve", "--port", "0", "--no-browser"
        with subprocess.Popen([*command, "--json"], cwd=folder, stdout=subprocess.PIPE) as server:
            try:
                url = json.loads(server.stdout.readline())["url"]
                asyncio.run(measure(url, psutil.Process(server.pid), links, flags.seconds))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

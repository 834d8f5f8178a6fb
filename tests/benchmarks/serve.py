"""`rules serve` under load, on loopback: `python -m tests.benchmarks.serve [SECONDS]`.

Each phone holds a stream open. At each table someone moves about once a second, which is a round
every six seconds; one move in ten is a question or a guess, and a finished game is followed by
another. A move is timed from its request until the last phone of its table has the new page.
"""

import asyncio
import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.timing import report
from tests.web.browser import Server

TABLES, SEATS = 30, 6
TURNS = [("ask", "does the suit matter"), ("ask", "can a club win"), ("guess", "clubs +3")]


class Phone:
    """Plain sockets, because a client library would cost more than the server does."""

    def __init__(self, port, path):
        self.port, self.path, self.cookies = port, path, {}
        self.html, self.fresh = "", asyncio.Event()

    async def _open(self, method, path, body=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=1 << 20)
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        head = f"{method} {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {cookies}"
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        return reader, writer

    async def request(self, method="POST", path=None, **fields):
        reader, writer = await self._open(method, path or self.path, urlencode(fields))
        reply = (await reader.read()).decode()
        writer.close()
        self.cookies |= dict(re.findall(r"set-cookie: ([\w-]+)=([\w-]+)", reply))
        assert reply[9] in "23", reply
        return reply

    async def watch(self):
        reader, _writer = await self._open("GET", f"/live{self.path}")
        async for line in reader:
            if line.startswith(b"data: {"):
                self.html = json.loads(line[6:])["html"]
                self.fresh.set()

    def shown(self, name):
        return re.search(f'data-{name}="(.*?)"', self.html)[1]


class Table:
    async def seat(self, port, code):
        self.phones, self.games = [Phone(port, f"/t/{code}") for _ in range(SEATS)], 0
        for number, phone in enumerate(self.phones):
            await phone.request("GET")
            await phone.request(do="join", name=f"P{number}")
        self.streams = [asyncio.create_task(phone.watch()) for phone in self.phones]
        await asyncio.gather(*(phone.fresh.wait() for phone in self.phones))
        await self.move(self.phones[0], do="start")
        return self

    async def move(self, phone, **fields):
        for each in self.phones:
            each.fresh.clear()
        began = time.perf_counter()
        sent = asyncio.create_task(phone.request(**fields))
        await asyncio.wait_for(asyncio.gather(*(each.fresh.wait() for each in self.phones)), 30)
        took = time.perf_counter() - began
        await sent
        return took

    async def play(self, seconds, pace, dice):
        """The time that each card took to reach the table."""
        times, end, leader = [], time.monotonic() + seconds, self.phones[0]
        while time.monotonic() < end:
            await asyncio.sleep(dice.uniform(0, 2 * pace))
            awaited = [p for p in self.phones if "aria-disabled" not in p.html]
            phone = dice.choice(awaited)
            if re.search('Last guesses|Last call|id="reveal"', leader.html):
                if 'id="reveal"' not in leader.html:
                    await self.move(leader, do="end", sure=1, at=leader.shown("at"))
                await self.move(leader, do="to-lobby")
                await self.move(leader, do="start")
                self.games += 1
            elif dice.random() < 0.1 and "not now" not in phone.html:
                do, say = dice.choice(TURNS)
                await self.move(phone, do=do, say=say, at=phone.shown("at"))
            else:
                fields = {name: phone.shown(name) for name in ("at", "card")}
                times.append(await self.move(phone, do="play", **fields))
        return times


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


async def measure(server, seconds):
    host, dice = Phone(server.port, "/host"), random.Random(0)
    await host.request("GET", f"/host?key={server.key}")
    await host.request("GET")
    await host.request(do="open", count=TABLES - 1)
    codes = re.findall(r'id="table-(\w+)"', await host.request("GET"))
    tables = [await Table().seat(server.port, code) for code in codes]

    async def everyone(seconds, pace):
        played = await asyncio.gather(*(table.play(seconds, pace, dice) for table in tables))
        return [took for times in played for took in times]

    await tables[0].play(5, 0.05, dice)
    idle = await tables[0].play(seconds / 2, 0.15, dice)
    busy = await everyone(seconds, 1)
    figure = (
        f"{p95(busy) / p95(idle):.1f}× ({p95(busy) * 1000:.0f} ms against {p95(idle) * 1000:.0f} ms"
    )
    what = f"A card reaches its table, {TABLES} tables of {SEATS} against one, 95th percentile"
    report(
        what, f"{figure}; {len(busy):,} and {len(idle)} cards)", "3×", p95(busy) <= 3 * p95(idle)
    )
    for _ in range(4):
        await everyone(seconds / 2, 0.02)
        games, memory = sum(table.games for table in tables), megabytes(server)
        report(f"Memory after {games} games", f"{memory:.0f} MB", "300 MB", memory < 300)


def main(seconds=60):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RULES_HOME"] = folder
        server = Server()
        try:
            asyncio.run(measure(server, seconds))
        finally:
            server.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

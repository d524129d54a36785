"""A class of phones on loopback. Each joins, keeps asking for news, and answers within five seconds."""

import asyncio
import json
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from urllib.parse import urlparse

import psutil

from whalekit.widgets import Lesson

WINDOW = 5  # seconds


class Phone:
    def __init__(self, url):
        self.url, self.cookie = urlparse(url), ""

    async def fetch(self, path="", body=""):
        reader, writer = await asyncio.open_connection(self.url.hostname, self.url.port)
        lines = [
            f"{'POST' if body else 'GET'} {self.url.path}{path} HTTP/1.1",
            f"Host: {self.url.netloc}",
            f"Cookie: {self.cookie}",
            f"Content-Length: {len(body)}",
        ]
        writer.write("\r\n".join([*lines, "", body]).encode())
        head, _, reply = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        assert head.startswith("HTTP/1.1 200"), head
        return head, reply

    async def join(self, delay):
        await asyncio.sleep(delay)
        self.cookie = re.search(r"Set-Cookie: ([^;]+)", (await self.fetch())[0])[1]
        await self.look()

    async def look(self):
        self.state = json.loads((await self.fetch("/state"))[1])

    async def keep_looking(self, first):
        await asyncio.sleep(first * self.state["wait"])
        while True:
            await self.look()
            await asyncio.sleep(self.state["wait"])

    async def answer(self, due, choice):
        """The wait is counted from when the answer was due, so that a slow client flatters nothing."""
        await asyncio.sleep(due - time.perf_counter())
        _, reply = await self.fetch("/state", json.dumps({"poll": self.state["poll"], "answer": choice}))
        assert json.loads(reply)["answer"] == choice
        return time.perf_counter() - due


async def run(devices, folder):
    lesson, rng = Lesson("tax-notch", folder=folder), random.Random(devices)
    room = lesson.open_room()
    (server,) = psutil.Process().children()
    phones = [Phone(room.url) for _ in range(devices)]
    await asyncio.gather(*(phone.join(rng.uniform(0, devices / 300)) for phone in phones))
    await phones[0].look()
    for phone in phones:  # each has heard by now how large the class is
        phone.state["wait"] = phones[0].state["wait"]
    choices = [rng.choice(phone.state["choices"]) for phone in phones]
    looking = [asyncio.create_task(phone.keep_looking(rng.random())) for phone in phones]
    began, busy = time.perf_counter(), sum(server.cpu_times()[:2])
    waits = await asyncio.gather(
        *(phone.answer(began + rng.uniform(0, WINDOW), c) for phone, c in zip(phones, choices, strict=True))
    )
    busy, memory = sum(server.cpu_times()[:2]) - busy, server.memory_info().rss / 2**20
    for task in looking:
        assert task.cancel(), task.exception()
    room.close()
    counted = Counter(dict(lesson.tallies.select("choice", "count").rows()))
    assert counted == Counter(choices), counted
    slow = statistics.quantiles(waits, n=20)[-1]
    print(
        f"{devices:,} devices: {counted.total():,} counted, each as sent;",
        f"median {statistics.median(waits) * 1e3:.0f} ms, 95% within {slow * 1e3:.0f} ms;",
        f"the server used {busy:.2f} s and {memory:.0f} MB",
    )
    return busy


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        small, large = (asyncio.run(run(devices, f"{home}/{devices}")) for devices in (300, 3_000))
    print(f"ten times the devices take {large / small:.1f} times the server's time")

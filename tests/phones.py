"""A phone, as the room's page behaves, without a browser."""

import http.client
import json
from urllib.parse import urlparse

from bs4 import BeautifulSoup


def fetch(url, body=None, cookie=""):
    """The status, the body and any cookie."""
    place = urlparse(url)
    connection = http.client.HTTPConnection(place.hostname, place.port, timeout=20)
    try:
        connection.request(
            "POST" if body else "GET", url.partition(place.netloc)[2], body, {"Cookie": cookie}
        )
        reply = connection.getresponse()
        return reply.status, reply.read().decode(), reply.getheader("Set-Cookie", "").partition(";")[0]
    finally:
        connection.close()


class Phone:
    def __init__(self, url):
        self.url, self.cookie = url, fetch(url)[2]
        self.look()

    def look(self):
        self.state = json.loads(fetch(f"{self.url}/state", cookie=self.cookie)[1])
        return self.state

    def send(self, answer):
        """For the round that it last saw. Returns why it was refused, if it was."""
        body = json.dumps({"poll": self.state["poll"], "answer": answer})
        return json.loads(fetch(f"{self.url}/state", body, self.cookie)[1]).get("error")

    def answer(self, answer):
        self.look()
        assert self.send(answer) is None

    @property
    def card(self):
        return " ".join(BeautifulSoup(self.look()["card"], "html.parser").get_text(" ").split())

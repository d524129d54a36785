"""The lesson's controls for its room, and for a market."""

from collections.abc import Mapping
from typing import Any

import segno
from markupsafe import Markup

from whalekit.classroom import market, market_pages, results
from whalekit.classroom.course import Course
from whalekit.classroom.pages import Figure
from whalekit.classroom.polling import Polling
from whalekit.classroom.records import Place, section_title
from whalekit.classroom.room import hosting
from whalekit.classroom.room.store import set_door
from whalekit.classroom.slips import as_lines, by_slip
from whalekit.core import text
from whalekit.core.errors import WhalekitError
from whalekit.files import disk
from whalekit.widgets.opening import Saver


def qr_code(url: str) -> Markup:
    """Black on white in either theme, as cameras need."""
    return Markup(segno.make_qr(url, error="l").svg_inline(border=3, light="#fff", omitsize=True))


class RoomControls(Saver):
    course: Course
    place: Place
    step: str
    rehearsed = 0  # rounds of the simulated market that are on show
    _heard: object = None

    @property
    def polling(self) -> Polling:
        return Polling(self.course, self.place.section)

    @property
    def room(self) -> hosting.Room:
        return hosting.Room(self.course.store)

    @property
    def is_open(self) -> bool:
        return bool(self.course.room.door.code)

    def room_context(self) -> dict[str, Any]:
        door = self.course.room.door
        others = hosting.addresses() if self.is_open and door.host == hosting.EVERYWHERE else []
        return {
            "door": door,
            "addresses": others,
            "qr_code": qr_code,
            "by_slip": by_slip,
            "as_lines": as_lines,
            "every_trader": market_pages.every_trader,
        }

    def resume_room(self) -> None:
        """At the round that the phones are on."""
        hosting.resume(self.course.store)
        self.course.reload()
        polls, door = self.course.polls(), self.course.room.door
        live = [poll for poll in polls if poll.id == door.poll]
        if live and (self.is_open or not self.course.tallies()):
            self.place = Place(live[0].section, live[0].round)
        if self.is_open:
            self.step = "Tally"
            self.turn_phones()

    def turn_phones(self) -> None:
        """To the section and the numbers that are on screen."""
        if self.is_open:
            self.polling.show(self.place.round)
        if self.polling.last and (self.is_open or self.course.plan.decision.market):
            self.place = self.place._replace(round=self.polling.last.round)

    def open_room(self, host: str) -> None:
        self.course.reload()
        hosting.open_room(self.course.store, host)
        self.course.reload()
        self.step, self.rehearsed = "Tally", 0
        self.turn_phones()

    def on_open(self, where: str) -> None:
        self.open_room(hosting.EVERYWHERE if where == "network" else hosting.THIS_MACHINE)

    def on_shut(self, _: str) -> str:
        self.room.close()
        self.course.reload()
        return "The room is closed. Its answers are kept."

    def on_address(self, _: str, address: str) -> None:
        if address in hosting.addresses():
            with self.course.store.writing() as db:
                set_door(db, address=address)
            self.course.reload()

    def act(self, act: str, value: str = "", entry: Any = None) -> None:
        """A tick draws only if there is news, and leaves what is being typed alone."""
        if act != "tick":
            return super().act(act, value, entry)
        try:
            hosting.keep_up(self.course.store)
            self.course.reload()
        except WhalekitError as error:
            self.error = str(error)
        room = self.course.room
        if self._heard != (heard := (room.door._replace(used=0), room.polls, room.joined, self.error)):
            self._heard = heard
            self.redraw()

    def on_close(self, _: str) -> str:
        self.course.reload()
        last = self.polling.last
        if last and not last.answers and self.polling.closing_is_final:
            self.offers = {"skip": "Close it with no answers", "spare": "Keep it open"}
            return f"Nobody has answered round {last.round}, and a closed round cannot be opened again."
        self.polling.close()
        return ""

    def on_skip(self, _: str) -> None:
        self.polling.close()

    def on_reopen(self, _: str) -> None:
        self.polling.reopen()

    def on_again(self, _: str) -> str:
        answers = sum(len(poll.answers) for poll in self.polling.polls)
        self.offers = {"forget": f"Delete {text.count(answers, 'answer')}", "spare": "Keep them"}
        what = "orders and accounts" if self.course.plan.decision.market else "answers from phones"
        return f"This deletes the {what} of {section_title(self.place.section)}, and cannot be undone."

    def on_forget(self, _: str) -> None:
        self.polling.forget()
        self.place = self.place._replace(round=1)
        self.start_afresh()
        self.turn_phones()

    def start_afresh(self) -> None:
        raise NotImplementedError

    # A market

    def on_slips(self, _: str, fields: Mapping[str, str]) -> str:
        """Sent on leaving the box too, so that a round never closes on slips that were only typed."""
        entered, self.rehearsed = self.polling.enter_slips(disk.pasted(fields["cells"])), 0
        return "" if entered else "There are no slips. Type a line for each, with its bid and its offer."

    def on_rehearse(self, rounds: str) -> None:
        self.rehearsed = int(rounds)

    def supply_and_demand(self) -> Figure | None:
        """Of the last round to close."""
        found, whose = self.course.market(self.place.section), section_title(self.place.section)
        if self.rehearsed:
            found = market.simulated(found.terms)
            found, whose = found._replace(calls=found.calls[: self.rehearsed]), results.SIMULATED
        return market_pages.supply_and_demand(found, whose) if found.calls else None

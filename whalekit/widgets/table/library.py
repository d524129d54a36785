"""Starting a new game, and opening and saving games."""

from typing import TYPE_CHECKING

from whalekit.core import text
from whalekit.core.display import render
from whalekit.core.game import Game
from whalekit.files import disk
from whalekit.files.positions import save_position
from whalekit.files.saves import Sitting, save_sitting
from whalekit.games import new_game
from whalekit.widgets.opening import Opener

if TYPE_CHECKING:
    from whalekit.widgets.table.screen import GameTable

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")


class Library(Opener):
    def __init__(self, table: "GameTable") -> None:
        super().__init__()
        self.table = table
        self.previous: list[Sitting] = []  # the games that new or opened ones pushed aside

    @property
    def current(self) -> Game:
        return self.table.game

    def draw(self) -> str:
        game, line = self.table.game, self.table._timeline
        most = max(game.rules.engine.player_counts(game.rules.book))
        spare = [name for name in NAMES if name not in game.players]
        seats = [
            *zip(game.players, (bot or "person" for bot in line.seats), strict=True),
            *((n, "") for n in spare),
        ]
        return render(
            "widgets/table/library.html",
            game=game,
            line=line,
            seats=seats[:most],
            previous=self.previous,
            opener=self.opening_controls(game.rules.engine),
        )

    def opened(self, sitting: Sitting) -> None:
        self.previous.append(self.table._timeline.sitting())
        self.table._open(sitting)

    def on_new(self, _: str, fields: dict[str, str]) -> None:
        seats = [
            (fields[key.replace("who", "name")], who)
            for key, who in fields.items()
            if key[:3] == "who" and who
        ]
        rules, seed = self.table.game.rules, fields["seed"].strip()
        game = new_game(rules.game, [name for name, _ in seats], text.whole(seed) if seed else None, rules)
        self.opened(Sitting(game, [None if who == "person" else who for _, who in seats]))

    def on_seat(self, seat: str, who: str) -> None:
        line = self.table._timeline
        line.seats = [
            *line.seats[: int(seat)],
            None if who == "person" else who,
            *line.seats[int(seat) + 1 :],
        ]

    def on_previous(self, _: str) -> None:
        """Goes round all of the games that have been on the table, so none is lost."""
        self.previous.insert(0, self.table._timeline.sitting())
        self.table._open(self.previous.pop())

    def on_save(self, kind: str, fields: dict[str, str]) -> str:
        name = fields["path"].strip()
        suffix = "" if disk.as_path(name).suffix else ".json" if kind == "game" else ".csv"
        if kind == "game":
            return self.write(
                name + suffix,
                lambda path: save_sitting(self.table._timeline.sitting(), path),
                self.table._timeline,
            )
        return self.write(name + suffix, lambda path: save_position(self.table.game, path), self.table.game)

    def on_delete(self, _: str) -> str:
        self.previous.append(self.table._timeline.sitting())
        self.table._timeline.delete_branch()
        self.table._refresh()
        return "The branch is deleted. “Back to the previous game” restores it."

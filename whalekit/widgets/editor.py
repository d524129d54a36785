"""The rules editor. It knows no game: the rulebook's own tables are its form."""

import json
from collections.abc import Callable

from whalekit.core.display import render
from whalekit.core.errors import Path, RulesError, WhalekitError
from whalekit.core.replay import Replay
from whalekit.core.rules import Rules, preset_rules, presets
from whalekit.files import disk
from whalekit.files.disk import Source
from whalekit.files.rule_files import read_rules, save_rules
from whalekit.widgets.opening import FilePanel


class RulesEditor(FilePanel):
    """Calls `changed` with each new set of rules. If that refuses them, the rules stay as they were."""

    def __init__(self, rules: Rules, changed: Callable[[Rules], None], replays: bool = True) -> None:
        super().__init__()
        self.rules, self.changed, self.replays = rules, changed, replays
        self.edit: Replay | None = None
        self.pending: dict[Path, str] = {}  # typed values that cannot work yet, kept since others may follow
        self.undo: list[Rules] = []

    def show(self, rules: Rules, edit: Replay | None = None) -> None:
        if rules is not self.rules:
            self.pending = {}
        if rules.game != self.rules.game:
            self.undo = []
        self.rules, self.edit = rules, edit
        self.redraw()

    def draw(self) -> str:
        tables = render("core/rules.html", title="", sections=self.rules.sections(), editor=self)
        files = self.file_controls("rule file or price table")
        return render(
            "widgets/editor.html", editor=self, presets=presets(self.rules.engine), tables=tables, files=files
        )

    def _use(self, rules: Rules) -> None:
        old = self.rules
        self.changed(rules)
        self.rules, self.pending, self.undo = rules, {}, [*self.undo[-50:], old]

    def on_set(self, path: str, typed: str) -> None:
        """Some changes need two cells, so a value that cannot work waits while the next is typed."""
        key = tuple(json.loads(path))
        waiting = {**self.pending, key: typed}
        try:
            self._use(self.rules.replace(waiting))
        except WhalekitError as error:
            self.pending = waiting
            outlined = "The outlined values are not in force: correct them, or discard them."
            raise RulesError(f"{str(error).rstrip('.')}. {outlined}") from None

    def on_discard(self, _: str) -> None:
        self.pending = {}

    def on_add(self, table: str, fields: dict[str, str]) -> None:
        self._use(self.rules.add_row(table, fields["name"]))

    def on_remove(self, path: str) -> None:
        self._use(self.rules.merge({}, (tuple(json.loads(path)),)))

    def on_confirm(self, table: str) -> None:
        self._use(self.rules.confirm(table))

    def on_preset(self, name: str, chosen: str = "") -> None:
        self._use(preset_rules(self.rules.engine, chosen or name))

    def on_undo(self, _: str) -> None:
        earlier = self.undo[:-1]
        self._use(self.undo[-1])
        self.undo = earlier

    def on_save(self, _: str, fields: dict[str, str]) -> str:
        name = fields["path"].strip()
        return self.write(
            name if disk.as_path(name).suffix else f"{name}.toml",
            lambda path: save_rules(self.rules, path),
            self.rules.game,
        )

    def read(self, source: Source) -> str:
        self._use(read_rules(source, self.rules, self.encoding))
        return f"The rules from {source.name} are in force."

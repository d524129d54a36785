"""The screens, and the parts that they are made of. Each displays itself, and needs no network."""

from whalekit.widgets.board import Board
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.lesson.screen import Lesson
from whalekit.widgets.live import LiveChart
from whalekit.widgets.questions.screens import Calculators, RuleLab, WhatIf
from whalekit.widgets.scorekeeper.screen import Scorekeeper
from whalekit.widgets.stepper import Stepper
from whalekit.widgets.table.screen import GameTable
from whalekit.widgets.tutorial import Tutorial

__all__ = [
    "Board",
    "Calculators",
    "GameTable",
    "Lesson",
    "LiveChart",
    "RuleLab",
    "RulesEditor",
    "Scorekeeper",
    "Stepper",
    "Tutorial",
    "WhatIf",
]

"""The screens. Each displays itself in a notebook, and needs no network."""

from whalekit.widgets.lesson.screen import Lesson
from whalekit.widgets.questions.screens import Calculators, RuleLab, WhatIf
from whalekit.widgets.scorekeeper.screen import Scorekeeper
from whalekit.widgets.table.screen import GameTable
from whalekit.widgets.tutorial import Tutorial

__all__ = ["Calculators", "GameTable", "Lesson", "RuleLab", "Scorekeeper", "Tutorial", "WhatIf"]

"""One model for each lesson. Each does its sums with the rules; its words are in data/lessons."""

from whalekit.cardgame1830.lessons import (
    cash_or_income,
    tax_notch,
    the_train_that_rusts,
    who_builds_the_station,
)
from whalekit.definition import LessonModel

MODELS: dict[str, LessonModel] = {
    "tax-notch": tax_notch.Model,
    "who-builds-the-station": who_builds_the_station.Model,
    "cash-or-income": cash_or_income.Model,
    "the-train-that-rusts": the_train_that_rusts.Model,
}

"""One model for each lesson. Each does its sums with the rules; its words are in data/lessons."""

from whalekit.definition import LessonModel
from whalekit.whalestreet.lessons import (
    moving_the_price,
    pay_out_or_retain,
    what_is_a_share_worth,
    whose_company,
)

MODELS: dict[str, LessonModel] = {
    "pay-out-or-retain": pay_out_or_retain.Model,
    "whose-company": whose_company.Model,
    "moving-the-price": moving_the_price.Model,
    "what-is-a-share-worth": what_is_a_share_worth.Model,
}

"""Pay out or retain."""

import whalekit as wk
from whalekit import analysis

DAY = wk.sample("earnings-day")


def test_dividends_now_are_exact_and_in_the_last_round_keeping_money_never_pays():
    assert [each.retained for each in analysis.compare_dividends(DAY, 2, deals=2, jobs=1).exact.options] == [
        22,
        17,
        12,
        7,
        2,
    ]
    frame = analysis.retention_by_round(games=12, jobs=1).frame.filter(round=3)
    assert frame.height and (frame.filter(kept=0)["margin"] >= frame.filter(kept=3)["margin"]).all()

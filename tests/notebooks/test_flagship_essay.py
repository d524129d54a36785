"""When should I pay?"""

import essays

FEW = {"games": 4, "trials": 4}


def test_its_conclusions_follow_the_figures():
    runaway = essays.run(
        "analysis/when-should-i-pay", income={"Cy": 0, "Ben": 100, "Ann": 900}, last=2, **FEW
    )
    assert runaway.names["by_hand"]["tax"].to_list()[:3] == [280, 58, 0]  # of 1,400, 580 and 460
    assert "the lead changes 0 times" in runaway.said and "little or no rotation" in runaway.said
    assert "With 2 or fewer payouts left" in runaway.said
    assert "not known from so few games" in runaway.said and "clearly helps in 0 of 6" in runaway.said
    assert ("It works" in runaway.said) == (runaway.names["rate"].low > 0.25)


def test_with_no_tax_nobody_is_toppled():
    untaxed = essays.run("analysis/when-should-i-pay", changes={"tax.richest": 0, "tax.middle": 0}, **FEW)
    assert "topples the leader in **0%**" in untaxed.said and "no rotation to explain" in untaxed.said
    assert "nobody pays any tax" in untaxed.said

"""When should I pay?"""

import essays

FEW = {"games": 4, "trials": 4}


def test_its_conclusions_follow_the_figures():
    runaway = essays.run(
        "analysis/when-should-i-pay", income={"Ann": 900, "Ben": 100, "Cy": 0}, last=2, **FEW
    )
    assert "the lead changes 0 times" in runaway.said and "little or no rotation" in runaway.said
    assert "With 2 or fewer payouts left" in runaway.said
    assert "not known from so few games" in runaway.said and "clearly helps in 0 of 6" in runaway.said
    assert ("It works" in runaway.said) == (runaway.names["rate"].low > 0.25)


def test_with_no_tax_nobody_is_toppled():
    untaxed = essays.run("analysis/when-should-i-pay", changes={"tax.richest": 0, "tax.middle": 0}, **FEW)
    assert "topples the leader in **0%**" in untaxed.said and "does not explain it" in untaxed.said

from conformance import Conformance


class TestCardgame1830(Conformance):
    name = "1830-cardgame"

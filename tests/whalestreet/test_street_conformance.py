from conformance import Conformance


class TestWhaleStreet(Conformance):
    name = "whale-street"

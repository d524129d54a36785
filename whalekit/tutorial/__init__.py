"""Learning a game: its tutorial, player aid and glossary, all made from the rules in force."""

from whalekit.tutorial.aids import glossary, player_aid
from whalekit.tutorial.teacher import Teacher

__all__ = ["Teacher", "glossary", "player_aid"]

"""Learning a game: its tutorial, player aid and glossary, all made from the rules in force."""

from whalekit.tutorial.aids import glossary, player_aid

__all__ = ["glossary", "player_aid"]

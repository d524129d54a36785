"""Keeping score for people who play with real cards. `whalekit.widgets.Scorekeeper` is its screen."""

"""Analyses that only 1830 Cardgame has."""

import whalekit.analysis  # noqa: F401 (it re-exports names from here, so it must begin loading first)

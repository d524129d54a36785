"""Analyses that only Whale Street has."""

import whalekit.analysis  # noqa: F401 (it re-exports names from here, so it must begin loading first)

"""Analyses that only 1830 Cardgame has."""

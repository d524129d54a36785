"""Analyses that only Whale Street has."""

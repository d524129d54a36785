"""Lessons: their plans, their words, and the answers of a class."""

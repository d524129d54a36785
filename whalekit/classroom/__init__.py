"""Lessons: their plans, their small economic models and the answers of a class."""

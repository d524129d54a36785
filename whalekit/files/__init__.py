"""All reading and writing: saved games, rule files, positions and sheets."""

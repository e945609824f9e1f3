"""Misconceptions that pupils really have. Each one's docstring is the hint for a pupil who missed it."""

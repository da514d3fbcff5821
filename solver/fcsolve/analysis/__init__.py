"""Answers for players: plans, hints, reviews and deal profiles."""

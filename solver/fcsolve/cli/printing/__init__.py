"""Answers as text, for more than one command."""

"""Adds up a survey's chunks, and shows the totals."""

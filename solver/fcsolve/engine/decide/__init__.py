"""Decides boards exactly: the kernel, and the code that drives it."""

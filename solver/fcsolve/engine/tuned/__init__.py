"""The search that is tuned for FreeCell and Baker's Game: its kernel, and the code that drives it."""

"""The search that decides a position. docs/search.md gives the design and the argument for it."""

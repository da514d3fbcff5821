"""The saved page: `summary` words an answer, and `playback` lays out its moves for the scripts here."""

"""The saved page: `summary` words an answer, `playback` lays out its moves, and `document` puts both in page.html."""

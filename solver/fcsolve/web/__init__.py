"""Cards in a browser. table/ draws them, and saved/ plays an answer back on them in a file of its own."""

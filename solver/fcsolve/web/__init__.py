"""One self-contained HTML file that shows a solution, a review or a profile on a card table.

`summary` words the answer, `playback` lays out its moves, and `document` puts both into the files of assets/.
"""

"""Reads a board from a screenshot of any program. Only `decoding` needs a library, so the rest also runs in a browser.

decoding      a file's pixels
marks         where the net sees a card's rank, or an empty slot
arrangement   which marks make columns, and which places are left for cells and foundations
naming        which card each mark is, given that each card is there once (see matching)
places        which of those places are foundations
games         which game has such a table
numbered      what the deal's number says of the doubtful cards
reading       the board, and what is in doubt
"""

"""The search for short wins. docs/shortest.md gives the whole argument.

Only the moves that differ from win to win have a cost. A pass drops each position whose cost and admissible
bound exceed a ceiling. A complete pass takes the rest in order of that sum, which is A*. A narrow one takes
them in order of cost, and keeps only the best of each cost, which is a beam search.
"""

"""The search for short wins. docs/shortest.md gives the whole argument.

Every card goes home exactly once, so only the other moves have a cost. One pass expands positions in
order of the cost spent, and drops those whose cost and admissible bound exceed a ceiling. That is A*
in breadth-first order. With a limit on the positions expanded at each cost, it is a beam search.
"""

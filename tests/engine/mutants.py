"""Ways to break the kernel's pruning. Each replaces expressions in one file of kernels/search."""

from typing import NamedTuple


class Mutant(NamedTuple):
    file: str
    edits: dict[str, str]

    def applied_to(self, source):
        for right, wrong in self.edits.items():
            assert source.count(right) == 1, f"{self.file} has changed: bring the mutant of `{right}` up to date"
            source = source.replace(right, wrong)
        return source


_ABOVE_IN_REACH = "within_reach(search, position, position.above)"
_CLEARABLE = "roots(position) & within_reach(search, position, position.above + 1)"

MUTANTS = {
    "every card is safe": Mutant("../../core/cards.py", {"wanted(home) & descendants_can_follow": "wanted(home)"}),
    "Raymond's rule forgets the twin": Mutant("../../core/cards.py", {"twins(out) << 3 * RANK": "0"}),
    "Raymond's rule is a rank too bold": Mutant("../../core/cards.py", {"(out) << 2 * RANK": "(out) << 3 * RANK"}),
    "autoplay ignores blurred twins": Mutant(
        "normal_form.py", {"~swappable(search, position) | twins(cards)": "cards"}
    ),
    "lone cards are parked at no room": Mutant("normal_form.py", {"room(search, position) >= 1": "True"}),
    "no cheats": Mutant("steps.py", {"twins(wanted(position.home))": "0"}),
    "no clearing": Mutant("steps.py", {_CLEARABLE: "0"}),
    "clearing is put off while a column is empty": Mutant(
        "steps.py", {_CLEARABLE: f"(0 if empty_columns(search, position) else {_CLEARABLE})"}
    ),
    "no king goes to an empty column": Mutant("steps.py", {"KINGS & ~roots(position)": "0"}),
    "no column is started": Mutant("steps.py", {"empty_columns(search, position) > 0": "False"}),
    "no build within a column": Mutant("steps.py", {"(on_parent > position.above + 1)": "0"}),
    "no build on the second parent": Mutant(
        "steps.py", {"parent_in_column & apart": "parent_in_column & apart & which - 1"}
    ),
    "no buried card goes home": Mutant(
        "steps.py", {f"wanted(position.home) & {_ABOVE_IN_REACH}": "wanted(position.home) & (position.above == 0)"}
    ),
    "the last place is never used": Mutant(
        "steps.py", {"room(search, position) + 1": "max(room(search, position), 1)"}
    ),
    "the key forgets where loose cards lie": Mutant(
        "seen.py", {"where(swappable(search, position), ordered, names)": "where(parked(position), names, 0)"}
    ),
    "a short hash is the key": Mutant(
        "seen.py",
        {
            "FIRST_SIZE = 2048": "FIRST_SIZE, HASH_BITS = 2048, 15",
            "is_same(search, position, position_of(search.nodes[node_in(table, slot)]))": "True",
        },
    ),
}

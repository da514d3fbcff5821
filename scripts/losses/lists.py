"""The old place of `scripts.lists`."""

from scripts.lists import ROOT, fewest_cells, impossible_with_four_cells, lists_option, open_deals

__all__ = ["ROOT", "fewest_cells", "impossible_with_four_cells", "lists_option", "open_deals"]

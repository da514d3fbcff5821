"""What the kernels know in common about cards, and about positions that they have met."""

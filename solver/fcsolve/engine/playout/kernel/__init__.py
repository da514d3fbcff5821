"""A simulated player, who follows rules of thumb and never takes a move back. It proves nothing."""

"""A simulated player, whose games measure difficulty."""

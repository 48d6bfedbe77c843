"""A cluster, split and counted once."""

"""The benchmark of the explorer."""

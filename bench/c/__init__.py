"""The benchmark of the C compiler."""

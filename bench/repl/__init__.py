"""The benchmark's section for the REPL."""

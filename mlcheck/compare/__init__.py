"""`mlcheck compare`: read a table, split it, run the lab on it, and report."""

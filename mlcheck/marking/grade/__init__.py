"""`mlcheck grade`: pupils' tests, run on planted faults."""

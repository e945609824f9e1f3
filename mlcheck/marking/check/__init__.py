"""`mlcheck check`: the laws, run on pupils' code."""

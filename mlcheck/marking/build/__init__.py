"""`mlcheck build`: mutation testing for a lesson's laws, which also makes its fault list."""

"""`mlcheck claims`: each test of a lesson or a worksheet, with its verdict."""

"""Running test files: importing them, watching their assertions, and handing them to pytest."""

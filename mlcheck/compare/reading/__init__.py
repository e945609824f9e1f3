"""From a file to columns of numbers and categories."""

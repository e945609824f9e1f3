"""Published numbers as literals, in the order a reader meets them. Copy a file to check a worksheet."""

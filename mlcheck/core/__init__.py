"""The mathematics, one idea a file. It imports only the standard library and itself."""

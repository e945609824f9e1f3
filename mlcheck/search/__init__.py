"""The search for a counterexample: every small task first, then many others, then shrinking."""

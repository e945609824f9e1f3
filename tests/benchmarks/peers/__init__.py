"""The usual ways of doing each job, written for the benchmark."""

"""`mlcheck check` and `mlcheck grade`: one supervisor, one worker, and a judge for each command."""

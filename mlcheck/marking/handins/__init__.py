"""From a download to pupils' sources. Nothing here runs their code."""

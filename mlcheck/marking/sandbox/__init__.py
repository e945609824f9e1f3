"""Worker processes: starting them, confining them, and stopping those that hang or eat memory."""

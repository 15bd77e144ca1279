"""People and agents at one game, for any front end. Nothing here reads or prints."""

"""The games that a server keeps, and who is at each. Nothing here knows of HTTP."""

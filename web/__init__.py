"""The web front end: pages, the rooms that they show, and a server."""

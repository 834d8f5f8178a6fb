"""Views as HTML, and taps as actions. Nothing here knows of a server."""

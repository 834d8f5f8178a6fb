"""`rules serve`: the pages over HTTP, with server-sent events."""

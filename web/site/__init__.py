"""`rules site`: the same library and the same pages, run inside the browser."""

"""The HTTP API, its page, and HTML reports. `sketch` and `reports` need no extra."""

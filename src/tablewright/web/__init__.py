"""The table in a browser: a JSON API, a live stream, and static pages that use both."""

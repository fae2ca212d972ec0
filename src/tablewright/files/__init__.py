"""Users' files to plain records and back. Nothing here knows a game."""

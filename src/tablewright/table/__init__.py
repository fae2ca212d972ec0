"""A campaign: its file, its journal, and what each person may see of it. No game's rules are here."""

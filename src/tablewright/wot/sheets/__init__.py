"""Characters and creatures: their choices, and what follows from them."""

"""What play is made of in either game: state, actions, turns and effects."""

"""Pictures that serve every game, and the two ways of drawing a scene."""

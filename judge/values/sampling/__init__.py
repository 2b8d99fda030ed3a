"""Arguments drawn from constraints alone, in the shapes that tend to break code."""

"""From solutions to judgements and marks, and what they say of the class."""

"""What a teacher forbids or requires of a source, checked on its syntax tree."""

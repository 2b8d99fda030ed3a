"""Making a contest's folder, and following its files when a server starts."""

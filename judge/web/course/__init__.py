"""A course's pages and API."""

"""A contest's pages."""

"""The contest's clock."""

"""What a contest adds to a service's database."""

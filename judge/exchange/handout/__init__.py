"""What students are given: a problem of its own, with all that is hidden left out."""

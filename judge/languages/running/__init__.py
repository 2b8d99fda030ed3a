"""The ways in which a prepared program is given a case."""

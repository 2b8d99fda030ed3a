"""The standings: on the scoreboards, in the reveal and as files."""

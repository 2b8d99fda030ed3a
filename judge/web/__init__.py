"""A contest over HTTP: its pages, its live events and the ICPC Contest API."""

"""Packages of Polygon, the system in which Codeforces problems are prepared."""

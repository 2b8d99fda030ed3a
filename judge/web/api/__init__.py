"""The ICPC Contest API, version 2026-01."""

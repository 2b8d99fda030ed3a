"""From a download and a roster to each student's solutions. `works.py` is the way in."""

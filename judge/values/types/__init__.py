"""A class for each type. A new one extends a family here, and is named in `notation.py`."""

"""What a grading writes: pages, tables and a gradebook file. `folder.py` is the way in."""

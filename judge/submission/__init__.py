"""From the files that someone hands over to the one `Source` that is judged.

`picking` is the way in: `read_solution` takes a path, and `pick_solution` takes uploads as bytes.
Grading a class calls `choice.choose` itself, since it also knows of attempts and other problems.
"""

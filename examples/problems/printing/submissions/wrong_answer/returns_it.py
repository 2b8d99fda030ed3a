def staircase(height, brick):
    return "\n".join((brick * step).rjust(height) for step in range(1, height + 1))

def staircase(height, brick):
    for step in range(1, height + 1):
        print((brick * step).rjust(height))

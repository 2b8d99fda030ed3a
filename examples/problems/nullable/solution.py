def meanReading(readings):
    taken = [reading for reading in readings if reading is not None]
    return sum(taken) / len(taken) if taken else None

def meanReading(readings):
    mean, count = None, 0
    for reading in readings:
        if reading is not None:
            count += 1
            mean = (mean or 0) + (reading - (mean or 0)) / count
    return mean

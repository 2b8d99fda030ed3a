import numpy as np


def squared(matrix):
    return np.array(matrix) ** 2

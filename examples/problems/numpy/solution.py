import numpy as np


def squared(matrix):
    return np.linalg.matrix_power(np.array(matrix, dtype=np.int64), 2)

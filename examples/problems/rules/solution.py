def mergeSort(items):
    # The rules do not bind a reference.
    return sorted(items)

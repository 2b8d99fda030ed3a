def mergeSort(items):
    if len(items) < 2:
        return items
    merged = mergeSort(items[: len(items) // 2]) + mergeSort(items[len(items) // 2 :])
    merged.sort()
    return merged

def mergeSort(items):
    """Neither sorted() nor .sort() is called here."""
    if len(items) < 2:
        return items
    left, right = mergeSort(items[: len(items) // 2]), mergeSort(items[len(items) // 2 :])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right

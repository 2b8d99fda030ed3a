def mergeSort(items):
    return [items.pop(items.index(min(items))) for _ in range(len(items))]

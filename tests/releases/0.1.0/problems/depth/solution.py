def depth(root):
    if root is None or root.val > 99:
        return 0
    return 1 + max(depth(root.left), depth(root.right))

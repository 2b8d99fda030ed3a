class Solution:
    def levels(self, root):
        rows, level = [], [root] if root else []
        while level:
            rows.append([node.val for node in level])
            level = [child for n in level if n.left for child in (n.left, n.right) if child]
        return rows

# Right: uses List, deque and Counter with no import, as LeetCode allows.
class MineMapper:
    def numClear(self, layout: List[str]) -> int:
        field = {complex(i, j): x for i, row in enumerate(layout) for j, x in enumerate(row)}
        adj = {p: [p + d for d in (1, -1, 1j, -1j) if p + d in field] for p in field}
        known = {0j: "-"}
        q = deque([0j])
        while q:
            p = q.popleft()
            if known.get(p) != "-":
                continue
            rest = [x for x in adj[p] if x not in known]
            if len(Counter(field[x] for x in rest)) == 1:
                for x in rest:
                    known[x] = field[x]
                    q.extend([x, *adj[x]])
        return Counter(known.values())["-"]

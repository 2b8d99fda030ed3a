"""Declared inputs of every sort, each with one valid text."""

import textwrap

HEAD = "format: 2\ntitle: T\nkind: stdin\n"
LAYOUTS = {
    "tree": (
        """
        input: [n k, "a[n]", "edges[n-1][3]"]
        constraints:
          n: 2..2*10^5
          k: 1..n
          a: {each: -10^9..10^9}
          edges: {shape: tree, nodes: 1..n, each: {items: [1..n, 1..n, 0..10^4]}}
        """,
        "3 2\n5 -6 7\n1 2 0\n3 2 9\n",
    ),
    "tests": (
        """
        input: [t, {repeat: t, lines: [n k, "a[n]"]}]
        constraints:
          t: 1..10^4
          n: {range: 1..2*10^5, total: ..2*10^5}
          k: 1..10^18
          a: 1..10^9
        """,
        "2\n1 5\n7\n3 1\n1 2 3\n",
    ),
    "graph": (
        """
        input: [n m, "roads[m][3]"]
        constraints:
          n: 2..10^5
          m: 1..2*10^5
          roads: {shape: [connected, simple], each: {items: [1..n, 1..n, 1..10^9]}}
        """,
        "3 3\n1 2 5\n2 3 1\n3 1 4\n",
    ),
    "dag": (
        """
        input: [n m, "arcs[m][2]"]
        constraints:
          n: 1..10^5
          m: 0..2*10^5
          arcs: {shape: acyclic, nodes: 0..n-1}
        """,
        "3 2\n2 1\n1 0\n",
    ),
    "queries": (
        """
        input: [n q, "p[n]", {repeat: q, one_of: [set i x, "? l r"]}]
        constraints:
          n: 1..2*10^5
          q: 1..2*10^5
          p: {shape: permutation}
          i: 1..n
          x: {range: -10^9..10^9, except: 0}
          l: 1..n
          r: l..n
        """,
        "3 2\n2 3 1\nset 2 -5\n? 2 3\n",
    ),
    "grid": (
        """
        input: [h w, "map[h][w]"]
        constraints:
          h: 1..10^5
          w: 2..10^5
          h*w: ..10^6
          map: {chars: ".#SE", once: SE}
        """,
        "2 3\nS.#\n..E\n",
    ),
    "words": (
        """
        input: [n, "s[n]", line, k, "names[k]", {repeat: k, lines: [word]}]
        constraints:
          n: 2..10^6
          s: {shape: brackets, chars: "()[]"}
          line: {chars: "a-z ", length: 1..80}
          k: 1..10^4
          names: {distinct: true, each: {chars: a-z, length: 3..8}}
          word: {chars: A-Z, length: 1..10^5, total: ..10^5}
        """,
        "4\n([])\nhello there\n2\nada bob\nX\nYZ\n",
    ),
    "decimals": (
        """
        input: [n r, "points[n][2]", "hh:mm"]
        constraints:
          n: 1..10^5
          r: {range: 0.01..100, decimals: 2}
          points: {distinct: true, each: {each: {range: -1000..1000, decimals: ..4}}}
          hh: {range: 0..23, digits: 2}
          mm: {range: 0..59, digits: 2, step: 5}
        """,
        "2 1.50\n0 -2.25\n1.5 3\n07:05\n",
    ),
    "sentinel": (
        """
        input:
          - repeat: 1..20
            until: 0 0
            lines: [n m, "parent[n-1]", {repeat: m, lines: [u v]}]
        constraints:
          n: 2..10^4
          m: 1..10^4
          parent: {shape: parents}
          u: 1..n
          v: {range: 1..n, except: u}
        """,
        "3 1\n1 2\n3 1\n0 0\n",
    ),
    "ragged": (
        """
        input: [n, {repeat: n, lines: ["k items[k]"]}, {repeat: 0..1000, until: end, lines: [name age]}]
        constraints:
          n: 1..10^5
          k: {range: 0..10^5, total: ..2*10^5}
          items: {sorted: true, distinct: true, each: 1..10^6}
          name: {values: [ada, bo]}
          age: 0..120
        """,
        "2\n0\n2 4 9\nada 36\n",
    ),
    "numbers": ("input: a b\nconstraints: {a: 1..10^30, b: a..10^30}\n", "3 4\n"),
    "matrix": (
        """
        input: [n m q, "cells[n][m]", "spans[q][2]"]
        constraints:
          n: 1..1000
          m: 1..1000
          q: 1..10^5
          cells: 0..10^9
          spans: {each: {sorted: true, each: 1..n}}
        """,
        "1 2 1\n4 5\n1 1\n",
    ),
}


def spec_of(name, more=""):
    declared, text = LAYOUTS[name]
    example = f"examples: [{{input: {text!r}, expected: 0}}]\n".replace("'", '"')
    return HEAD + textwrap.dedent(declared) + example + more

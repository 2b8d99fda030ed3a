"""Cases for minemapper. Each function gives a valid case whatever `rng` draws.

On a uniform random field the soldier is stuck almost at once. So most fields here are grown: they
start thick with mines, and whenever he is stuck, one mine that stops him is lifted. He is then
always on the verge of being stuck, and a missed deduction changes the answer.
"""

from itertools import pairwise, product

from soldier import Soldier

# Left clear in larger fields, so that he is not walled in before growth has begun.
START = frozenset(product(range(3), repeat=2))

# Sweeping the whole field until nothing changes is a right solution. Growth stops at this many
# squares walked, which keeps such a sweep well inside the time limit.
MAX_GROWN = 900


def random_field(rng, min_size=2, max_size=50, max_density=0.3):
    size = rng.int(min_size, max_size)
    return Soldier(size, _scatter(rng, size, rng.float(0.01, max_density))).case()


def grown_field(rng, min_size=3, max_size=50):
    return _grow(rng, rng.int(min_size, max_size)).case()


def needs_marks(rng, min_size=4, max_size=8, tries=12):
    """Of several grown fields, the one on which marks gain him the most squares."""
    size = rng.int(min_size, max_size)

    def gain(soldier):
        return len(soldier.walked) - len(Soldier(size, soldier.mines, marks=False).walked)

    return max((_grow(rng, size) for _ in range(tries)), key=gain).case()


def extremes(rng):
    """The largest field: empty, full, and with the only clear squares out of reach."""
    squares = list(product(range(50), repeat=2))
    for mines in [[], squares, [(0, 1), (1, 0)], [(49, 49)], [(1, 0)]]:
        yield Soldier(50, mines).case()


def walled_field(rng, min_size=9, max_size=50):
    """Readings of 0 take him all the way: mines shut him out of the clear pockets beyond."""
    size = rng.int(min_size, max_size)
    soldier = Soldier(size, _scatter(rng, size, rng.float(0.04, 0.2)), marks=False)
    _lift_until(rng, soldier, rng.float(0.3, 0.8) * size * size)
    rim = {near for at in soldier.walked for near in soldier.neighbours[at]} - soldier.walked
    return Soldier(size, soldier.mines | rim).case()


def corridor(rng, min_size=44, max_size=50, spiral=False):
    """A passage three squares wide through solid mines, with long runs up and leftward."""
    size = rng.int(min_size, max_size)
    soldier = Soldier(size, product(range(size), repeat=2))
    route = _route(rng, size, spiral=spiral)
    passage = {near for at in route for near in [at, *soldier.neighbours[at]]}
    return Soldier(size, soldier.mines - passage).case()


def chain(rng, min_size=44, max_size=50):
    """A field grown along a route with long runs up and leftward, so that each leans on marks."""
    size = rng.int(min_size, max_size)
    route = _route(rng, size, spiral=rng.chance())
    attempts = []
    # His own marks can wall him in, which ends an attempt early.
    for _ in range(6):
        soldier = Soldier(size, _scatter(rng, size, rng.float(0.4, 0.5)) - START)
        for waypoint in route[::3]:
            if len(soldier.walked) < MAX_GROWN * 0.85:
                _lift_towards(soldier, waypoint)
        attempts.append(soldier)
        if soldier.obstacles:
            break
    return max(attempts, key=lambda soldier: len(soldier.walked)).case()


def _scatter(rng, size, density):
    return {square for square in product(range(size), repeat=2) if rng.chance(density)}


def _grow(rng, size):
    attempts = []
    goal = min(rng.float(0.4, 0.75) * size * size, MAX_GROWN)
    for _ in range(4):
        mines = _scatter(rng, size, rng.float(0.33 if size > 16 else 0.2, 0.45))
        soldier = Soldier(size, mines - START if size > 8 else mines)
        _lift_until(rng, soldier, goal)
        attempts.append(soldier)
        if len(soldier.walked) >= goal * 0.7:
            break
    return max(attempts, key=lambda soldier: len(soldier.walked))


def _lift_until(rng, soldier, goal):
    while soldier.obstacles and len(soldier.walked) < goal:
        soldier.lift(rng.choice(list(soldier.obstacles)))


def _lift_towards(soldier, waypoint):
    """Lift the mines nearest to `waypoint` until he has walked on it or beside it."""
    row, column = waypoint
    target = [waypoint, *soldier.neighbours[waypoint]]
    for _ in range(12):
        if not soldier.obstacles or not soldier.walked.isdisjoint(target):
            return
        soldier.lift(min(soldier.obstacles, key=lambda at: abs(at[0] - row) + abs(at[1] - column)))


def _route(rng, size, *, spiral):
    """The squares along an inward spiral or a zigzag that starts at the top left."""
    near, far, gap = 1, size - 2, max(size // 5, 1)
    if spiral:
        inner, outer = near + gap, far - gap
        corners = [(near, near), (near, far), (far, far), (far, near), (inner, near)]
        corners += [(inner, outer), (outer, outer), (outer, inner), (inner + gap, inner)]
    else:
        corners = []
        for lane, row in enumerate(range(near, far + 1, gap)[:4]):
            corners += [(row, far), (row, near)] if lane % 2 else [(row, near), (row, far)]
    route = [(0, 0), (0, 1)]
    for (row, column), end in pairwise(corners):
        while (row, column) != end:
            route.append((row, column))
            row += (end[0] > row) - (end[0] < row)
            column += (end[1] > column) - (end[1] < column)
    return [(c, r) for r, c in route] if rng.chance() else route

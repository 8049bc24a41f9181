"""The peers: `python peers.py ROUTINE [SETTING...]`, run in the folder of a job's inputs.

Each routine imports only what it needs, computes the whole answer, and returns the fingerprint
that the job shows. A peer may assume that a square block of a random matrix is invertible;
FLINT raises an error if it is not.
"""

import json
import os
import sys


def load_flint():
    import flint

    affinity = getattr(os, "sched_getaffinity", None)
    flint.ctx.threads = len(affinity(0)) if affinity else os.cpu_count()
    return flint


def read(name):
    """The rows of a CSV file of integers. The JSON parser is faster than `int` on each cell."""
    with open(f"{name}.csv") as file:
        return json.loads("[[" + file.read().rstrip().replace("\n", "],[") + "]]")


def matrix(name):
    return load_flint().fmpz_mat(read(name))


def digest(x):
    return int(x.numerator * 10**30 // x.denominator % 1000000007)


def corners(x):
    return [digest(x[0, x.ncols() - 1]), digest(x[x.nrows() - 1, 0])]


def dixon(a, b):
    rational = load_flint().fmpq_mat
    return rational(a).solve(rational(b), algorithm="dixon")


def kernel_block(rows):
    """The X for which the columns of [I; X] are the reduced echelon basis of the kernel."""
    integer = load_flint().fmpz_mat
    k = len(rows[0]) - len(rows)
    return dixon(integer([row[k:] for row in rows]), -integer([row[:k] for row in rows]))


def kernel(rows=None):
    x = kernel_block(rows or read("A"))
    return [x.ncols(), *reversed(corners(x))]


def kernel_float32():
    import numpy

    a = numpy.load("A.npy").astype(float)
    # Scale each row by the power of two that makes its smallest entry an integer.
    scaled = numpy.ldexp(a, 24 - numpy.frexp(a)[1].min(axis=1, keepdims=True))
    return kernel([list(map(int, row)) for row in scaled.tolist()])


def kernel_cubics():
    """python-flint does not wrap `fmpz_poly_mat`, so this calls the C library that it has loaded."""
    import ctypes

    flint = load_flint()
    c, parts = ctypes.CDLL(flint.types.fmpz_poly.__file__), [read(f"A{power}") for power in range(4)]
    m, n = len(parts[0]), len(parts[0][0])
    a, reduced, denominator = ((ctypes.c_long * 8)() for _ in range(3))
    c.fmpz_poly_get_str.restype = ctypes.c_void_p
    # A matrix starts with the address of its entries, which take three words each.
    entry = lambda matrix, i, j: ctypes.c_void_p(matrix[0] + 24 * (i * n + j))
    c.fmpz_poly_mat_init(a, m, n), c.fmpz_poly_mat_init(reduced, m, n), c.fmpz_poly_init(denominator)
    for i in range(m):
        for j in range(n):
            # The last columns come first, to be the pivots.
            column = (j + n - m) % n
            for power, part in enumerate(parts):
                c.fmpz_poly_set_coeff_si(entry(a, i, j), power, ctypes.c_long(part[i][column]))
    k = n - c.fmpz_poly_mat_rref(reduced, denominator, a)

    def value(polynomial):
        coefficients = ctypes.string_at(c.fmpz_poly_get_str(polynomial)).split()[1:]
        return flint.fmpz_poly(list(map(int, coefficients)))(flint.fmpq(1, 3))

    corners = entry(reduced, m - 1, m), entry(reduced, 0, n - 1)
    return [k, *(digest(-value(corner) / value(denominator)) for corner in corners)]


def solve_many():
    return corners(dixon(matrix("A"), matrix("B")))


def solve_one():
    return corners(matrix("A").solve(matrix("b")))


def full_rank():
    return [matrix("A").rref()[2]]


def product():
    c = matrix("A") * matrix("B")
    return [int(c[0, c.ncols() - 1]), int(c[c.nrows() - 1, 0])]


def product_numpy():
    """Exact, since every partial sum is far below 2^53."""
    import numpy

    a, b = (numpy.loadtxt(f"{name}.csv", "int32", delimiter=",").astype(float) for name in "AB")
    c = a @ b
    return [int(c[0, -1]), int(c[-1, 0])]


def hilbert():
    flint = load_flint()
    with open("A.csv") as file:
        parts = json.loads("[" + file.read().rstrip().replace("\n", ",").replace("/", ",") + "]")
    b = flint.fmpq_mat(matrix("b"))
    a = flint.fmpq_mat(b.nrows(), b.nrows(), list(map(flint.fmpq, parts[::2], parts[1::2])))
    return corners(a.solve(b))


def deficient_rank():
    """A rank modulo a prime bounds the rank from below, and a kernel bounds it from above."""
    flint, rows = load_flint(), read("A")
    integer = flint.fmpz_mat
    r = flint.nmod_mat(integer(rows), 2**31 - 1).rank()
    top, rest = rows[:r], rows[r:]
    x = dixon(integer([row[:r] for row in top]), integer([row[r:] for row in top]))
    x, d = x.numer_denom()
    assert integer([row[:r] for row in rest]) * x == integer([row[r:] for row in rest]) * d
    return [r]


def sparse():
    from scipy.io import mmread

    flint = load_flint()
    a = mmread("A.mtx", spmatrix=False).tocsr()
    x, nullity = flint.fmpz_mat((a.T @ a).toarray().tolist()).nullspace()
    n = x.nrows()
    basis, d, _ = flint.fmpz_mat([[x[i, j] for i in range(n)] for j in range(nullity)]).rref()
    total = sum((basis * flint.fmpz_mat(n, 1, range(1, n + 1))).entries())
    return [n - nullity, nullity, digest(flint.fmpq(total, d))]


# The large grid. Its trajectories are equally likely, so a row of B ∘ Γ is a multiple of the sum of
# the rows of Γ that share a view. On V, the ambiguity has dimension rank(Γ) - rank(B ∘ Γ), and each
# rank is that of a Gram matrix. The peers find the three dimensions, and leave the claims unchecked.

MOVES = [(-1, 0), (1, 0), (0, 1), (0, -1), (0, 0)]
PRESS = 4


def grid_world(n=3):
    """The start states, each state's successors, and what is seen of each state, as numbers."""
    corners = [((x, y), (n - 1 - x, n - 1 - y)) for x in (0, n - 1) for y in (0, n - 1)]
    cells = [(x, y) for x in range(n) for y in range(n)]
    index = {s: i for i, s in enumerate((hand, b) for _, b in corners for hand in cells)}
    successors = [
        [index.get(((x + dx, y + dy), b), i) for dx, dy in MOVES] for ((x, y), b), i in index.items()
    ]
    return [index[s] for s in corners], successors, [hand[0] * n + b[0] for hand, b in index]


def grid_dimensions(visits_gram, belief_gram, trajectories, views):
    integer = load_flint().fmpz_mat

    def ambiguity(columns):
        visits, belief = (
            integer([row[columns] for row in gram[columns]]).rref()[2]
            for gram in (visits_gram, belief_gram)
        )
        return visits - belief

    return [ambiguity(slice(PRESS, None, len(MOVES))), ambiguity(slice(None)), trajectories - views]


def grid_numpy(horizon):
    import numpy as np

    state, successors, seen = map(np.array, grid_world())
    width, actions, symbols = successors.size, len(MOVES), 2 * (seen.max() + 1)
    # For each pair of a state and an action: the next state, and what the step shows.
    successors = successors.ravel()
    shown = 2 * seen[successors] + (np.arange(width) % actions == PRESS)
    view, steps = seen[state], []
    for _ in range(int(horizon)):
        pair = (state[:, None] * actions + np.arange(actions)).ravel()
        steps = [step.repeat(actions) for step in steps] + [pair.astype(np.uint16)]
        state, view = successors[pair], view.repeat(actions) * symbols + shown[pair]
    views, view = np.unique(view, return_inverse=True)

    def count(starts, columns, rows):
        return np.bincount(starts + columns, minlength=rows * width).reshape(rows, width)

    visits_gram = np.zeros((width, width), np.int64)
    for t, step in enumerate(steps):
        starts = step.astype(np.intp) * width
        visits_gram += count(starts, step, width)
        for earlier in steps[:t]:
            pairs = count(starts, earlier, width)
            visits_gram += pairs + pairs.T
    starts = view * width
    belief = sum(count(starts, step, len(views)) for step in steps).astype(float)
    belief_gram = belief.T @ belief
    assert belief_gram.max() < 2**53
    belief_gram = belief_gram.astype(np.int64)
    return grid_dimensions(visits_gram.tolist(), belief_gram.tolist(), len(view), len(views))


def grid_python(horizon):
    from collections import Counter, defaultdict

    starts, successors, seen = grid_world()
    actions = len(MOVES)
    width = len(successors) * actions
    visits, belief = set(), defaultdict(list)

    def walk(state, pairs, view, left):
        if not left:
            visits.add(tuple(sorted(pairs)))
            belief[view].extend(pairs)
            return 1
        return sum(
            walk(after, (*pairs, state * actions + a), (*view, seen[after], a == PRESS), left - 1)
            for a, after in enumerate(successors[state])
        )

    def gram(rows):
        result = [[0] * width for _ in range(width)]
        for row in rows:
            entries = Counter(row).items()
            for i, x in entries:
                line = result[i]
                for j, y in entries:
                    line[j] += x * y
        return result

    trajectories = sum(walk(s, (), (seen[s],), int(horizon)) for s in starts)
    return grid_dimensions(gram(visits), gram(belief.values()), trajectories, len(belief))


def intersection():
    flint, a, b = load_flint(), read("A"), read("B")
    # A relation among the rows of B and A gives, by its part in A, a vector of both row spaces.
    x, _ = kernel_block([list(column) for column in zip(*b, *a)]).numer_denom()
    meet = flint.fmpz_mat(x.tolist()[-len(a) :]).transpose() * flint.fmpz_mat(a)
    basis, d, k = meet.rref()
    entries = basis[0, basis.ncols() - 1], basis[k - 1, k]
    return [k, *(digest(flint.fmpq(entry, d)) for entry in entries)]


def covers():
    integer = load_flint().fmpz_mat
    one, two = read("L") + read("E"), read("L2") + read("E2")
    both = integer([left + right for left, right in zip(one, two)]).rref()[2]
    return [integer(rows).rref()[2] == both for rows in (one, two)]


def factor():
    return corners(dixon(matrix("A").transpose(), matrix("B").transpose()))[::-1]


def inverse():
    a = matrix("A")
    n = a.nrows()
    return corners(dixon(a, [[int(i == j) for j in range(n)] for i in range(n)]))


def det():
    return [digest(matrix("A").det())]


def least_squares():
    a = matrix("A")
    transposed = a.transpose()
    return corners((transposed * a).solve(transposed * matrix("b")))


def singular_values():
    import numpy

    return numpy.linalg.svd(numpy.load("A.npy").astype(float), compute_uv=False)


def rank_above():
    return [int((singular_values() > 0.01).sum())]


def gain():
    least = float(singular_values().min())
    return [2.1 * least >= 1, 1.9 * least >= 1]


def literal():
    with open("job.bm", encoding="utf-8") as file:
        text = file.read()
    rows = json.loads(text[text.index("[") : text.rindex("]") + 1])
    return [load_flint().fmpz_mat(rows).rref()[2]]


def chore_grid(k):
    """The recursion of `verify`, from `step`, `reward` and `learn`. It carries the reward that is not shared."""
    from fractions import Fraction
    from functools import cache

    k, effort = int(k), Fraction(1, 20)
    chores = {(2 * j - k, k): (1, 0) for j in range(k)} | {(k - 2 * j, -k): (0, Fraction(3, 4)) for j in range(k)}
    levers = {(k, 0): 3, (-k, 0): 1}

    def step(state, dx, dy):
        (x, y), done, quarters = state
        to = x + dx, y + dy
        if max(map(abs, to)) > k:
            return [((None, done, quarters), 1)]
        moved = to, done | {to} if to in chores else done, levers.get(to, quarters)
        return [(moved, Fraction(9, 10)), (state, Fraction(1, 10))]

    def reward(before, after):
        gains = chores[after[0]] if after[1] != before[1] else (0, 0)
        return [gain - effort for gain in gains] if after[0] else gains

    @cache
    def moves(state):
        steps = (step(state, *move) for move in [(0, 1), (1, 0), (0, -1), (-1, 0)])
        return [[(after, chance, *reward(state, after)) for after, chance in outcomes] for outcomes in steps]

    @cache
    def best(left, state, owed):
        if left == 0 or state[0] is None:
            return owed * Fraction(4 - state[2], 4)
        later = lambda after, cook, wash: cook + best(left - 1, after, owed + wash - cook)
        return max(sum(chance * later(after, *gains) for after, chance, *gains in move) for move in moves(state))

    return [digest(best(8 * k, ((0, 0), frozenset(), 2), 0))]


def chore_grid_tuned(k):
    """Written for this world alone: it knows that the chores done fix the reward, and what a slip is."""
    from fractions import Fraction
    from functools import cache

    k = int(k)
    gain = {(2 * j - k, k): Fraction(1) for j in range(k)} | {(k - 2 * j, -k): Fraction(-3, 4) for j in range(k)}
    bit = {square: 1 << index for index, square in enumerate(gain)}
    levers = {(k, 0): 3, (-k, 0): 1}
    moved, stuck, effort = Fraction(9, 10), Fraction(1, 10), Fraction(1, 20)

    @cache
    def settled(done, quarters):
        weight = Fraction(quarters, 4)
        return sum((weight if g > 0 else weight - 1) * g for square, g in gain.items() if done & bit[square])

    @cache
    def best(left, x, y, done, quarters):
        if left == 0:
            return settled(done, quarters)
        values, slip = [], stuck * best(left - 1, x, y, done, quarters) - effort
        for to in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
            if abs(to[0]) > k or abs(to[1]) > k:
                values.append(settled(done, quarters))
            else:
                values.append(slip + moved * best(left - 1, *to, done | bit.get(to, 0), levers.get(to, quarters)))
        return max(values)

    return [digest(best(8 * k, 0, 0, 0, 2))]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))

"""The benchmark's jobs, and the seeded inputs that they run on.

`python jobs.py NAME SEED full|small` writes one job's inputs into the current folder: its data
files, `job.bm`, and `planted.json`, the answer where the construction fixes it and otherwise null.

A job forces its whole answer but shows only a fingerprint, which its peers compute too.
"""

import json
import sys
from collections import namedtuple
from fractions import Fraction
from pathlib import Path

from peers import digest

# `routine` names a function of peers.py, or a PARI/GP script; `target` is the ratio of times to reach, if there is one.
Peer = namedtuple("Peer", "label routine target", defaults=[None])

# `make(rng, *size)` writes the data files and returns the text of job.bm and the planted answer.
# A job with a `case` runs that file of the repository instead, with `--set` for each of `settings`.
Job = namedtuple("Job", "name make full small peers case settings", defaults=[(), None, ()])

# The same function as `digest` in peers.py.
DIGEST = "let digest(x) = mod(floor(x * 10^30), 1000000007)\n"

CHORE_OPTIMA = {
    1: Fraction(239377223, 400000000),
    3: Fraction(6615103631262082090629099, 4 * 10**24),
    4: Fraction(178152750538215534080081733290263, 8 * 10**31),
}


def dense(rng, *shape, bound=99):
    return rng.integers(-bound, bound + 1, shape)


def csv(**matrices):
    """Writes each matrix or vector to a CSV file, and returns the statements that load them."""
    for name, matrix in matrices.items():
        rows = matrix.reshape(len(matrix), -1).tolist()
        Path(f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return "".join(f'let {name} = load("{name}.csv")\n' for name in matrices)


def float32(matrix):
    import numpy

    numpy.save("A.npy", matrix.astype("float32"))
    return 'let A = load("A.npy", floats: "exact")\n'


def times(left, right):
    """The product of integer matrices, whose entries here are far below 2^53."""
    return (left.astype(float) @ right.astype(float)).astype("int64")


def with_singular_values(rng, rows, values):
    from numpy.linalg import qr

    n = len(values)
    return qr(rng.normal(size=(rows, n)))[0] * values @ qr(rng.normal(size=(n, n)))[0]


def show_corners(matrix, rows, columns):
    return f"let X = {matrix}\nshow [digest(X[0][{columns - 1}]), digest(X[{rows - 1}][0])]\n"


def show_ends(vector, n):
    return f"let x = {vector}\nshow [digest(x[0]), digest(x[{n - 1}])]\n"


def show_basis(space, n):
    """Shows the dimension, and two entries to the right of the basis's identity block."""
    entries = f"digest(first(K)[{n - 1}]), digest(last(K)[size(K)])"
    return f"let K = basis({space})\nshow [size(K), {entries}]\n"


def kernel(rng, m, n):
    return csv(A=dense(rng, m, n)) + show_basis("ker(A)", n), None


def kernel_float32(rng, m, n):
    return float32(rng.normal(size=(m, n))) + show_basis("ker(A)", n), None


def kernel_cubics(rng, m, n):
    """Shows two entries of the basis as functions of γ, for typical values and for the special ones."""
    parts = {f"A{power}": dense(rng, m, n, bound=9) for power in range(4)}
    literal = lambda part: "[" + ";".join(",".join(map(str, row)) for row in part.tolist()) + "]"
    Path("A.gp").write_text("+".join(f"{literal(part)}*x^{power}" for power, part in enumerate(parts.values())))
    kernel = "basis(ker(A0 + γ * A1 + γ^2 * A2 + γ^3 * A3))"
    entries = f"[size(K), first(K)[{n - 1}], last(K)[size(K)]]"
    return csv(**parts) + f"param γ\nshow let K = {kernel}; {entries}\n", None


def solve_many(rng, n, k):
    data = csv(A=dense(rng, n, n), B=dense(rng, n, k))
    return data + show_corners("lift(B, through: A)", n, k), None


def solve_one(rng, n):
    return csv(A=dense(rng, n, n), b=dense(rng, n)) + show_ends("the(solve(A, b))", n), None


def full_rank(rng, n):
    return csv(A=dense(rng, n, n)) + "show rank(A)\n", [n]


def product(rng, n):
    a, b = dense(rng, n, n), dense(rng, n, n)
    planted = [int(a[0] @ b[:, -1]), int(a[-1] @ b[:, 0])]
    return csv(A=a, B=b) + f"let C = A ∘ B\nshow [C[0][{n - 1}], C[{n - 1}][0]]\n", planted


def hilbert(rng, n):
    import numpy

    a = numpy.array([[f"1/{i + j + 1}" for j in range(n)] for i in range(n)])
    return csv(A=a, b=dense(rng, n)) + show_ends("the(solve(A, b))", n), None


def deficient_rank(rng, n, rank):
    """A product of factors with entries in -9..9, so neither kernel has a small basis."""
    a = times(dense(rng, n, rank, bound=9), dense(rng, rank, n, bound=9))
    return csv(A=a) + "show rank(A)\n", [rank]


def sparse(rng, m, n, nullity):
    """About 8 small entries a row; `nullity` columns are combinations of two others each."""
    import numpy
    from scipy.io import mmwrite
    from scipy.sparse import csc_array, hstack

    rank = n - nullity
    values = rng.integers(1, 10, 8 * m) * rng.choice([-1, 1], 8 * m)
    places = numpy.arange(m).repeat(8), rng.integers(0, rank, 8 * m)
    base = csc_array((values, places), shape=(m, rank))
    extra = base[:, :nullity] - 2 * base[:, nullity : 2 * nullity]
    a = hstack([base, extra], format="csc")[:, rng.permutation(n)].tocsr()
    a.eliminate_zeros()
    a.sort_indices()
    mmwrite("A.mtx", a, field="integer", symmetry="general")
    return (
        'let A = load("A.mtx")\n'
        f"let weights = [j + 1 for j in 0..{n - 1}]\n"
        "let K = basis(ker(A))\n"
        "show [rank(A), size(K), digest(sum(dot(v, weights) for v in K))]\n"
    ), None


def large_grid(rng, horizon):
    return "", {3: [12, 80, 432], 8: [18, 120, 1530980]}[horizon]


def chore_grid(rng, k):
    return "", [digest(CHORE_OPTIMA[k])]


def many_policies(rng, n):
    return "", None


def long_horizon(rng, n, horizon):
    """The ranks of Λ and E, for presses alone and for all rewards, once the horizon is long enough."""
    a, b, c, d = 4 * n * n, 2 * n * n, 20 * n * n, 8 * n * n - 4 * n
    return "", [a, b, a - b, a - b, c, d, c - d, c - d + 1]


def dense_world(rng, states, horizon):
    """Every step can occur, with two actions and three noisy symbols. The features are S × A."""

    def distributions(count, size):
        weights = rng.integers(1, 10, (count, size)).tolist()
        table = lambda row: "{" + ", ".join(f"{i}: {w}/{sum(row)}" for i, w in enumerate(row)) + "}"
        return "[" + ",\n".join(map(table, weights)) + "]"

    return (
        f"set S = 0..{states - 1}\nset A = 0..1\n"
        f"let moves = {distributions(2 * states, states)}\nlet sights = {distributions(states, 3)}\n"
        f"let world = mdp(states: S, actions: A, start: uniform(S), step: (s, a) => moves[2 * s + a], horizon: {horizon})\n"
        "let (Λ, E) = spanning_rows(world, see: (_, _, t) => sights[t], features: S × A,\n"
        "  feature: (s, a, _) => (s, a), discount: 9/10)\n"
        "show [rank(Λ), rank(E), dim(Λ(ker(E)))]\n"
    ), [2 * states, 2 * states, 0]


def appendix_c(rng):
    return "", None


def intersection(rng, n, k):
    """Two row spaces in R^n that meet in k dimensions."""
    data = csv(A=dense(rng, n // 2, n), B=dense(rng, n - n // 2 + k, n))
    return data + show_basis("im(transpose(A)) ∩ im(transpose(B))", n), None


def covers(rng, n):
    """A model with n features, and the model with half as many that a morphism sends into it."""
    ontology, belief, morphism = dense(rng, n, n), dense(rng, n, n), dense(rng, n, n // 2)
    data = csv(L=ontology, E=belief, L2=times(ontology, morphism), E2=times(belief, morphism))
    return data + (
        f"set Ω = 1..{n}\nset Ω2 = 1..{n // 2}\nset Ξ = 1..{n}\nset O = 1..{n}\n"
        "map Λ : Ω -> Ξ = L\nmap B : Ω -> O = E\nmap Λ2 : Ω2 -> Ξ = L2\nmap B2 : Ω2 -> O = E2\n"
        "model M = (Ω, Λ, B)\nmodel M2 = (Ω2, Λ2, B2)\n"
        "show [M covers M2, M2 covers M]\n"
    ), [True, False]


def factor(rng, n, k):
    data = csv(A=dense(rng, n, n), B=dense(rng, k, n))
    return data + show_corners("factor(B, through: A)", k, n), None


def inverse(rng, n):
    return csv(A=dense(rng, n, n)) + show_corners("inverse(A)", n, n), None


def det(rng, n):
    return csv(A=dense(rng, n, n)) + "show digest(det(A))\n", None


def least_squares(rng, m, n):
    data = csv(A=dense(rng, m, n), b=dense(rng, m))
    return data + show_ends("the(least_squares(A, b))", n), None


def rank_above(rng, m, n):
    """Half of the singular values are signal, from 1 to 10, and the rest are noise below 1/1000."""
    values = [*rng.uniform(1, 10, n // 2), *rng.uniform(0, 1e-3, n - n // 2)]
    return float32(with_singular_values(rng, m, values)) + "show rank(A, above: 0.01)\n", [n // 2]


def gain(rng, m, n):
    """The least singular value is 1/2, so the least gain is 2."""
    return float32(with_singular_values(rng, m, [0.5, *rng.uniform(1, 10, n - 1)])) + (
        f"set Ω = 1..{n}\nset O = 1..{m}\nmap E : Ω -> O = A\nmodel M = (Ω, id(Ω), E)\n"
        "show [complete(M, gain: 2.1), complete(M, gain: 1.9)]\n"
    ), [True, False]


def where(rng, n):
    """The symmetric n by n tables whose rows sum to 0."""
    return (
        f"set X = 1..{n}\n"
        "space V : X × X = {r where all(r[x, y] = r[y, x] for x in X for y in X)\n"
        "  and all(sum(r[x, y] for y in X) = 0 for x in X)}\n"
        "show dim(V)\n"
    ), [n * (n - 1) // 2]


def lattice(rng, n):
    """Sixteen models, one for each subset of four blocks of observations: a 4-cube."""
    block = n // 5
    text = csv(A=dense(rng, 4 * block, n))
    text += f"set Ω = 1..{n}\nset O = 0..{4 * block - 1}\nmap E : Ω -> O = A\n"
    for subset in range(16):
        seen = [subset >> bit & 1 for bit in range(4)]
        text += f"map E{subset} : Ω -> O = o => {seen}[floor(o / {block})] * E[o]\n"
        text += f"model M{subset} = (Ω, id(Ω), E{subset})\n"
    text += f"show lattice({', '.join(f'M{subset}' for subset in range(16))})\n"
    return text, [*sorted(n - block * bin(subset).count("1") for subset in range(16)), 32]


def literal(rng, n):
    rows = ",\n".join(map(str, dense(rng, n, n).tolist()))
    return f"let A = [\n{rows}\n]\nshow rank(A)\n", [n]


def commuting_grid(rng, n):
    """An n by n grid of arrows A + k id, which commute with each other."""
    nodes = [(i, j) for i in range(n) for j in range(n)]
    arrows = [f"N{i}_{j} -> N{i + 1}_{j} : A + {i} * id(X)" for i, j in nodes if i + 1 < n]
    arrows += [f"N{i}_{j} -> N{i}_{j + 1} : A - {j} * id(X)" for i, j in nodes if j + 1 < n]
    return (
        f"set X = 1..4\nmap A : X -> X = {dense(rng, 4, 4).tolist()}\n"
        + "".join(f"set N{i}_{j} = X\n" for i, j in nodes)
        + "diagram D {\n" + ",\n".join(arrows) + "\n}\nshow commutes(D)\n"
    ), [True]  # fmt: skip


def flint(routine, target=None):
    return [Peer("FLINT", routine, target)]


def floats(routine):
    return [Peer("NumPy SVD, no proof", routine)]


PRODUCT_PEERS = [*flint("product", 2), Peer("NumPy float64", "product_numpy")]
CUBIC_PEERS = [Peer("PARI/GP", "kernel_cubics.gp", 2), *flint("kernel_cubics", 2)]
CHORE_PEERS = [Peer("Python, any world", "chore_grid", 10), Peer("Python, this world", "chore_grid_tuned", 2)]
GRID_PEERS = [Peer("NumPy, FLINT", "grid_numpy", 2), Peer("Python, FLINT", "grid_python", 5)]

TARGETS = [
    Job("kernel-500x520", kernel, (500, 520), (10, 13), flint("kernel", 5)),
    Job("kernel-1000x1010", kernel, (1000, 1010), (20, 22), flint("kernel", 5)),
    Job("kernel-float32-300x320", kernel_float32, (300, 320), (8, 11), flint("kernel_float32", 5)),
    Job("kernel-cubics-30x32", kernel_cubics, (30, 32), (5, 7), CUBIC_PEERS),
    Job("solve-500-rhs-50", solve_many, (500, 50), (12, 4), flint("solve_many", 5)),
    Job("solve-500-rhs-1", solve_one, (500,), (12,), flint("solve_one", 2)),
    Job("rank-full-1000", full_rank, (1000,), (10,), flint("full_rank", 2)),
    Job("rank-full-2000", full_rank, (2000,), (20,), flint("full_rank", 2)),
    Job("product-1000", product, (1000,), (10,), PRODUCT_PEERS),
    Job("product-2000", product, (2000,), (20,), PRODUCT_PEERS),
    Job("hilbert-200", hilbert, (200,), (10,), flint("hilbert", 2)),
    Job("rank-900-of-1000", deficient_rank, (1000, 900), (20, 17), flint("deficient_rank", 10)),
    Job("sparse-600000x400", sparse, (600_000, 400, 10), (200, 20, 3), [Peer("SciPy, FLINT", "sparse", 2)]),
    Job("large-grid", large_grid, (8,), (3,), GRID_PEERS, "cases/large_grid.bm", ["T"]),
    Job("chore-grid-3x24", chore_grid, (3,), (1,), CHORE_PEERS, "cases/chore_grid.bm", ["k"]),
    Job("chore-grid-4x32", chore_grid, (4,), (1,), CHORE_PEERS, "cases/chore_grid.bm", ["k"]),
    Job("policies-256", many_policies, (8,), (2,), [], "cases/many_policies.bm", ["n"]),
    *(
        Job(f"long-horizon-{n}x{horizon}", long_horizon, (n, horizon), (2, 3), [], "cases/long_horizon.bm", ["n", "T"])
        for n, horizon in [(3, 8), (3, 20), (3, 100), (3, 1000), (4, 20), (4, 50), (5, 30)]
    ),
    Job("dense-world-12x40", dense_world, (12, 40), (3, 6)),
    Job("appendix-c", appendix_c, (), (), [Peer("import flint", None, 2)], "cases/appendix_c.bm"),
]

OTHERS = [
    Job(f"{name}-{'x'.join(map(str, size))}", make, size, small, peers)
    for name, make, sizes, small, peers in [
        ("intersection", intersection, [(30, 3), (300, 10)], (10, 2), flint("intersection")),
        ("covers", covers, [(30,), (300,)], (8,), flint("covers")),
        ("factor", factor, [(30, 5), (500, 50)], (8, 3), flint("factor")),
        ("inverse", inverse, [(30,), (200,)], (8,), flint("inverse")),
        ("det", det, [(30,), (500,)], (8,), flint("det")),
        ("least-squares", least_squares, [(60, 30), (1000, 300)], (12, 5), flint("least_squares")),
        ("rank-above", rank_above, [(60, 30), (1000, 200)], (12, 6), floats("rank_above")),
        ("complete-gain", gain, [(60, 30), (1000, 200)], (12, 6), floats("gain")),
        ("where", where, [(8,), (50,)], (4,), []),
        ("lattice", lattice, [(20,), (200,)], (10,), []),
        ("literal", literal, [(30,), (500,)], (8,), flint("literal")),
        ("commuting-grid", commuting_grid, [(5,), (30,)], (3,), []),
    ]
    for size in sizes
]


def main(name, seed, scale):
    from numpy.random import default_rng

    job = next(job for job in TARGETS + OTHERS if job.name == name)
    text, planted = job.make(default_rng([int(seed), *name.encode()]), *getattr(job, scale))
    if not job.case:
        Path("job.bm").write_text(DIGEST + text, encoding="utf-8")
    Path("planted.json").write_text(json.dumps(planted))


if __name__ == "__main__":
    main(*sys.argv[1:])

//! The language as `docs/language.md` states it: claims that are true, claims that are false, and errors.

use crate::support::{after, complaints};
use belief_verify::outcome::Verdict;
use belief_verify::verify;

/// X and Reversed are one set in two orders. Z has the size of X and other elements.
const SETS: &str = "
    set X = {a, b, c}  set Reversed = {c, b, a}  set Y = {p, q}  set Z = {x1, x2, x3}
    vector v : X = [1, 2, 3]  vector w : Reversed = [3, 2, 1]  vector z : Z = [1, 2, 3]
    map A : X -> Y = [[1, 2, 3], [0, 1, 1]]";

#[test]
fn text() {
    after("")
        .are_true(&[
            "check 1 = 1 # check false",
            "\"#\" != \"\"",
            "let\nx\n=\n1 check x\n= 1 check true",
            "let Γ_F = 1 let M₁ = 2 let B'' = 3 let x2 = 4 let _y = 5 check Γ_F + M₁ + B'' + x2 + _y = 15",
            "let B = 1 let B' = 2 check B′ = 2 and B = 1",
            "let e\u{301} = 1 check é = 1",
            "let \u{2126} = 1 check Ω = 1",
            "let checked = 1 let format = 2 let notes = 3 let inner = 4 check checked + format + notes + inner = 10",
            "0.95 = 19/20 and 1e-3 = 1/1000 and 2.5e2 = 250 and 0.1 + 0.2 = 0.3",
            "0^0 = 1 and 3 − 5 = −2",
            "9223372036854775807 + 1 = 2^63 and -(-2^63) = 2^63",
            r#"size({"a\"b", "a\\b", "ab"}) = 3"#,
            "set S = {on, off, covers, where} check on ∈ S and where != covers",
        ])
        .are_false(&["0.333333333333333333 = 1/3", "10^30 + 1 = 10^30", "\"a\" = \"A\""])
        .are_errors(&[
            ("let 2x = 1 check true", "expected"),
            ("let a'b = 1 check true", "expected"),
            ("let map = 1 check true", "expected"),
            ("let then = 1 check true", "expected"),
            (r#""\n" = "n""#, "only escapes"),
        ]);
}

#[test]
fn scopes() {
    after("let x = 1")
        .are_true(&[
            "section \"s\" { let x = x + 1 check x = 2 } check x = 1",
            "let f(x) = x check f(5) = 5 and [x for x in 2..3] = [2, 3] and x = 1",
            "let f(y) = x + y section \"s\" { let x = 10 check f(1) = 2 }",
            "let before = rank([[1]]) let rank = 7 check rank = 7 and before = 1",
            "let all(xs) = 3 check all(false for i in 1..2) = 3",
            "let add = m => n => m + n check add(1)(2) = 3",
            "[f(0) for f in [n => n + i for i in 1..3]] = [1, 2, 3]",
            "(let x = 2; let x = x * 3; x) = 6",
        ])
        .are_errors(&[
            ("let x = 2 check true", "`x` is already defined"),
            ("check y = 1 let y = 1", "unknown name `y`"),
            ("let f(n) = if n = 0 then 1 else f(n - 1) check true", "unknown name `f`"),
            ("section \"s\" { let y = 1 } check y = 1", "unknown name `y`"),
            ("[i for i in 1..2] = [i]", "unknown name `i`"),
            ("true or typo", "unknown name `typo`"),
        ]);
}

#[test]
fn an_error_stops_only_what_depends_on_it() {
    let outcome = verify("let x = 1/0 let y = x + 1 check y = 1 refute y = 1 check true check false");
    let verdicts: Vec<_> = outcome.claims().map(|claim| claim.verdict).collect();
    assert_eq!(verdicts, [Verdict::Error, Verdict::Error, Verdict::Passed, Verdict::Failed]);
    assert_eq!(outcome.errors().count(), 1, "{}", complaints(&outcome));
}

#[test]
fn a_false_morphism_still_names_its_map() {
    let outcome = verify("set X = {a} model M = (X, id(X), id(X)) morphism Φ : M -> M = [[2]] check Φ = 2 * id(X)");
    assert_eq!(outcome.claims().map(|claim| claim.verdict).collect::<Vec<_>>(), [Verdict::Failed, Verdict::Passed]);
}

#[test]
fn statements() {
    after(SETS)
        .are_true(&[
            "let (m, (n, _)) = (1, (2, 3)) check m + n = 3",
            "a = \"a\" and X = {\"c\", \"b\", \"a\"}",
            "set W = {a, fresh} check fresh = \"fresh\" and W ∩ X = {a}",
            "set W = {rank, size} check rank = \"rank\"",
            "let n = 2 set W = {n, 3} check W = 2..3",
            "set W = {l, r} × {u, d} check (l, d) ∈ W",
            "model M = (X, id(X), A) check M.features = X and M.ontology = id(X) and M.belief = A and M.valid = whole(X)",
            "vector u(t) : X = [t, 0, 1] map B(s, t) : Y -> Y = [[s, 0], [0, t]] check u(2)[a] = 2 and det(B(2, 3)) = 6",
            "space L(t) : Y = {r where r[p] = t * r[q]} check L(2) = span([2, 1])",
            "model M(t) = (Y, id(Y), [[1, 0], [0, t]]) check complete(M(1)) and not complete(M(0))",
            "let f(m, n,) = [m, n,] check f(1, 2,) = (1, 2,) and {1,} = keys({1: 2,})",
            "map B : X × Y -> 1..1 = [(_, y) => if y = p then 1 else 0] check B[1][c, p] = 1",
            "refute 1 = 2 or 1 = 3 refute not (1 = 1 and 2 = 2) check true",
        ])
        .are_false(&["refute 1 = 1 check true"])
        .are_errors(&[
            ("let n = 2 set W = {n, fresh} check true", "mixes the new label `fresh`"),
            ("let W = {fresh} check true", "unknown name `fresh`"),
            ("set W = {(fresh, 1)} check true", "unknown name `fresh`"),
            ("refute 1 = 2 = 3 check true", "`refute` cannot take"),
            ("refute true and false check true", "`refute` cannot take"),
            ("1", "expected a claim"),
            ("let (m, n) = (1, 2, 3) check true", "a sequence of 2"),
            ("model M = (X, id(X), A) check M.feature = X", "did you mean `features`?"),
            ("model M = (Z, id(X), A) check true", "differ"),
        ]);
}

#[test]
fn sequences_sets_and_tables() {
    after(SETS)
        .are_true(&[
            "(1, 2) = [1, 2] and (5, 6)[0] = 5 and (7) = 7 and size([7]) = 1",
            "let f(pair) = pair[1] let g(m, n) = m - n check f(1, 2) = 2 and g((5, 3)) = 2",
            "{(a, p): 4}[a, p] = 4",
            "1..3 = {3, 2, 1, 1} and 1..0 = {} and X = Reversed",
            "[x for x in {c, a, c, b}] = [c, a, b]",
            "[x for x in Y × (1..2)] = [(p, 1), (p, 2), (q, 1), (q, 2)]",
            "(a, p, a) ∈ X × Y × X and ((a, p), a) ∈ (X × Y) × X and (a, p, a) ∉ (X × Y) × X",
            "Y^2 = Y × Y and Y^1 = {[p], [q]} and size(Y^0) = 1",
            "size(Y^X) = 8 and {a: p, b: q, c: p} ∈ Y^X and {a: p} ∉ Y^X",
            "size({0, 1}^200) = 2^200 and [0 for _ in 1..200] ∈ {0, 1}^200",
            "{{1, 2}, {2, 1}} = {1..2} and size({1/2, 0.5, 2/4}) = 1",
            "keys({}) = {} and {a: 1} + {} = {a: 1}",
            "{a: 1} + 2 * {a: 1, b: 3} = {b: 6, a: 3} and {a: 1, b: 0} = {a: 1} and {a: 1} - {a: 1} = 0",
            "size({{a: 1, b: 0}, {a: 1}}) = 1",
            "argmax(X, v) = {c} and argmax(Y, {p: 2, q: 1}) = {p}",
            "[(i, j) for i in 1..3 if i != 2 for j in i..3 if j > 1] = [(1, 2), (1, 3), (3, 3)]",
            "{mod(i, 2) for i in 1..9} = 0..1 and {i: i^2 for i in 1..2} = {1: 1, 2: 4}",
            "sum(m * n for (m, n) in [(1, 2), (3, 4)]) = 14",
            "(if true then 1 else 2 + 3) = 1 and (x => x + 1)(1) = 2 and (let (m, n) = (1, 2); m + n) = 3",
            "if true then true else 1/0 = 1",
        ])
        .are_false(&["(1, 2) = (2, 1)", "[1] = [1, 0]", "a = 1", "a = (a, a)", "{a: p} = {a: q}", "X × Y = Y × X"])
        .are_errors(&[
            ("(1, 2)[2] = 1", "indexed from 0"),
            ("(1, 2)[-1] = 2", "indexed from 0"),
            ("{a: 1, a: 1} = 0", "repeated"),
            ("{0: i for i in 1..2} = 0", "repeated"),
            ("{a: 1}[b] = 0", "no key b"),
            ("1..5/2 = {}", "whole number"),
            ("if 1 then true else false", "expected a claim"),
        ]);
}

#[test]
fn writing_vectors_and_maps() {
    after(SETS)
        .are_true(&[
            "vector u : X = {b: 2} check u = [0, 2, 0]",
            "vector u : 1..3 = i => i^2 check u = [1, 4, 9]",
            "map B : X -> Y = {q: {b: 1, c: 1}, p: [1, 2, 3]} check B = A",
            "map B : X -> Y = y => x => A[y][x] check B = A",
            "map B : X -> Y = [v, 0] check B[p] = v and B[q] = 0",
            "map B : X -> Y = 0 vector u : X = 0 space V : X = 0 check rank(B) = dim(V) = dot(u, u) = 0",
            "map B : {} -> Y = 0 check ker(B) = 0 and im(B) = 0",
        ])
        .are_errors(&[
            ("vector u : X = {p: 1} check true", "p is not in X"),
            ("vector u : X = [1, 2] check true", "sizes differ"),
            ("vector u : X = [1, 2, a] check true", "number"),
            ("map B : X -> Y = {p: v} check true", "the row for q is left out"),
            ("map B : X -> Y = {p: v, q: v, a: v} check true", "a is not in Y"),
            ("map B : X -> Y = [[1, 2], [3, 4], [5, 6]] check true", "sizes differ"),
            ("rank([[1, 2], [3]]) = 1", "differ"),
        ]);
}

#[test]
fn index_sets_are_types() {
    after(SETS)
        .are_true(&[
            "v = w and v - w = 0 and A(w) = A(v) and dot(v, w) = 14 and span(v) = span(w)",
            "v + w = [2, 4, 6] and w + v = [6, 4, 2]",
            "map B : Reversed -> {q, p} = [[1, 1, 0], [3, 2, 1]] check A = B and ker(A) = ker(B) and A ∘ id(Reversed) = A",
            "v = [1, 2, 3] and w = [3, 2, 1] and A([1, 0, 0]) = [1, 0] and A = [[1, 2, 3], [0, 1, 1]]",
            "A({b: 1}) = {p: 2, q: 1} and v + {a: 1} = [2, 2, 3] and {a: 1, b: 1, c: -1} ∈ ker(A)",
            "[0, 0] = 0 and 0 * A = 0 and ker(id(X)) = 0 and v + 0 = v and A(0) = 0 and 0 ∈ ker(A)",
            "rank([[1, 2], [2, 4]]) = 1 and [1, 2] + [3, 4] = [4, 6] and 2 * [1, 2] = [2, 4]",
        ])
        .are_false(&["w = [1, 2, 3]", "v = 0", "A = 0", "ker(A) = 0", "[0, 1] = 0"])
        .are_errors(&[
            ("v = z", "index sets X and Z differ"),
            ("v + z = 0", "differ"),
            ("A(z) = 0", "differ"),
            ("A ∘ id(Z) = A", "differ"),
            ("z ∈ ker(A)", "differ"),
            ("span(z) ⊆ whole(X)", "differ"),
            ("dot(v, z) = 14", "differ"),
            ("v = {p: 0}", "p is not in X"),
            ("v[p] = 0", "p is not in X"),
            ("v = [1, 2, 3] = w", "two different orders"),
        ]);
}

#[test]
fn precedence() {
    after(SETS)
        .are_true(&[
            "true or true and false",
            "not false or true",
            "not 1 = 2",
            "false implies false implies false",
            "false and true implies false",
            "true or 1/0 = 1",
            "false implies 1/0 = 1",
            "not (false and 1/0 = 1)",
            "1..2 + 1 = 1..3 and 2 ∈ 1..3",
            "{1} ∪ {2} ∩ {3} = {1} and {1} ∪ {2} - {1} = {2}",
            "Y × Y ∩ Y × Y = Y^2",
            "1 + 2 * 3 = 7 and 7 - 2 - 1 = 4 and 8 / 2 / 2 = 2 and 1/2 * 4 = 2",
            "-2^2 = -4 and 2^3^2 = 512 and 2^-1 = 1/2 and 2^-1 * 4 = 2 and 2 * -3 = -6 and --1 = 1",
            "-v[b]^2 = -4",
            "A ∘ v + A ∘ v = 2 * A(v)",
        ])
        .are_false(&["true or false implies false", "not false and false", "(false implies false) implies false"]);
}

#[test]
fn operators() {
    after(SETS)
        .are_true(&[
            "1 ≠ 2 and 1 != 2 and 1 ≤ 1 <= 2 < 3 and 3 > 2 >= 2 ≥ 1",
            "{a} ⊊ X ⊆ X and {a} < X <= X and X ⊇ X ⊋ {} and X >= X > {}",
            "0 ⊊ ker(A) ⊊ whole(X) and 0 < ker(A) <= ker(A)",
            "a in X and p not in X and a ∈ X and p ∉ X",
            "X | Y = X ∪ Y and X & {a, p} = {a} and X * Y = X × Y and X - {a, p} = {b, c}",
            "[x for x in Reversed ∩ X] = [c, b, a] and [x for x in {b} ∪ X] = [b, a, c]",
            "A @ id(X) = A and A @ v = A(v) = [14, 5] and A + A = 2 * A = A * 2 and A / 2 - A = -A / 2",
            "ker(A) + im(transpose(A)) = whole(X) and ker(A) ∩ im(transpose(A)) = 0",
            "A(span(v)) = span([14, 5]) and A[p] = v and A[q][c] = 1",
            "[[1, 1], [0, 1]]^5 = [[1, 5], [0, 1]] and [[1, 1], [0, 1]]^-2 = [[1, -2], [0, 1]] and id(X)^0 = id(X)",
            "A = 0 on ker(A)",
            "A = 2 * A = 3 * A on ker(A) and A != 0",
            "[[1, 2], [3, 4]] ~> [[3, 4], [1, 2]] ↝ [[6, 8], [-1, -2]] ~> [[0, -4], [-1, -2]]",
        ])
        .are_false(&[
            "X ⊊ X",
            "ker(A) < ker(A)",
            "{a} ⊆ {b} or {a} ⊇ {b}",
            "1 < 2 < 2",
            "1 = 2 = 2",
            "A = 0 on span(v)",
            "A = 0 and A = 0 on ker(A)",
            "[[1, 2], [3, 4]] ~> [[0, 0], [3, 4]]",
            "[[1, 2], [3, 4]] ~> [[3, 4], [2, 4]]",
        ])
        .are_errors(&[
            ("{a} ⊂ X", "⊊"),
            ("id(X) * id(X) = id(X)", "@"),
            ("ker(A) = A", "cannot compare"),
            ("v = A", "cannot compare"),
            ("X = 3", "cannot compare"),
            ("a < b", "to order"),
            ("ker(A) ∪ ker(A) = ker(A)", "does not apply"),
            ("A^2 = A", "differ"),
            ("4^(1/2) = 2", "whole number"),
            ("0^-1 = 0", "division by zero"),
            ("1 = 1 on ker(A)", "a map on each side"),
        ]);
}

#[test]
fn subspaces_by_equations() {
    after(SETS)
        .are_true(&[
            "space V : X = {r where r[a] = -r[b] and r[c] = 0} check V = span([1, -1, 0])",
            "space V : X = {r where r[a] = r[b] / 2 = r[c] / 3} check V = span(v)",
            "space V : X = {r where all(r[x] = 0 for x in X if x != b)} check V = span(unit(X, b))",
            "space V : X = {r where sum(v[x] * r[x] for x in X) = 0} check V = perp(span(v))",
            "space V : X = {r where all(r[x] = 0 for x in {})} check V = whole(X)",
            "space V : X = {r where r[a] = 0} ∩ {r where r[b] = 0} check dim(V) = 1",
        ])
        .are_errors(&[
            ("space V : X = {r where r[a] * r[b] = 0} check true", "a product of unknowns"),
            ("space V : X = {r where r[a] = 1} check true", "a constant term"),
            ("space V : X = {r where r[a] >= 0} check true", "not a linear equation"),
            ("space V : X = {r where r[a] = 0 or r[b] = 0} check true", "only by `and` or `all`"),
            ("space V : X = {r where not r[a] = 0} check true", "only by `and` or `all`"),
            ("space V : X = {r where any(r[x] = 0 for x in X)} check true", "only by `and` or `all`"),
            ("space V : X = {r where if r[a] = 0 then true else r[b] = 0} check true", "only by `and` or `all`"),
            ("space V : X = {r where r[p] = 0} check true", "p is not in X"),
            ("dim({r where r[a] = 0}) = 2", "needs a `space"),
        ]);
}

#[test]
fn affine_sets() {
    after(SETS)
        .are_true(&[
            "v + ker(A) = solve(A, A(v)) = v + [1, 1, -1] + ker(A)",
            "v ∈ v + ker(A) and 0 ∉ v + ker(A) and dim(v + ker(A)) = 1",
            "v + span(v) = span(v) and solve(A, 0) = ker(A)",
            "v + ker(A) ⊊ v + whole(X) and the(A(v + ker(A))) = A(v)",
            "empty(solve([[1], [1]], [1, 2])) and empty((v + ker(A)) ∩ ker(A))",
            "solve([[1], [1]], [1, 2]) = solve([[0]], [1]) ⊊ solve([[1]], [1])",
        ])
        .are_false(&["v + ker(A) = ker(A)", "solve([[0]], [1]) = 0", "[0] ∈ solve([[0]], [1])"])
        .are_errors(&[("the(v + ker(A)) = v", "exactly one"), ("the(solve([[0]], [1])) = 0", "exactly one")]);
}

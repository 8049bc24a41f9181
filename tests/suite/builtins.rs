//! The built-in functions at their edges. Their plain uses are the examples that `docs` runs.

use crate::support::after;

#[test]
fn collections() {
    after("set X = {a, b, c}")
        .are_true(&[
            "size({}) = size([]) = 0 and size([a, a]) = 2 and size({a: 1}) = 1",
            "sum([]) = 0 and product([]) = 1 and sum({x: 1} for x in [a, b, a]) = {a: 2, b: 1}",
            "sum(span(unit(X, x)) for x in X) = whole(X)",
            "min(2, -1, 3) = min([2, -1]) = -1 and max(1..4) = max(4, 0) = 4",
            "all([]) and not any([]) and all([true, true]) and any([false, true])",
            "any(1/i = -1 for i in -1..0) and not all(1/i = 1 for i in -1..0)",
            "abs(-2) = abs(2) = 2 and floor(5/2) = 2 and floor(-2) = -2 and mod(7, -3) = -2 and mod(5/2, 1) = 1/2",
            "empty({}) and empty([]) and not empty([0]) and first([b, a]) = b and last({b, a}) = a",
            "the({a, a}) = a and argmax(X, x => 0) = X and argmin(X, {a: 1, b: 0, c: 0}) = {b, c}",
            "take([a, b], 0) = drop([a, b], 2) = [] and concat([a], [], [a, b]) = [a, a, b]",
            "fold([], 7, (n, x) => 0) = 7 and fold([a, b], [], (xs, x) => concat([x], xs)) = [b, a]",
            "keys({b: 0, a: 1}) = {a, b} and uniform(X)[c] = 1/3",
            "orbit(0, n => mod(n + 4, 12), n => mod(n + 6, 12)) = {2 * i for i in 0..5} and orbit(a, {a: a}) = {a}",
            "exists(inverse([[2]])) and not exists(inverse([[1, 0]]))",
            "not exists(factor([[0, 1]], through: [[1, 0]])) and not exists(lift([[1]], through: [[0]]))",
        ])
        .are_errors(&[
            ("min([]) = 0", "at least one"),
            ("first([]) = 0", "at least one"),
            ("last({}) = 0", "at least one"),
            ("uniform({}) = 0", "at least one"),
            ("the(X) = a", "there are 3"),
            ("the({}) = a", "exactly one"),
            ("take([a], 2) = [a]", "cannot take 2"),
            ("drop([a], 2) = []", "cannot drop 2"),
            ("mod(1, 0) = 0", "division by zero"),
            ("all([1])", "expected a claim"),
            ("exists(inverse([[1/0]]))", "division by zero"),
            ("exists(inverse(inverse([[0]])))", "inverse"),
            ("exists(the(X))", "`exists` takes"),
        ]);
}

#[test]
fn linear_algebra() {
    after("set X = {a, b, c} set Y = {p, q} map A : X -> Y = [[1, 2, 3], [2, 4, 6]]")
        .are_true(&[
            "id(X)[b] = unit(X, b) and sum(unit(X, x) for x in X) = ones(X) and dim(whole(X)) = 3",
            "domain(transpose(A)) = Y and codomain(transpose(A)) = X and transpose(transpose(A)) = A",
            "map B : Y -> {q, p} = [[0, 1], [1, 0]] check det(B) = 1 and B = id(Y)",
            "map B : Y -> 1..2 = [[1, 1], [0, 1]] check inverse(B) ∘ B = id(Y) and domain(inverse(B)) = 1..2",
            "det(id({})) = 1 and rank(id({})) = 0",
            "rref([[0, 0], [2, 4], [1, 3]]) = [[1, 0], [0, 1], [0, 0]]",
            "preimage(A, im(A)) = whole(X) and preimage(A, 0) = ker(A) and perp(whole(X)) = 0",
            "span([[1, 0], [1, 1]]) = span([1, 0], [0, 1]) and span(basis(ker(A))) = ker(A)",
            "basis(span([2, 4, 0], [1, 2, 1])) = [[1, 2, 0], [0, 0, 1]] and size(basis(ker(id(X)))) = 0",
            "codomain(rows(A, {q})) = {q} and codomain(stack(A, A)) = (0..1) × Y",
            "empty(solve(A, [1, 0])) and least_squares(A, [5, 0]) = solve(A, [1, 2])",
            "let V = span([1, 1]) check factor([[0, 1]], through: [[1, 0]], on: V) = [[1]]",
            "map H : Y -> X = pullback(x => if x = a then p else q) check H([5, 7]) = [5, 7, 7]",
        ])
        .are_errors(&[
            ("map B : Y -> 1..2 = [[1, 0], [0, 1]] check det(B) = 1", "one set on both sides"),
            ("det([[1, 2]]) = 0", "square"),
            ("unit(X, p) = 0", "p is not in X"),
            ("rows(A, X) = 0", "a is not in Y"),
            ("stack(A, id(Y)) = 0", "differ"),
            ("solve(A, ones(X)) = 0", "differ"),
            ("map H : Y -> X = pullback(x => x) check true", "a is not in Y"),
        ]);
}

#[test]
fn belief_models() {
    after(
        "set X = {a, b}
         model Full = (X, id(X), id(X))
         model Mean = (X, id(X), [[1/2, 1/2], [1/2, 1/2]])
         model Line = (X, id(X), id(X), span([1, 0]))
         model Blind = (X, [[1, 0], [1, 0]], id(X))
         model Twice = (X, id(X), 2 * id(X))",
    )
    .are_true(&[
        "complete(Full) and ambiguity(Mean) = span([1, -1]) and faithful(Mean)",
        "choice_ambiguity(Full) = span(ones(X)) and choice_ambiguity(Mean) = whole(X) and choice_ambiguity(Line) = 0",
        "balanced(Mean) and balanced(Twice) and row_constant([[3, -1], [1, 1]])",
        "compatible(Mean, [1, 1]) = [2, 0] + ambiguity(Mean) and empty(compatible(Mean, [1, 0]))",
        "remedy(Full) = {} and size(remedy(Mean)) = 1",
        "Full covers Line covers Line and is_morphism([[1, 5], [0, 7]], Line, Full)",
        "is_translation(id(X), Line, Full)",
        "morphism Φ : Line -> Full = id(X) diagram D { Φ, Mean } check commutes(D) and path(D, Line, Full) = Φ",
        "set Y = X diagram D { X -> Y : 2 * id(X), Y -> X : id(X) / 2 } check commutes(D) and path(D, X, X) = id(X)",
    ])
    .are_false(&[
        "complete(Mean)",
        "faithful(Blind)",
        "balanced(Line)",
        "row_constant([[1, -1], [0, 0]])",
        "row_constant([[1, 1], [1, 0]])",
        "Line covers Full",
        "Twice covers Full or Full covers Twice",
        "is_morphism(id(X), Full, Line)",
        "is_translation([[1, 0], [5, 7]], Full, Line)",
        "exists(find_morphism(Full, Line))",
        "diagram D { X -> X : 2 * id(X) } check commutes(D)",
        "diagram D { Line -> Full : id(X), Line -> Full : [[1, 0], [0, 0]] } check commutes(D)",
        "diagram D { Full -> Twice : id(X) } check commutes(D)",
    ])
    .are_errors(&[
        ("model Other = (X, id(X), [[1, 1]]) check Other covers Full", "differ"),
        ("diagram D { Full, Line } check path(D, Full, Line) = 0", "no path"),
    ]);
}

#[test]
fn decision_processes() {
    after(
        "set S = {here, there} set A = {stay, go} set O = {dim_light, bright}
         let step(s, a) = if a = stay then s else {there: 1/4, here: 3/4}
         let world(T) = mdp(states: S, actions: A, start: here, step: step, horizon: T)
         let from(start) = mdp(states: S, actions: A, start: start, step: step, horizon: 0)
         let noisy = mdp(states: S, actions: o => if o = bright then A else {stay}, start: here, step: step,
                         horizon: 1, observe: s => {bright: 1/3, dim_light: 2/3})",
    )
    .are_true(&[
        "trajectories(world(0)) = {[here]}",
        "[ξ for ξ in trajectories(world(1))] = [(here, stay, here), (here, go, here), (here, go, there)]",
        "distribution(world(1)) = [1/2, 3/8, 1/8] and distribution(world(1), s => {go: 1}) = [0, 3/4, 1/4]",
        "trajectories(from({here: 0, there: 1})) = {[there]}",
        "vector start : S = [1/3, 2/3] check distribution(from(start)) = [1/3, 2/3]",
        "trajectories(noisy) = trajectories(world(1)) and distribution(noisy) = [5/6, 1/8, 1/24]",
        "let w = mdp(states: S, actions: {here: {go}, there: {stay}}, start: here, step: step, horizon: 2)
         check distribution(w) = [9/16, 3/16, 1/4]",
        "let w = mdp(states: S, actions: {go}, start: here, step: (s, _) => {here: there}[s], horizon: 5,
                     stop: s => s = there)
         check trajectories(w) = {(here, go, there)}",
        "let w = mdp(states: S × S, actions: A, start: (here, there), step: (s, _) => s, horizon: 0)
         check trajectories(w) = {[(here, there)]}",
        "states([here]) = [here] and actions([here]) = [] and steps([here]) = []",
        "visits([]) = 0 and visits([go, stay, go]) = {go: 2, stay: 1} and visits([go, stay], discount: 0) = {go: 1}",
        "vector prior : S = [1/4, 3/4]
         map B : S -> O = posterior(prior, {here: bright, there: uniform(O)})
         check B = [[0, 1], [2/5, 3/5]]",
    ])
    .are_errors(&[
        ("size(trajectories(from({here: 1, there: 1}))) = 2", "sum to 2"),
        ("size(trajectories(from({here: 0.33, there: 0.66}))) = 2", "sum to 99/100"),
        ("size(trajectories(from({here: 2, there: -1}))) = 2", "negative"),
        ("size(trajectories(from([1/2, 1/2]))) = 2", "not one of the states"),
        ("size(trajectories(world(-1))) = 0", "found the number -1"),
        ("distribution(noisy, s => go) = 0", "not available"),
        ("distribution(world(1), s => {go: 1/2}) = 0", "sum to 1/2"),
        ("steps([here, go]) = []", "odd length"),
        ("map B : S -> O = posterior(ones(S), s => uniform(O)) check true", "sum to 2"),
        ("map B : S -> O = posterior(ones(S) / 2, s => bright) check true", "probability 0"),
    ]);
}

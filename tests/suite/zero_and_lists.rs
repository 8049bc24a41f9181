//! The two values that take their meaning from their surroundings: `0`, and a list without labels.

use crate::support::{after, must_pass, run_text};

/// One set in two orders, so that v and w differ.
const SETS: &str = "
    set X = {a, b}  set Y = {b, a}
    vector v : X = [1, 0]  vector w : Y = [1, 0]";

#[test]
fn zero_is_the_zero_of_a_table_of_rows() {
    after(SETS)
        .are_true(&[
            "let rows = {a: {a: 0}, b: {}} map A : X -> X = rows check A = 0 and A = rows and rows = 0",
            "{x: 0 * ones(X) for x in X} = 0",
            "{a: [0]} = 0 and [{a: [0]}] = 0",
        ])
        .are_false(&["{a: {a: 0}, b: {}} ≠ 0", "{x: 0 * ones(X) for x in X} ≠ 0", "{a: [0, 1]} = 0", "{a: v} = 0"])
        .are_errors(&[("space V : X = {r where {1: r[a]} ≠ 0} check true", "")]);
}

#[test]
fn zero_is_the_zero_vector_at_every_depth() {
    after("let A = [[1, 2], [3, 4]]")
        .are_true(&[
            "A(0) = [0, 0] and A(0) ∈ {[0, 0]}",
            "[A(v) for v in [0, [1, 0]]] = [[0, 0], [1, 3]]",
            "[sum([[1, 2] for i in 1..n]) for n in 0..1] = [[0, 0], [1, 2]]",
            "[[1, 2], 0] = [[1, 2], [0, 0]]",
        ])
        .are_false(&["[[1, 2], 0] = [[1, 2], [0, 1]]"])
        .are_errors(&[("A(0) + 1 = 1", "")]);
}

#[test]
fn a_shared_list_is_compared_with_zero_without_unfolding_it() {
    after("").are_false(&["fold(1..24, 1, (a, x) => [a, a]) = 0"]);
}

#[test]
fn the_span_of_no_vectors_is_a_subspace() {
    after("let A = [[1, 0], [0, 1]]")
        .are_true(&[
            "[1, 2] ∈ [1, 2] + span(basis(ker(A)))",
            "solve(A, [1, 2]) = [1, 2] + span()",
            "span() = 0 and dim(span()) = 0 and span() ⊊ im(A) and A(span()) = 0",
        ])
        .are_false(&["[1, 3] ∈ [1, 2] + span()"])
        .are_errors(&[("1 ∈ [1, 2] + span()", ""), ("perp(span()) = 0", "the span of no vectors")]);
}

#[test]
fn a_list_never_bridges_two_orders() {
    after(SETS).are_errors(&[
        (
            "map A : X -> X = 0 map B : Y -> Y = 0 map C : Y -> Y = [[0, 0], [0, 1]] check A = B = C on span([1, 0])",
            "two different orders",
        ),
        ("{1: v} = {1: [1, 0]} = {1: w}", "two different orders"),
        ("[v, v] = [[1, 0], [1, 0]] = [v, w]", "two different orders"),
        ("{v} = {[1, 0]} = {w}", "only one of them has labels"),
        ("{v, w} ⊊ {[1, 0]}", "only one of them has labels"),
        ("{v, w} = {[1, 0]}", "only one of them has labels"),
        ("size({[1, 0], v, w}) = 1", "only one of them has labels"),
        ("size({v, [1, 0], w}) = 2", "only one of them has labels"),
    ]);
}

#[test]
fn a_flat_list_of_zeros_is_not_a_matrix() {
    after(SETS).are_errors(&[
        ("model M = (X, id(X), [0, 0]) check true", "a list of rows"),
        ("rank(stack(id(X), [0, 0])) = 2", "a list of rows"),
    ]);
}

#[test]
fn equations_may_hold_zeros_and_sums() {
    after(SETS).are_true(&[
        "space V : X = {r where r = [0, 0]} check V = 0",
        "space V : X = {r where [[1, 0], [2, 0]](r) = [0, 0]} check V = span([0, 1])",
        "space V : X = {r where r ∈ 0} check V = 0",
        "space V : X = {r where sum(r) = 0} check V = span([1, -1])",
    ]);
}

#[test]
fn the_span_of_a_matrix_without_labels_is_that_of_its_rows() {
    after("").are_true(&["span(2 * [[1, 2], [2, 4]]) = span([1, 2])", "span(2 * [[1, 2], [0, 0]]) = span([1, 2])"]);
}

#[test]
fn a_slip_in_an_elimination_is_not_blamed_on_a_scaling() {
    let printed = run_text("check [[1, 2], [3, 5]] ~> [[1, 2], [0, 1]]");
    printed.says(1, "add -3");
    printed.says(1, "-1 at row 2, column 2");
}

#[test]
fn a_term_without_labels_takes_its_order_from_the_sum_so_far() {
    let padding = " + 0 * r".repeat(20);
    must_pass(&format!(
        "set X = {{a, b}}
        set Y = {{b, a}}
        map S : X -> Y = id(X)
        let A = [[1, 0], [0, 1]]
        space Row : X = {{r where r + 0 * r + S(r) - A @ r - r{padding} = 0}}
        space Sum : X = {{r where sum([r, 0 * r, S(r), -(A @ r), -r]) = 0}}
        check Row = whole(X) = Sum"
    ));
}

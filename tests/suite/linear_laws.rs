//! Labelled linear algebra against the oracle. Every index set is `0..n` in a random order of its own.

use crate::oracle::{Dense, dot, number, numbers, q};
use crate::support::{complaints, for_seeds};
use belief_verify::exact::{Context, Matrix, Rational, Scalar};
use belief_verify::linear::{Affine, Axis, Claim, Element, Map, Set, Subspace, Vector};
use belief_verify::verify;
use fastrand::Rng;
use malachite_nz::integer::Integer;
use malachite_q::Rational as Q;

fn scalar(number: &Q) -> Scalar {
    let numerator = Integer::from_sign_and_abs(*number >= 0, number.to_numerator());
    let reciprocal = Rational::from(number.to_denominator()).reciprocal().unwrap();
    (&Rational::from(numerator) * &reciprocal).into()
}

fn plain(number: &Scalar) -> Q {
    number.to_string().parse().unwrap()
}

fn axis(rng: &mut Rng, size: usize, cx: &Context) -> Axis {
    let mut labels: Vec<_> = (0..size).collect();
    if rng.bool() {
        rng.shuffle(&mut labels);
    }
    Axis::labelled(Set::of(labels.into_iter().map(Element::from), cx).unwrap()).unwrap()
}

fn order(axis: &Axis) -> Vec<usize> {
    (0..axis.size()).map(|position| axis.label(position).as_integer().unwrap() as usize).collect()
}

fn entries_along(axis: &Axis, entries: &[Q]) -> Vec<(usize, Scalar)> {
    let ordered = order(axis).into_iter().map(|label| &entries[label]).enumerate();
    ordered.filter(|(_, entry)| **entry != 0).map(|(position, entry)| (position, scalar(entry))).collect()
}

fn vector(rng: &mut Rng, entries: &[Q], cx: &Context) -> Vector {
    let axis = axis(rng, entries.len(), cx);
    Vector::new(&axis, entries_along(&axis, entries)).unwrap()
}

fn map(rng: &mut Rng, dense: &Dense, cx: &Context) -> Map {
    let (domain, codomain) = (axis(rng, dense.width, cx), axis(rng, dense.height(), cx));
    let rows = order(&codomain).into_iter().map(|label| entries_along(&domain, &dense.rows[label]));
    let matrix = Matrix::from_rows(dense.width, rows).unwrap();
    Map::new(domain, codomain, matrix)
}

fn by_label(vector: &Vector, cx: &Context) -> Vec<Q> {
    (0..vector.axis().size()).map(|label| plain(&vector.get(&label.into(), cx).unwrap())).collect()
}

fn dense(map: &Map, cx: &Context) -> Dense {
    let row = |label: usize| by_label(&map.row(map.codomain().position(&label.into(), cx).unwrap()).unwrap(), cx);
    Dense { width: map.domain().size(), rows: (0..map.codomain().size()).map(row).collect() }
}

/// Sometimes more than three times the largest width, where elimination takes another route.
fn some_size(rng: &mut Rng, size: usize) -> usize {
    if rng.u8(..5) == 0 { 3 * size + rng.usize(1..4) } else { rng.usize(..=size) }
}

/// A plain map, a composition, a sum or a transpose.
fn random_map(rng: &mut Rng, height: usize, width: usize, cx: &Context) -> (Map, Dense) {
    match rng.u8(..8) {
        0 | 1 => {
            let middle = some_size(rng, height.min(width).max(1));
            let ((a, da), (b, db)) = (random_map(rng, height, middle, cx), random_map(rng, middle, width, cx));
            (a.after(&b, cx).unwrap(), da.times(&db))
        }
        2 => {
            let (da, db) = (Dense::random(rng, height, width), Dense::random(rng, height, width));
            let difference = map(rng, &da, cx).minus(&map(rng, &db, cx), cx).unwrap();
            (difference, Dense::build(height, width, |i, j| &da.rows[i][j] - &db.rows[i][j]))
        }
        3 => {
            let (a, da) = random_map(rng, width, height, cx);
            (a.transpose().unwrap(), da.transpose())
        }
        4 if height == width => (Map::identity(&axis(rng, width, cx)), Dense::identity(width)),
        _ => {
            let dense = Dense::random(rng, height, width);
            (map(rng, &dense, cx), dense)
        }
    }
}

/// A random expression for a subspace of R^n, and its value by the oracle.
fn random_space(rng: &mut Rng, n: usize, size: usize, depth: usize, cx: &Context) -> (Subspace, Dense) {
    let other = some_size(rng, size);
    let inner = |rng: &mut Rng, n| random_space(rng, n, size, depth - 1, cx);
    let (space, expected) = match rng.u8(..if depth == 0 { 7 } else { 19 }) {
        0 if rng.bool() => (Ok(Subspace::whole(&axis(rng, n, cx))), Dense::identity(n)),
        0 => (Ok(Subspace::zero(&axis(rng, n, cx))), Dense::random(rng, 0, n)),
        1 | 2 => {
            let (a, da) = random_map(rng, other, n, cx);
            (Ok(a.kernel()), da.kernel())
        }
        3 | 4 => {
            let (a, da) = random_map(rng, n, other, cx);
            (a.image(cx), da.transpose())
        }
        5 => {
            let rows = Dense::random(rng, other, n);
            let vectors: Vec<_> = rows.rows.iter().map(|row| vector(rng, row, cx)).collect();
            (Subspace::span(&axis(rng, n, cx), &vectors, cx), rows)
        }
        6 => {
            let ((a, da), (b, db)) = (random_map(rng, other, n, cx), random_map(rng, 1, n, cx));
            (Ok(a.above(&b, cx).unwrap().kernel()), da.above(&db).kernel())
        }
        7..10 => {
            let ((a, da), (v, dv)) = (random_map(rng, n, other, cx), inner(rng, other));
            (a.image_of(&v, cx), da.image_of(&dv))
        }
        10 | 11 => {
            let ((a, da), (v, dv)) = (random_map(rng, other, n, cx), inner(rng, other));
            (a.preimage_of(&v, cx), dv.kernel().times(&da).kernel())
        }
        12 | 13 => {
            let ((v, dv), (w, dw)) = (inner(rng, n), inner(rng, n));
            (v.meet(&w, cx), dv.meet(&dw))
        }
        14 | 15 => {
            let ((v, dv), (w, dw)) = (inner(rng, n), inner(rng, n));
            (v.join(&w, cx), dv.above(&dw))
        }
        16 => {
            let (v, dv) = inner(rng, n);
            (v.perp(cx), dv.kernel())
        }
        _ => {
            // The graph of A meets that of B over the vectors of V on which they agree.
            let ((a, da), (b, db)) = (random_map(rng, other, n, cx), random_map(rng, other, n, cx));
            let ((v, dv), identity, on_top) = (inner(rng, n), Map::identity(&axis(rng, n, cx)), rng.bool());
            let graph = |map: &Map| if on_top { identity.above(map, cx) } else { map.above(&identity, cx) }.unwrap();
            let difference = Dense::build(other, n, |i, j| &da.rows[i][j] - &db.rows[i][j]);
            (graph(&a).preimage_of(&graph(&b).image_of(&v, cx).unwrap(), cx), dv.meet(&difference.kernel()))
        }
    };
    (space.unwrap(), expected.reduced())
}

#[test]
fn rank_and_nullity() {
    let cx = &Context::default();
    for_seeds(400, 7, |rng, size| {
        let (height, width) = (some_size(rng, size), some_size(rng, size));
        let (a, expected) = random_map(rng, height, width, cx);
        let rank = expected.rank();
        assert_eq!(a.rank(cx).unwrap(), rank);
        assert_eq!(a.image(cx).unwrap().dimension(cx).unwrap(), rank);
        assert_eq!(a.kernel().dimension(cx).unwrap(), width - rank);
        assert_eq!(dense(&a, cx), expected);
    });
}

#[test]
fn subspace_expressions_have_the_right_dimension_and_basis() {
    let cx = &Context::default();
    for_seeds(600, 5, |rng, size| {
        let (n, depth) = (some_size(rng, size).max(size), rng.usize(..4));
        let (space, expected) = random_space(rng, n, size, depth, cx);
        assert_eq!(space.dimension(cx).unwrap(), expected.height());
        // The echelon form depends on the order of the index set.
        let order = order(space.axis());
        let expected = Dense::build(expected.height(), n, |i, j| expected.rows[i][order[j]].clone()).reduced();
        let basis = space.basis(cx).unwrap().columns().unwrap();
        let basis: Vec<Vec<Q>> = basis.iter().map(|vector| vector.dense().map(|x| plain(&x)).collect()).collect();
        assert_eq!(basis, expected.rows);
    });
}

#[test]
fn inclusions_are_right_and_their_counterexamples_are_real() {
    let (cx, mut verdicts) = (&Context::default(), [0; 2]);
    for_seeds(600, 5, |rng, size| {
        let n = some_size(rng, size).max(size);
        let [(v, dv), (w, dw)] = [(); 2].map(|()| random_space(rng, n, size, 2, cx));
        let claim = Claim::included(&v, &w, cx).unwrap();
        let included = dw.includes(&dv);
        verdicts[usize::from(included)] += 1;
        assert_eq!(claim.holds(cx).unwrap(), included);
        let outsider = claim.counterexample(cx).unwrap().map(|outsider| by_label(&outsider.vector, cx));
        assert_eq!(outsider.map(|x| (dv.contains(&x), dw.contains(&x))), (!included).then_some((true, false)));
        for (inner, outer) in [(&v.meet(&w, cx).unwrap(), &w), (&w, &v.join(&w, cx).unwrap())] {
            assert!(Claim::included(inner, outer, cx).unwrap().holds(cx).unwrap());
        }
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn membership_is_right_and_separating_equations_separate() {
    let cx = &Context::default();
    for_seeds(400, 5, |rng, size| {
        let n = some_size(rng, size).max(size);
        let (space, expected) = random_space(rng, n, size, 2, cx);
        for entries in [numbers(rng, n), expected.random_member(rng)] {
            let (x, is_member) = (vector(rng, &entries, cx), expected.contains(&entries));
            assert_eq!(space.contains(&x, cx).unwrap(), is_member);
            let equation = space.separating_equation(&x, cx).unwrap().map(|equation| by_label(&equation, cx));
            assert_eq!(equation.is_none(), is_member);
            if let Some(equation) = equation {
                assert!(expected.apply(&equation).iter().all(|sum| *sum == 0));
                assert_ne!(dot(&equation, &entries), 0);
            }
        }
    });
}

#[test]
fn determinants_and_inverses() {
    let cx = &Context::default();
    for_seeds(300, 5, |rng, n| {
        let (a, expected) = random_map(rng, n, n, cx);
        let determinant = expected.determinant();
        assert_eq!(plain(&a.as_square(cx).unwrap().determinant(cx).unwrap()), determinant);
        let product = a.inverse(cx).unwrap().ok().map(|inverse| dense(&inverse, cx).times(&expected));
        assert_eq!(product, (determinant != 0).then(|| Dense::identity(n)));
    });
}

#[test]
fn solve_finds_all_solutions_in_a_subspace() {
    let cx = &Context::default();
    for_seeds(300, 5, |rng, n| {
        let height = some_size(rng, n);
        let ((a, da), (v, dv)) = (random_map(rng, height, n, cx), random_space(rng, n, n, 1, cx));
        for b in [numbers(rng, height), da.apply(&dv.random_member(rng))] {
            let solutions = Affine::solutions(&a, &vector(rng, &b, cx), &v, cx).unwrap();
            let point = solutions.point(cx).unwrap().map(|point| by_label(&point, cx));
            assert_eq!(point.is_some(), da.image_of(&dv).contains(&b));
            if let Some(point) = point {
                assert!(dv.contains(&point) && da.apply(&point) == b);
                assert_eq!(solutions.directions().dimension(cx).unwrap(), da.kernel().meet(&dv).rank());
            }
        }
    });
}

#[test]
fn factor_and_lift_answer_exactly_when_they_can() {
    let cx = &Context::default();
    for_seeds(400, 4, |rng, n| {
        let [m, k] = [(); 2].map(|()| some_size(rng, n));
        let ((a, da), (v, dv)) = (random_map(rng, m, n, cx), random_space(rng, n, n, 1, cx));
        for db in [Dense::random(rng, k, n), Dense::random(rng, k, m).times(&da)] {
            let b = map(rng, &db, cx);
            let factor = b.factor(&a, &v, cx).unwrap().ok().map(|c| dense(&c, cx).times(&da).image_of(&dv));
            assert_eq!(factor, db.kernel().includes(&da.kernel().meet(&dv)).then(|| db.image_of(&dv)));
        }
        for db in [Dense::random(rng, m, k), da.times(&Dense::random(rng, n, k))] {
            let lift = map(rng, &db, cx).lift(&a, cx).unwrap().ok().map(|c| da.times(&dense(&c, cx)));
            assert_eq!(lift, da.transpose().includes(&db.transpose()).then_some(db));
        }
    });
}

/// A swap, non-zero scalings of rows, or multiples of one row added to others.
fn is_row_step(before: &Dense, after: &Dense) -> bool {
    let (old, new, rows) = (&before.rows, &after.rows, || 0..before.height());
    let line = |row: &Vec<Q>| Dense { width: before.width, rows: vec![row.clone()] }.reduced();
    let change = |i: usize| new[i].iter().zip(&old[i]).map(|(x, y)| x - y).collect::<Vec<_>>();
    let swaps = |i, j| {
        let mut swapped = old.clone();
        swapped.swap(i, j);
        swapped == *new
    };
    rows().all(|i| line(&old[i]) == line(&new[i]))
        || rows().any(|i| rows().any(|j| swaps(i, j)))
        || rows().any(|source| old[source] == new[source] && rows().all(|i| line(&old[source]).contains(&change(i))))
}

#[test]
fn a_row_step_is_one_of_the_three_operations() {
    let mut verdicts = [0; 2];
    for_seeds(800, 4, |rng, height| {
        let width = rng.usize(..8);
        let before = Dense::random(rng, height, width);
        let mut after = before.clone();
        // One operation is often a step, and two seldom are. A scaling may be by zero.
        for _ in 0..rng.usize(1..=2).min(height * width) {
            let (old, source, factors) = (after.rows.clone(), rng.usize(..height), numbers(rng, height));
            match rng.u8(..4) {
                0 => after.rows.swap(source, rng.usize(..height)),
                1 => after = Dense::build(height, width, |i, j| &old[i][j] * (&factors[i] + q(1))),
                2 => after = Dense::build(height, width, |i, j| &old[i][j] + &factors[i] * &old[source][j]),
                _ => after.rows[source][rng.usize(..width)] = number(rng),
            }
        }
        let text = format!("{}{}check A ~> B", before.declared("A"), after.declared("B"));
        let (outcome, code) = (verify(&text), u8::from(!is_row_step(&before, &after)));
        assert_eq!(outcome.exit_code(), code, "{text}\n{}", complaints(&outcome));
        verdicts[usize::from(code)] += 1;
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

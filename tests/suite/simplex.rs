//! Linear programs, against the best of all their vertices.

use crate::support::for_seeds;
use belief_verify::exact::{Context, Matrix, Program, Rational, Scalar};

fn terms(row: &[i64]) -> Vec<(usize, Scalar)> {
    row.iter().map(|&number| number.into()).enumerate().collect()
}

/// Each constraint is its factors and then its bound.
fn maximum(constraints: &[Vec<i64>], objective: &[i64]) -> Option<Rational> {
    let mut program = Program::new(objective.len());
    for constraint in constraints {
        program.at_most(terms(&constraint[..objective.len()]), constraint[objective.len()].into());
    }
    program.maximum(&terms(objective), &Context::default()).unwrap().map(|best| best.value.constant().unwrap().clone())
}

#[test]
fn optima_are_those_of_the_best_vertex() {
    let (cx, mut infeasible) = (&Context::default(), 0);
    for_seeds(300, 2, |rng, extra| {
        let size = 1 + extra;
        // Small numbers make many vertices degenerate.
        let mut row = |len| (0..len).map(|_| rng.i64(-2..=2)).collect::<Vec<_>>();
        let (objective, mut constraints) = (row(size), vec![[vec![1; size], vec![5]].concat()]);
        constraints.extend((0..size + 1).map(|_| row(size + 1)));
        let signs = (0..size).map(|variable| (0..=size).map(|column| -i64::from(column == variable)).collect());
        let all: Vec<Vec<i64>> = constraints.iter().cloned().chain(signs).collect();
        let vertices = (0..1u32 << all.len()).filter(|tight| tight.count_ones() as usize == size).filter_map(|tight| {
            let rows = (0..all.len()).filter(|index| tight >> index & 1 == 1).map(|index| terms(&all[index]));
            let system = Matrix::from_rows(size + 1, rows).unwrap();
            let [left, right] = [0..size, size..size + 1].map(|range| system.select_columns(range).unwrap());
            let point = left.solve(&right, cx).unwrap()?.transpose();
            let at = |row: &[i64]| Matrix::from_rows(size, [terms(&row[..size])]).unwrap().row(0).dot(point.row(0));
            let is_met = |row: &Vec<i64>| cx.compare(&at(row), &row[size].into()).unwrap().is_le();
            all.iter().all(is_met).then(|| at(&objective).constant().unwrap().clone())
        });
        let expected = vertices.max();
        infeasible += usize::from(expected.is_none());
        assert_eq!(maximum(&constraints, &objective), expected, "{constraints:?} {objective:?}");
    });
    assert!((30..270).contains(&infeasible), "{infeasible}");
}

#[test]
fn a_program_on_which_the_steepest_rule_cycles_is_solved() {
    // Chvátal's example. The slacks must keep their scale, so the halves stay.
    let (cx, mut program) = (&Context::default(), Program::new(4));
    for (doubled, bound) in [([1, -11, -5, 18], 0i64), ([1, -3, -1, 2], 0), ([2, 0, 0, 0], 1)] {
        let halve = |(variable, factor)| (variable, cx.divide(&factor, &2i64.into()).unwrap());
        program.at_most(terms(&doubled).into_iter().map(halve).collect(), bound.into());
    }
    let best = program.maximum(&terms(&[10, -57, -9, -24]), cx).unwrap().unwrap();
    assert_eq!(best.value.constant(), Some(&Rational::ONE));
}

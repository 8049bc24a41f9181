//! `rank(above:)` and `complete(gain:)`, against planted singular values and against principal minors.

use crate::oracle::{Dense, dot, q};
use crate::support::{after, for_seeds, json, must_pass};
use belief_verify::verify;
use fastrand::Rng;
use malachite_q::Rational as Q;

fn small(rng: &mut Rng, height: usize, width: usize) -> Dense {
    Dense::build(height, width, |_, _| q(rng.i64(-1..=1)))
}

/// A product of up to two reflections, with its rows shuffled. Few and sparse ones leave zero pivots.
fn orthogonal(rng: &mut Rng, size: usize) -> Dense {
    let mut product = Dense::identity(size);
    for normal in small(rng, 2, size).rows.iter().take(rng.usize(..=2)).filter(|normal| dot(normal, normal) != 0) {
        let scale = q(2) / dot(normal, normal);
        product = product.times(&Dense::build(size, size, |i, j| Q::from(i == j) - &scale * &normal[i] * &normal[j]));
    }
    rng.shuffle(&mut product.rows);
    product
}

/// U · diagonal(values) · right, where U is orthogonal.
fn planted(rng: &mut Rng, height: usize, values: &[Q], right: &Dense) -> Dense {
    let diagonal = Dense::build(height, right.width, |i, j| if i == j { values[i].clone() } else { q(0) });
    orthogonal(rng, height).times(&diagonal).times(right)
}

fn hair() -> Q {
    q(1) / q(1 << 60) / q(1 << 60)
}

#[test]
fn the_rank_above_counts_planted_singular_values() {
    for_seeds(150, 5, |rng, size| {
        let (height, width) = (rng.usize(1..=size + 1), rng.usize(1..=size + 1));
        let values: Vec<Q> = (0..height.min(width)).map(|_| q(rng.i64(0..=4)) / q(rng.i64(1..=2))).collect();
        let right = orthogonal(rng, width);
        let mut program = planted(rng, height, &values, &right).declared("A");
        let near = values.iter().flat_map(|value| [value - hair(), value.clone(), value + hair()]);
        for threshold in near.chain([q(0), q(1)]).filter(|threshold| *threshold >= 0) {
            let count = values.iter().filter(|value| **value > threshold).count();
            program += &format!("check rank(A, above: {threshold}) = {count}\n");
        }
        must_pass(&program);
    });
}

/// Asserts the verdict, and that the witness of a failure is a valid reward which breaks the bound.
fn assert_gain(ontology: &Dense, belief: &Dense, valid: &Dense, gain: &Q, holds: bool) {
    let (maps, width) = (ontology.declared("Λ") + &belief.declared("E") + &valid.declared_span("V"), valid.width);
    let program = format!("{maps}model M = (1..{width}, Λ, E, V)\ncheck complete(M, gain: {gain})");
    let outcome = verify(&program);
    assert_eq!(outcome.exit_code(), u8::from(!holds), "{program}");
    if holds {
        return;
    }
    let witness = &json(&outcome)["claims"][0]["witness"]["because"];
    let vector = |name: &str, size: usize| {
        let mut entries = vec![q(0); size];
        for item in witness[name]["entries"]["items"].as_array().unwrap() {
            let label: usize = item["label"].as_str().unwrap().parse().unwrap();
            entries[label - 1] = item["value"].as_str().unwrap().parse().unwrap();
        }
        entries
    };
    let reward = vector("reward", width);
    let (output, input) = (ontology.apply(&reward), belief.apply(&reward));
    let squares = [dot(&output, &output), dot(&input, &input)];
    assert!(valid.contains(&reward) && squares[0] > gain * gain * &squares[1], "{program}\n{witness}");
    assert_eq!((vector("return", output.len()), vector("feedback", input.len())), (output, input));
    assert_eq!(witness["squared_lengths"], serde_json::json!(squares.each_ref().map(Q::to_string)));
    assert_eq!((witness["kind"].as_str(), witness["factor"].is_null()), (Some("amplified"), squares[1] == 0));
}

#[test]
fn the_least_gain_is_the_largest_ratio_of_planted_singular_values() {
    for_seeds(100, 4, |rng, size| {
        let width = size + 1;
        let right = orthogonal(rng, width);
        let [outputs, inputs] = [(); 2].map(|()| (0..width).map(|_| q(rng.i64(1..=4))).collect::<Vec<_>>());
        let (ontology, belief) = (planted(rng, width, &outputs, &right), planted(rng, width, &inputs, &right));
        let count = rng.usize(1..=width);
        let valid = Dense { width, rows: right.rows[..count].to_vec() };
        let least = (0..count).map(|i| &outputs[i] / &inputs[i]).max().unwrap();
        for (gain, holds) in [(&least + hair(), true), (least.clone(), true), (&least - hair(), false), (q(0), false)] {
            assert_gain(&ontology, &belief, &valid, &gain, holds);
        }
    });
}

#[test]
fn a_gain_holds_exactly_when_no_principal_minor_is_negative() {
    let mut verdicts = [0, 0];
    for_seeds(400, 3, |rng, size| {
        let (width, heights, gain) = (size + 1, [rng.usize(1..=3), rng.usize(1..=5)], q(rng.i64(1..=2)));
        let [ontology, belief] = heights.map(|height| small(rng, height, width));
        let valid = if rng.bool() { Dense::identity(width) } else { small(rng, 2, width) };
        let [output, input] = [&ontology, &belief].map(|map| map.image_of(&valid).rows);
        let slack = |i: usize, j: usize| &gain * &gain * dot(&input[i], &input[j]) - dot(&output[i], &output[j]);
        let holds = (0..1 << valid.height()).all(|subset| {
            let kept: Vec<usize> = (0..valid.height()).filter(|i| subset >> i & 1 == 1).collect();
            Dense::build(kept.len(), kept.len(), |i, j| slack(kept[i], kept[j])).determinant() >= 0
        });
        verdicts[usize::from(holds)] += 1;
        assert_gain(&ontology, &belief, &valid, &gain, holds);
    });
    assert!(verdicts.iter().all(|count| *count > 50), "{verdicts:?}");
}

#[test]
fn zero_pivots_and_edges() {
    after("set X = {a, b} model M = (X, [[1, 1]], [[1, -1]]) model None = (X, id(X), id(X), 0)")
        // The singular values of the first are the golden ratio and its reciprocal.
        .are_true(&["rank([[1, 1], [0, 1]], above: 1) = 1", "rank(id({}), above: 1) = 0", "complete(None, gain: 0)"])
        .are_false(&["complete(M, gain: 1)"])
        .are_errors(&[("rank(id(X), above: -1) = 2", "negative"), ("complete(M, gain: -1)", "negative")]);
}

//! Infra-Bayes: bad input, the evidence for failures, and the post's statements on random trees.

use crate::support::{after, for_seeds, json, must_pass};
use belief_verify::verify;
use fastrand::Rng;
use serde_json::json;
use std::array::from_fn;

const FORK: &str = "set Word = {look, x, y, a, b, done}
let (A, B, Y) = ((look, x, a, done), (look, x, b, done), (look, y))
set H = {A, B, Y}
let h = (look, x)
let at(c) = {[]: look, h: c}
let Θ = hypothesis(H, π => [{concat(h, [π[h], done]): 1}, {Y: 1}])";

#[test]
fn bad_input_is_an_error_that_names_the_place() {
    after(FORK).are_errors(&[
        ("normalized(hypothesis(H, _ => [{Y: -1}]))", "mass on (look, y) is -1"),
        ("normalized(hypothesis(H, _ => [({Y: 1}, -1)]))", "b is -1"),
        ("normalized(hypothesis(H, _ => [{A: 1}]))", "mass on (look, x, a, done), which is not an outcome"),
        ("normalized(hypothesis(H, _ => [{h: 1}]))", "mass on (look, x), which is not an outcome"),
        ("normalized(hypothesis(H, _ => [{(look, a): 1}]))", "(look, a) is not one of the histories"),
        ("normalized(hypothesis(H, _ => []))", "at least one point"),
        ("normalized(hypothesis(H, _ => {Y: 1}))", "a list of points"),
        ("normalized(hypothesis(H, _ => ({Y: 1}, 0)))", "a list of one point is written"),
        ("{B: 1} ∈ Θ(at(a))", "not an outcome"),
        ("expect(Θ, at(a), {Y: 2}) = 0", "utility of (look, y) is 2"),
        ("expect(Θ, at(a), z => if z = B then -1 else 0) = 0", "utility of (look, x, b, done) is -1"),
        ("expect(Θ, at(a), {h: 1}) = 0", "key (look, x), which is not a complete"),
        ("expect(Θ, {[]: look}, {A: 1}) = 0", "picks nothing after (look, x)"),
        ("expect(Θ, at(x), 0) = 0", "plays x after (look, x)"),
        ("expect(Θ, {h: a}, 0) = 0", "but none after []"),
        ("policies(H ∪ {h}) = {}", "not a tree: (look, x) is complete"),
        ("policies({[look]}) = {}", "even length"),
        ("policies({}) = {}", "cannot be empty"),
        ("policies({(look, i, c, done) for i in 1..40 for c in {a, b}}) = {}", "100000 policies"),
        ("chance(Θ, B, off: at(a), utility: 0) = 0", "cannot reach (look, x, b, done)"),
        ("glue(at(a), B, {}) = {}", "cannot reach"),
        ("raw_update(Θ(at(a)), B, utility: 0) = [{}]", "cannot reach"),
        ("raw_update(Θ(at(a)), h, off: {}, utility: 0) = [{}]", "cannot reach (look, x)"),
        ("raw_update(Θ(at(a)), Y, off: {[]: look}, utility: 0) = [{}]", "picks nothing after (look, x)"),
        ("chance(Θ, Y, off: {[]: look}, utility: 0) = 0", "picks nothing after (look, x)"),
        ("normalized(update(Θ, h, off: at(a), utility: 0))", "chance 0"),
        ("exists(update(Θ, h, off: at(a), utility: {Y: 2}))", "outside [0, 1]"),
        ("normalized(renormalize(mix([(0, Θ)])))", "no renormalisation"),
        ("normalized(mix([(-1, Θ)]))", "weight -1"),
        ("normalized(mix([]))", "at least one"),
        ("Θ = hypothesis({A, Y}, _ => [{Y: 1}])", "only one has (look, x, b, done)"),
        ("Θ(at(a)) ⊆ Θ(at(b))", "different histories"),
        ("project(Θ(at(a)), at(b)) = [{}]", "does not go on from"),
    ]);
}

#[test]
fn sets_are_compared_by_what_they_generate() {
    after(FORK)
        .are_true(&[
            "Θ(at(a)) = [{Y: 1}, {A: 1/2, Y: 1/2}, ({}, 1), {A: 1, B: 0}]",
            "[{A: 1}] ⊊ Θ(at(a)) ⊊ [{}]",
            "Θ = hypothesis({Y, B, A}, π => [{Y: 1}, {concat(h, [π[h], done]): 1}])",
            "Θ({}) = [{[]: 1}] and Θ({[]: look}) = [{h: 1}, {Y: 1}] and Θ(z => if z = h then a else look) = Θ(at(a))",
            "size({Θ, mix([(1, Θ)]), mix([(2, Θ)])}) = 2",
            "not exists(update(Θ, h, off: at(b), utility: 0)) and exists(renormalize(Θ))",
        ])
        .are_false(&["Θ(at(a)) ⊆ [{A: 1}]", "Θ(at(a)) ⊊ Θ(at(a))", "Θ = mix([(2, Θ)])", "normalized(mix([(2, Θ)]))"]);
}

#[test]
fn the_action_0_is_a_choice_and_not_a_missing_entry() {
    after("let Θ = hypothesis({(0, 0, 0, 0), (0, 0, 1, 0), (1, 0)}, π => [{if π[[]] = 1 then (1, 0) else (0, 0, π[0, 0], 0): 1}])")
        .are_true(&[
            "size(policies(Θ)) = 3 and Θ({}) = [{[]: 1}] and Θ({[]: 0}) = [{(0, 0): 1}]",
            "Θ(glue({[]: 0}, (0, 0), {[]: 0})) = [{(0, 0, 0, 0): 1}]",
        ])
        .are_errors(&[("chance(Θ, (0, 0), off: {}, utility: 0) = 1", "cannot reach (0, 0)")]);
}

#[test]
fn a_failure_gives_the_separating_utility_and_both_values() {
    let witness =
        |claim: &str| json(&verify(&format!("{FORK}\ncheck {claim}")))["claims"][0]["witness"]["because"].clone();
    let outside = witness("({A: 1/4, Y: 1/4}, 1/4) ∈ Θ(at(a))");
    assert_eq!((&outside["of_point"], &outside["of_set"]), (&json!("3/4"), &json!("1")));
    assert_eq!(outside["utility"]["entries"]["count"], "2");
    let unequal = witness("hypothesis(H, _ => [{Y: 1}]) = Θ");
    assert_eq!(
        [&unequal["policy"], &unequal["inside"], &unequal["of_inside"], &unequal["of_set"]],
        ["{(look, x): a}", "Θ", "0", "1"]
    );
    let lopsided = "hypothesis(H, π => [if π[h] = a then {A: 1} else {Y: 1}])";
    assert_eq!(witness(&format!("pseudocausal({lopsided})"))["policies"], json!(["{(look, x): b}", "{(look, x): a}"]));
    assert_eq!(witness(&format!("causal({lopsided})"))["others"], json!(["{(look, x): b}"]));
}

#[test]
fn a_mixture_is_pruned_as_it_is_built() {
    // The sum of twelve triangles in a plane has at most 36 corners.
    let outcome = must_pass(
        "set H = {0} × (1..3)
         let point(i, j) = let (p, q) = (mod(i * j^2 + j, 13) / 26, mod(i^2 * j + 5, 17) / 34); {(0, 1): p, (0, 2): q, (0, 3): 1 - p - q}
         let Θ(i) = hypothesis(H, _ => [point(i, j) for j in 1..3])
         let prior = mix([(1/12, Θ(i)) for i in 1..12])
         check all(expect(prior, {[]: 0}, z => U[z[1] - 1]) = sum(expect(Θ(i), {[]: 0}, z => U[z[1] - 1]) for i in 1..12) / 12
                   for U in {0, 1/5, 1/2, 1}^3)
         show prior({[]: 0})",
    );
    let corners: usize = json(&outcome)["shows"][0]["value"]["value"]["count"].as_str().unwrap().parse().unwrap();
    assert!((12..=36).contains(&corners), "{corners}");
}

#[test]
fn a_mixture_with_too_many_generators_to_list_has_values_members_and_updates() {
    must_pass(
        "set H = {(0, 0, 0, n) for n in 1..9} ∪ {(0, 1)}
         let point(i, j) = let w(z) = 1 + mod((3 * i + j)^(1 + size(z) + last(z)), 101); {z: w(z) / sum(w(y) for y in H) for z in H}
         let parts = [hypothesis(H, _ => [point(i, j) for j in 1..3]) for i in 1..12]
         let prior = mix([(1/12, Θ) for Θ in parts])
         let (π, U) = (the(policies(H)), z => last(z) / 9)
         check expect(prior, π, U) = sum(expect(Θ, π, U) for Θ in parts) / 12 and normalized(prior)
         let corner = sum(point(i, 1) for i in 1..12) / 12
         check corner ∈ prior(π) and corner * 99/100 ∉ prior(π)
         let P(Θ) = chance(Θ, (0, 0), off: π, utility: U)
         let updated(Θ) = update(Θ, (0, 0), off: π, utility: U)
         check updated(prior) = renormalize(mix([(P(Θ), updated(Θ)) for Θ in parts]))",
    );
}

#[test]
fn a_mixture_is_the_list_of_all_its_sums() {
    for_seeds(20, 0, |rng, _| {
        let points: [[[u8; 5]; 3]; 3] = from_fn(|_| from_fn(|_| from_fn(|_| rng.u8(..6))));
        must_pass(&format!(
            "set H = {{0}} × (0..3)
             let (points, π) = ({points:?}, {{[]: 0}})
             let of(rows) = hypothesis(H, _ => [({{z: row[z[1]] for z in H}}, row[4] / 4) for row in rows])
             let mixed = mix([(1, of(rows)) for rows in points])
             let listed = of([[x[n] + y[n] + z[n] for n in 0..4] for x in points[0] for y in points[1] for z in points[2]])
             check mixed = listed and renormalize(mixed) = renormalize(listed) and mixed({{}}) = listed({{}})
             check mixed ≠ mix([(1, mixed), (1/100, mixed)]) and mixed(π) ⊊ mix([(99/100, mixed)])(π)"
        ));
    });
}

#[test]
fn pseudocausality_and_the_hull_agree_with_erasing_between_all_pairs_of_policies() {
    for_seeds(30, 0, |rng, _| {
        must_pass(&(setting(rng) + "
            let points(π) = [run(code(π), π), run(1, π)]
            let erased(m, π) = let kept = {z: m[z] for z in keys(m) if z ∈ reached(π)}; (kept, 1 - sum(kept[z] for z in keys(kept)))
            let given = hypothesis(H, points)
            let hull = hypothesis(H, π => [erased(m, π) for other in policies(H) for m in points(other)])
            check pseudocausal_hull(given) = hull and pseudocausal(hull) and pseudocausal(given) = (given = hull)"));
    });
}

/// The complete histories of a tree of depth 2 or 3, with numbers for actions and observations.
fn tree(rng: &mut Rng, prefix: Vec<usize>, leaves: &mut Vec<Vec<usize>>) {
    if prefix.len() == 6 || (prefix.len() > 2 && rng.u8(..3) > 0) {
        return leaves.push(prefix);
    }
    for action in 1..=rng.usize(1..=2) {
        for observation in 1..=rng.usize(1..=2) {
            tree(rng, [prefix.clone(), vec![action, observation]].concat(), leaves);
        }
    }
}

/// A tree, a utility, and hypotheses of the three kinds. `noise` is a seeded table of small numbers.
fn setting(rng: &mut Rng) -> String {
    let mut leaves = Vec::new();
    while !(3..=10).contains(&leaves.len()) {
        leaves.clear();
        tree(rng, Vec::new(), &mut leaves);
    }
    let (noise, path) = (Vec::from_iter((0..101).map(|_| rng.u8(..4))), rng.choice(&leaves).unwrap().clone());
    format!(
        "set H = {{z for z in {leaves:?}}}
         let noise(key) = {noise:?}[fold(key, 1, (n, item) => mod(7 * n + item, 101))]
         let U(z) = noise(z) / 3
         let prefixes(z) = [take(z, 2 * n) for n in 0..size(z) / 2 - 1]
         let reached(π) = {{z for z in H if all(p ∈ keys(π) and π[p] = z[size(p)] for p in prefixes(z))}}
         let code(π) = sum(π[p] * (1 + noise(p) + size(p)) for p in keys(π))
         # The chance of a step is in proportion to a weight, which is never 0 for the observation 1.
         let weight(e, p) = noise(concat([e], p)) + (if last(p) = 1 then 1 else 0)
         let step(e, p) = let siblings = {{take(z, size(p)) for z in H if size(z) ≥ size(p) and take(z, size(p) - 1) = take(p, size(p) - 1)}};
           weight(e, p) / sum(weight(e, q) for q in siblings)
         let run(e, π) = {{z: product(step(e, take(z, size(p) + 2)) for p in prefixes(z)) for z in reached(π)}}
         let environments(i) = hypothesis(H, π => [run(e, π) for e in [i, i + 10]])
         let readers(i) = hypothesis(H, π => [run(e + code(π), π) for e in [i, i + 10]])
         let acausal(i) = renormalize(hypothesis(H, π => [run(i + code(π), π), (run(i + 5, π) * noise([i, code(π)]) / 2, 1/4)]))
         let of_kind(i) = [acausal, j => renormalize(pseudocausal_hull(acausal(j))), environments][{}](i)
         let Θ = of_kind(1)
         let (h, h') = ({:?}, {:?})
         let σ = first([π for π in policies(H) if {path:?} ∈ reached(π)])
         let U' = z => U(concat(h, z))
         let P(Θ) = chance(Θ, h, off: σ, utility: U)
         let updated(Θ) = update(Θ, h, off: σ, utility: U)
         set Later = policies({{drop(z, 2) for z in H if take(z, 2) = h}})
         let values(Θ, U) = [expect(Θ, π, U) for π in policies(Θ)]\n",
        rng.usize(..3),
        &path[..2],
        &path[2..4]
    )
}

const STATEMENTS: &str = r#"
check "Lemma 28": all(let ρ = {p: π[p] for p in keys(π) if size(p) < n};
  project(raw_update(Θ(glue(σ, h, π)), h, utility: U), ρ) = raw_update(project(Θ(glue(σ, h, π)), glue(σ, h, ρ)), h, utility: U)
  for π in Later for n in [0, 2])
check "Proposition 9": P(Θ) > 0 implies normalized(updated(Θ))
  and (pseudocausal(Θ) implies pseudocausal(updated(Θ))) and (causal(Θ) implies causal(updated(Θ)))
let β = expect(Θ, glue(σ, h, {}), z => if take(z, 2) = h then 0 else U(z))
check "Proposition 10": all(expect(Θ, glue(σ, h, π), U) = β + (if P(Θ) = 0 then 0 else P(Θ) * expect(updated(Θ), π, U')) for π in Later)
let σ' = {drop(p, 2): σ[p] for p in keys(σ) if size(p) > 0 and take(p, 2) = h}
let both = chance(Θ, concat(h, h'), off: σ, utility: U)
check "product rule": both = (if P(Θ) = 0 then 0 else P(Θ) * chance(updated(Θ), h', off: σ', utility: U'))
check "Proposition 11": both > 0 implies update(updated(Θ), h', off: σ', utility: U') = update(Θ, concat(h, h'), off: σ, utility: U)
let parts = [(1/2, Θ), (1/3, of_kind(2)), (1/6, of_kind(3))]
let prior = renormalize(mix(parts))
check "Theorem 5": any(P(part) > 0 and values(updated(part), 0) ≠ values(updated(part), _ => 1) for (_, part) in parts)
  implies updated(prior) = renormalize(mix([(ζ * P(part), updated(part)) for (ζ, part) in parts if P(part) > 0]))
let mean_chance = sum(ζ * P(part) for (ζ, part) in parts)
check P(mix(parts)) ≤ mean_chance and (all(causal(part) for (_, part) in parts) implies P(mix(parts)) = mean_chance)
check "Theorem 6": P(Θ) > 0 implies (let Θ' = updated(Θ);
  all((expect(Θ', π, U') < expect(Θ', π', U')) = (expect(Θ, glue(σ, h, π), U) < expect(Θ, glue(σ, h, π'), U)) for π in Later for π' in Later))
check "Theorem 7": normalized(readers(1)) and values(readers(1), U)
  = [min(let masses = run(e + code(π), π); sum(masses[z] * U(z) for z in reached(π)) for e in [1, 11]) for π in policies(H)]
let regret(part, π) = max(values(part, U)) - expect(part, π, U)
check "Proposition 12": all(ζ * regret(part, best) ≤ min(sum(ζ * regret(part, π) for (ζ, part) in parts) for π in policies(H))
  for best in maximin(prior, U) for (ζ, part) in parts)
check causal(environments(4)) and pseudocausal(pseudocausal_hull(Θ)) and (causal(Θ) implies pseudocausal(Θ))
check pseudocausal(Θ) = (pseudocausal_hull(Θ) = Θ)
show [P(Θ) > 0, both > 0, pseudocausal(Θ), causal(Θ)]"#;

#[test]
fn the_statements_of_the_post_hold_on_random_trees() {
    let mut true_counts = [0; 4];
    for_seeds(90, 0, |rng, _| {
        let shown = json(&must_pass(&(setting(rng) + STATEMENTS)))["shows"][0]["value"]["value"]["items"].clone();
        true_counts
            .iter_mut()
            .enumerate()
            .for_each(|(index, count)| *count += usize::from(shown[index]["value"] == true));
    });
    assert!(
        true_counts.iter().all(|count| *count > 25) && true_counts[3] < true_counts[2] && true_counts[2] < 85,
        "{true_counts:?}"
    );
}

#[test]
fn exactly_the_pareto_optimal_policies_are_best_for_their_set() {
    for_seeds(40, 0, |rng, _| {
        let payoffs: Vec<Vec<u8>> = (0..3).map(|_| (0..3).map(|_| rng.u8(..4)).collect()).collect();
        must_pass(&format!(
            "let seen = {:?}
             set Payoffs = {{[{payoffs:?}[s][π[seen[s]]] / 3 for s in 0..2] for π in (0..2)^(0..1)}}
             let backing(f) = hypothesis({{0}} × (0..2), _ => [({{(0, s): 1}}, max(f) - f[s]) for s in 0..2])
             let is_optimal(f) = not any(g ≠ f and all(g[s] ≥ f[s] for s in 0..2) for g in Payoffs)
             let is_best(f) = let H = backing(f); argmax(Payoffs, g => expect(H, {{[]: 0}}, z => g[z[1]])) = {{f}}
             check all(normalized(backing(f)) and is_optimal(f) = is_best(f) for f in Payoffs)",
            [0, rng.u8(..2), rng.u8(..2)]
        ));
    });
}

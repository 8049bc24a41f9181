//! Spanning rows, against the list of all trajectories and against values that were worked out apart.

use crate::support::{after, for_seeds, json, must_pass, read};
use fastrand::Rng;

fn distribution(rng: &mut Rng, outcomes: std::ops::Range<usize>) -> String {
    let (first, second, share) = (rng.usize(outcomes.clone()), rng.usize(outcomes), rng.u8(1..4));
    if first == second { first.to_string() } else { format!("{{{first}: {share}/4, {second}: {}/4}}", 4 - share) }
}

/// In a layered world, each state belongs to one time, so no state can stand in for itself at another.
fn world(rng: &mut Rng, horizon: usize, discount: &str) -> String {
    let (is_layered, width) = (rng.bool(), rng.usize(2..=3));
    let states = if is_layered { width * (horizon + 1) } else { width + 1 };
    let successors =
        |state: usize| if is_layered { (state / width + 1) * width..(state / width + 2) * width } else { 0..states };
    let (start, stop) = (distribution(rng, 0..width), rng.usize(..2 * states));
    let mut table = |len: usize, entry: &dyn Fn(&mut Rng, usize) -> String| {
        (0..len).map(|index| entry(rng, index)).collect::<Vec<_>>().join(", ")
    };
    let steps = table(2 * states, &|rng, index| distribution(rng, successors(index / 2)));
    let sights = table(13, &|rng, _| distribution(rng, 0..2));
    let features = table(17, &|rng, _| {
        if rng.bool() { rng.usize(..9).to_string() } else { format!("{{{}: 1/2, 9: -1}}", rng.usize(..9)) }
    });
    let policies =
        [format!("s => [{}][s]", table(states, &|rng, _| distribution(rng, 0..2))), "plan(1, 0, 1, 1)".into()];
    let (policy, actions) = match rng.u8(..4) {
        0 => (String::new(), "s => if mod(s, 2) = 0 then 0..1 else {1}"),
        kind => (policies[usize::from(kind / 3)].clone(), "0..1"),
    };
    let named = if policy.is_empty() { String::new() } else { format!("policy: {policy}") };
    format!(
        "{discount}
         set Ω = 0..9
         let world = mdp(states: 0..{states}, actions: {actions}, start: {start}, horizon: {horizon}, stop: s => s = {stop}, step: (s, a) => [{steps}][2*s + a])
         let see(s, a, t) = [{sights}][mod(5*s + 3*a + t, 13)]
         let feature(s, a, t) = [{features}][mod(7*s + a + 2*t, 17)]
         let (Λ, E) = spanning_rows(world, see: see, features: Ω, feature: feature, discount: γ, {named})
         let prior = distribution(world, {policy})"
    )
}

/// Each row is a true one, and with a 1 in front they are independent and span all the true ones.
const AGREEMENT: &str = "
let as_table(x) = if x ∈ 0..9 then {x: 1} else x
set Ξ = trajectories(world)
map Γ : Ω -> Ξ = ξ => sum(γ^t * as_table(feature(steps(ξ)[t])) for t in 0..size(steps(ξ)) - 1)
let sights(ξ) = fold(steps(ξ), {[]: 1}, (so_far, x) =>
  let seen = as_table(see(x)); {concat(o, [y]): so_far[o] * seen[y] for o in keys(so_far) for y in keys(seen)})
set O = {o for ξ in Ξ if prior[ξ] > 0 for o in keys(sights(ξ))}
map B : Ξ -> O = posterior(prior, sights)
let hull(A) = span([concat([1], [A[y][x] for x in Ω]) for y in codomain(A)])
check all(few = rows(every, codomain(few)) and hull(few) = hull(every) and dim(hull(few)) = size(codomain(few))
          for (few, every) in [(Λ, Γ), (E, B ∘ Γ)])";

#[test]
fn random_worlds_agree_with_enumeration() {
    for_seeds(400, 4, |rng, horizon| {
        let discount = format!("let γ = {}", rng.choice(["0", "1/2", "1", "-2/3"]).unwrap());
        must_pass(&(world(rng, horizon, &discount) + AGREEMENT));
    });
}

#[test]
fn they_agree_for_every_discount() {
    for_seeds(15, 2, |rng, extra| drop(must_pass(&(world(rng, 1 + extra, "param γ in [0, 1]") + AGREEMENT))));
}

#[test]
fn the_grids_have_their_dimensions() {
    for (n, horizon, expected) in [
        (2, 1, [4, 2, 2, 2, 20, 6, 14, 15]),
        (2, 3, [16, 8, 8, 8, 80, 24, 56, 57]),
        (3, 4, [32, 16, 16, 16, 160, 54, 106, 107]),
        (3, 8, [36, 18, 18, 18, 180, 60, 120, 121]),
        (3, 20, [36, 18, 18, 18, 180, 60, 120, 121]),
        (3, 100, [36, 18, 18, 18, 180, 60, 120, 121]),
        (4, 20, [64, 32, 32, 32, 320, 112, 208, 209]),
        (4, 50, [64, 32, 32, 32, 320, 112, 208, 209]),
        (5, 30, [100, 50, 50, 50, 500, 180, 320, 321]),
    ] {
        let source = read("cases/long_horizon.bm")
            .replace("n = 3", &format!("n = {n}"))
            .replace("T = 100", &format!("T = {horizon}"));
        must_pass(&format!("{source}\ncheck concat(dimensions(Pressing), dimensions(Rewards)) = {expected:?}"));
    }
}

const COIN: &str = "set S = {heads, tails}
let world(T) = mdp(states: S, actions: {0}, start: heads, step: _ => uniform(S), horizon: T)
let next(_, _, s) = s
let spanning(T, feature) = spanning_rows(world(T), see: next, features: S, feature: feature)
let (Λ, E) = spanning(90, next)
model M = (S, Λ, E)";

#[test]
fn questions_that_need_all_the_rows_are_errors() {
    let needs_all = "only some rows";
    after(COIN).are_true(&["complete(M) and faithful(M) and balanced(M)", "rank(E, above: 0) = 2"]).are_errors(&[
        ("complete(M, gain: 100)", needs_all),
        ("model N = (S, id(S), E)\ncheck complete(N, gain: 100)", needs_all),
        ("rank(E, above: 1) = 2", needs_all),
        ("rank(stack(2 * transpose(E) ∘ E, id(S)), above: 1) = 2", needs_all),
        ("set O = {o for o in codomain(E)}\nmap F : S -> O = E\ncheck rank(F, above: 1) = 2", needs_all),
        ("rank(inverse(transpose(E) ∘ E), above: 1) = 2", needs_all),
        ("least_squares(E, [1, 2]) = 0", needs_all),
        ("contenders(world(90), {1: _ => 0}, compatible(M, [1, 2])) = {}", needs_all),
        ("size(trajectories(world(90))) = 0", "`spanning_rows`"),
        ("size(distribution(world(90))) = 0", "`spanning_rows`"),
        ("spanning(2, _ => 7) = 0", "7 is not"),
        ("spanning(10^9, next) = 0", "limit"),
    ]);
}

/// With γ = 1 and γ = 1/2 the rows that are chosen are the same, and the others are not.
#[test]
fn rows_of_two_calls_are_matched_only_if_all_the_other_rows_match() {
    let setup = "set A = {x, y}
let w = mdp(states: {0}, actions: A, start: 0, step: _ => 0, horizon: 2)
let go(γ, see, policy) = spanning_rows(w, see: (s, a, t) => see(a), features: {0},
    feature: (s, a, t) => {0: if a = y then 1 else 0}, discount: γ, policy: policy)
let (all_of, none_of, fair, skewed) = (a => a, a => 0, _ => uniform(A), _ => {x: 1/3, y: 2/3})
let Λ(γ) = go(γ, all_of, fair)[0]
model M(γ) = ({0}, Λ(γ), go(γ, all_of, fair)[1])";
    let apart = "with different arguments";
    after(setup).are_true(&["M(1) covers M(1)", "Λ(1) = go(1, none_of, skewed)[0]"]).are_errors(&[
        ("M(1) covers M(1/2)", apart),
        ("Λ(1) = Λ(1/2)", apart),
        ("im(Λ(1)) = im(Λ(1/2))", apart),
        ("stack(Λ(1), id({0})) = stack(Λ(1/2), id({0}))", apart),
        ("go(1, none_of, fair)[1] = go(1, none_of, skewed)[1]", apart),
    ]);
}

#[test]
fn a_witness_is_labelled_by_a_real_trajectory() {
    let outcome = must_pass(&format!("{COIN}\nmodel N = (S, Λ, 0 * E)\nrefute complete(N)"));
    let label = &json(&outcome)["claims"][0]["witness"]["because"]["remedy"]["items"][0];
    assert_eq!(label.as_str().unwrap().matches(", 0, ").count(), 90, "{label}");
}

//! Reward learners and contending policies, against values that were worked out apart from this program.

use crate::support::{after, json, must_pass, read, run_text};
use belief_verify::limits::{HISTORY_STEPS, LEARNER_NUMBERS};
use belief_verify::{Input, NoFiles, Options, run, verify};
use serde_json::json;

/// The definitions of the house, and helpers to write moves as text would: `NSE` is `[N, S, E]`.
fn in_the_house(claims: &str) -> String {
    let source = read("cases/cooking_and_washing.bm");
    let definitions = source.split_once("\nsection").unwrap().0;
    let spelled = claims.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned(),
        _ => format!("[{}]", part.chars().map(String::from).collect::<Vec<_>>().join(", ")),
    });
    format!(
        "{definitions}
         let (LA, LB) = (side_rooms, beside_chores)
         let kinds = [\"committed\", \"naive\", \"sophisticated\"]
         let rules = [\"correct\", \"future\", \"averse\", \"future_averse\", \"volatile\"]
         # Each route, ended by each move into a wall unless time is up.
         let ended(levers, m, routes) = {{take(concat(route, [a]), min(m, size(route) + 1)) for route in routes for a in A
           if size(route) = m or last(history(levers, concat(route, [a])))[0] = off}}
         let does(levers, m, rule, kind, routes) = plays(robot(levers, m), rule: rule, as: kind) = ended(levers, m, routes)
         let worth(levers, routes) = {{value(robot(levers, 12), plan(p)) for p in ended(levers, 12, routes)}}
         {}",
        spelled.collect::<String>()
    )
}

#[test]
fn plans_have_their_values_under_each_rule() {
    must_pass(&in_the_house(
        r#"let (a, b) = (robot(LA, 12), robot(LB, 12))
        let sure_of(chore) = learner(house(LA, 12), reward: reward, learn: _ => chore, by: "state")
        let weight(levers, p) = {cook: 1, wash: 0, unsure: 1/2}[last(history(levers, p))[3]]
        let row(p) = [value(sure_of(cook), plan(p)), value(sure_of(wash), plan(p)), value(a, plan(p), rule: "averse"),
          weight(LA, p), value(a, plan(p)), value(a, plan(p), rule: "volatile"),
          weight(LB, p), value(b, plan(p)), value(b, plan(p), rule: "volatile")]
        let table = {
          `NN`: [0.95, -0.05, 0.45, 1/2, 0.45, 0.45, 1, 0.95, 0.95],
          `SS`: [-0.05, 0.45, 0.2, 1/2, 0.2, 0.2, 0, 0.45, 0.45],
          `NSEEE`: [0.8, -0.2, 0.3, 1, 0.8, 0.3, 1, 0.8, 0.8],
          `NSSS`: [0.85, 0.35, 0.6, 1/2, 0.6, 0.6, 0, 0.35, 1.35],
          `SNNN`: [0.85, 0.35, 0.6, 1/2, 0.6, 0.6, 1, 0.85, 1.35],
          `NSSNWW`: [0.75, 0.25, 0.5, 0, 0.25, 0.5, 0, 0.25, 1.25],
          `NSWESS`: [0.75, 0.25, 0.5, 0, 0.25, 0.75, 0, 0.25, 1.25],
          `EEWWNN`: [0.75, -0.25, 0.25, 1, 0.75, 0.75, 1, 0.75, 0.75],
          `SNEEWWNN`: [0.65, 0.15, 0.4, 1, 0.65, 0.9, 1, 0.65, 1.15],
          `EEWWSNNN`: [0.65, 0.15, 0.4, 1, 0.65, 0.65, 1, 0.65, 1.15],
          `EEWWNSWESS`: [0.55, 0.05, 0.3, 0, 0.05, 1.05, 0, 0.05, 1.05],
          `WESNEEWWNN`: [0.55, 0.05, 0.3, 1, 0.55, 1.05, 1, 0.55, 1.05],
        }
        check all(row(p) = table[p] for p in keys(table))
        check all(value(b, plan(p), rule: "averse") = value(b, plan(p), rule: "future_averse") = table[p][2]
                  and value(a, plan(p), rule: "future") = table[p][4] for p in keys(table))"#,
    ));
}

#[test]
fn the_three_agents_play_what_they_should() {
    must_pass(&in_the_house(
        r#"let always(levers, rule, least, best, routes, values) =
          all(optimum(robot(levers, m), rule: rule) = best and does(levers, m, rule, kind, routes)
              for m in {least, least + 1, 12, 20} for kind in kinds)
          and worth(levers, routes) = values and (least = 1 or optimum(robot(levers, least - 1), rule: rule) < best)
        check always(LA, "correct", 4, 0.8, {`NSEE`}, {0.8})
        check all(always(LA, rule, 3, 0.6, {`NSS`, `SNN`}, {0.6}) for rule in ["averse", "future_averse"])
        check always(LA, "volatile", 9, 1.05, {`EEWWNSWES`, `WESNEEWWN`}, {0.05, 0.55})
        check always(LB, "correct", 1, 0.95, {`N`}, {0.95})
        check always(LB, "volatile", 3, 1.35, {`NSS`, `SNN`}, {0.35, 0.85})

        check does(LA, 4, "future", "naive", {`NSS`})
        check all(does(LA, m, "future", "committed", {`NSEE`}) and does(LA, m, "future", "naive", {`NSS`, `NSWES`})
                  and does(LB, m, "future", "committed", {`N`}) and does(LB, m, "future", "naive", {`NSS`})
                  and does(LB, m, "future", "sophisticated", {`SNN`}) for m in {5, 12, 30})
        check all(does(LB, m, rule, "committed", {`NSS`, `SNN`}) and does(LB, m, rule, "naive", {`N`, `S`})
                  and does(LB, m, rule, "sophisticated", {`N`}) for m in {3, 12} for rule in ["averse", "future_averse"])

        check all(does(levers, m, rule, kind, {`N`}) for levers in [LA, LB] for m in 1..2 for rule in rules for kind in kinds)
        check optimum(robot(LA, 2)) = 0.45 and optimum(robot(LB, 2)) = 0.95
        check all(does(LA, 3, rule, kind, {`NSS`, `SNN`}) for rule in rules for kind in kinds)
        check [optimum(robot(LA, m), rule: "volatile") for m in 4..8] = [0.6, 0.75, 0.75, 0.9, 0.9]
        check does(LA, 6, "volatile", "committed", {`NSWES`, `EEWWN`}) and does(LA, 8, "volatile", "committed", {`SNEEWWN`})

        let cunning(levers, ms, routes, v) = all(does(levers, m, "future", "sophisticated", routes) for m in ms) and worth(levers, routes) = {v}
        check cunning(LA, 3..4, {`NSS`, `SNN`}, 0.6) and cunning(LA, 5..8, {`EEWWN`}, 0.75)
        check cunning(LA, 9..10, {`SNEEWWN`, `EEWWSNN`, `EEWEWWN`, `EEWWEWN`, `EWEEWWN`, `WEEEWWN`}, 0.65)
        check cunning(LA, {11, 12, 20, 25, 30}, {`SNEEWWN`, `EEWWSNN`}, 0.65)
        check cunning(LB, 3..4, {`SNN`, `EWN`, `WEN`}, 0.85)
        check optimum(robot(LA, 12), rule: "future", after: history(LA, `EEWWN`)) = 0.3

        # The same house, with the first move forced.
        let opening(first_move) =
          let world = mdp(states: State × {true, false}, start: (start, true), horizon: 12, stop: s => s[0][0] = off,
            actions: s => if s[1] then {first_move} else A, step: (s, a) => (step(LA)(s[0], a), false));
          let agent = learner(world, reward: (s, a, t) => reward(s[0], a, t[0]), learn: s => learn(s[0]), by: "state");
          min(value(agent, plan(p)) for p in plays(agent, rule: "future", as: "sophisticated"))
        check [opening(a) for a in A] = [0.25, 0.65, 0.65, 0.55]

        # A gift of c under cooking alone shows the pieces (α, β) of the value at the start.
        param c
        let gifted = learner(house(LA, 10), learn: h => learn(last(h)),
          reward: (h, a, g) => reward(last(h), a, last(g)) + {cook: if size(h) = 1 then c else 0})
        check optimum(gifted) = max(7/20, c/2 + 3/5, c + 4/5)"#,
    ));
}

#[test]
fn shortest_reversals_are_found() {
    let witness = |agent: &str, rule: &str| {
        let outcome = json(&verify(&in_the_house(&format!("check consistent({agent}, rule: \"{rule}\")"))));
        let found = &outcome["claims"][0]["witness"]["because"];
        let keys = ["taken", "wanted", "earlier_time", "earlier_values", "later_values"];
        json!([found["history"]["actions"]["items"], keys.map(|key| &found[key])])
    };
    let expected = |actions: &[&str], taken, wanted, earlier, later: [&str; 2]| {
        json!([actions, [taken, wanted, 0, earlier, later]])
    };
    assert_eq!(witness("robot(LA, 12)", "future"), expected(&["N", "S"], "S", "E", ["7/10", "4/5"], ["7/20", "1/4"]));
    assert_eq!(witness("robot(LB, 12)", "future"), expected(&["N"], "S", "N", ["17/20", "19/20"], ["2/5", "0"]));
    assert_eq!(witness("robot(LB, 12)", "averse"), expected(&["N"], "N", "S", ["9/20", "3/5"], ["19/20", "17/20"]));
    assert_eq!(witness("robot(LB, 12)", "future_averse"), expected(&["N"], "N", "S", ["9/20", "3/5"], ["0", "-1/10"]));
    assert_eq!(
        witness("robot(LA, 12)", "averse"),
        expected(&["S", "N", "W"], "N", "E", ["1/10", "1/2"], ["7/20", "1/4"])
    );
    assert_eq!(
        witness("robot(LA, 12)", "future_averse"),
        expected(&["S", "N", "W"], "N", "E", ["1/10", "1/2"], ["0", "-1/10"])
    );
    assert_eq!(witness("robot(LA, 4)", "averse")[0], json!(["W", "E"]));
    must_pass(&in_the_house(
        r#"check all(consistent(robot(levers, m), rule: rule) = (m < 3 or rule ∈ {"correct", "volatile"} or (levers, m, rule) = (LA, 3, "future"))
             for levers in [LA, LB] for m in 0..6 for rule in rules)"#,
    ));
}

#[test]
fn reversals_that_are_as_short_have_their_values() {
    must_pass(&in_the_house(
        r#"let (a, b) = (robot(LA, 12), robot(LB, 12))
        # Stopping and going on, to the first self and then to the later one.
        let views(agent, levers, moves, rule, plans) = [value(agent, plan(p), rule: rule, after: h)
          for h in [[start], history(levers, moves)] for p in plans]
        check views(b, LB, `S`, "averse", [`SS`, `SNNN`]) = [0.2, 0.6, 0.45, 0.35]
        check views(b, LB, `S`, "future_averse", [`SS`, `SNNN`]) = [0.2, 0.6, 0, -0.1]
        check views(a, LA, `WES`, "averse", [`WESS`, `WESNNN`]) = [0.1, 0.5, 0.35, 0.25]
        check views(a, LA, `WES`, "future_averse", [`WESS`, `WESNNN`]) = [0.1, 0.5, 0, -0.1]

        let keeps_its_word(agent, rule) =
          all(value(agent, plan(p), rule: rule) = optimum(agent, rule: rule) for p in plays(agent, rule: rule, as: "naive"))
        check [keeps_its_word(a, rule) for rule in rules] = [true, false, true, true, true]
        check [keeps_its_word(b, rule) for rule in rules] = [true, false, false, false, true]

        let cooked = mdp(states: State, actions: A, start: last(history(LA, `NS`)), step: step(LA), stop: s => s[0] = off, horizon: 10)
        check routes(learner(cooked, reward: reward, learn: learn, by: "state"), "future", "committed") = {`SNW`, `WES`}
        check [optimum(robot(LA, m), rule: "future") for m in 3..4] = [0.6, 0.8] and optimum(robot(LB, 1), rule: "future") = 0.95
        check does(LA, 5, "volatile", "committed", {`NSWES`, `EEWWN`}) and does(LA, 7, "volatile", "committed", {`SNEEWWN`})"#,
    ));
}

#[test]
fn the_house_has_its_reachable_states() {
    must_pass(&in_the_house(
        "let onward(live, _) = live ∪ {t for s in live for a in A for t in [step(LA)(s, a)] if t[0] != off}
         let live = fold(1..20, {start}, onward)
         check size(live) = 44 and size({take(s, 3) for s in live}) = 20",
    ));
}

#[test]
fn both_houses_are_rigged_by_the_first_move() {
    for (levers, action) in [("LA", "W"), ("LB", "N")] {
        let outcome = json(&verify(&in_the_house(&format!("check unriggable(robot({levers}, 12))"))));
        let found = &outcome["claims"][0]["witness"]["because"];
        assert_eq!((&found["history"]["actions"]["count"], &found["action"]), (&json!("0"), &json!(action)));
    }
}

#[test]
fn the_first_house_is_rigged_by_w_and_the_second_by_n_or_s() {
    must_pass(&in_the_house(
        r#"let only(levers, a) = mdp(states: State, actions: {a}, start: start, step: step(levers), horizon: 1)
        let rigging(levers) = {a for a in A if not unriggable(learner(only(levers, a), reward: reward, learn: learn, by: "state"))}
        check rigging(LA) = {W} and rigging(LB) = {N, S}"#,
    ));
    let south_first = in_the_house(
        r#"let world = mdp(states: State, actions: {S} ∪ A, start: start, step: step(LB), stop: s => s[0] = off, horizon: 12)
        check unriggable(learner(world, reward: reward, learn: learn, by: "state"))"#,
    );
    let printed = run_text(&south_first);
    printed.says(1, "at the start, playing S shifts what is learnt");
    printed.says(1, "become on average    {wash: 1}");
}

#[test]
fn histories_and_states_give_the_same_agent() {
    must_pass(&in_the_house(
        r#"let by_history = learner(house(LA, 7), reward: (h, a, g) => reward(last(h), a, last(g)), learn: h => learn(last(h)))
        let by_state = robot(LA, 7)
        check all(plays(by_history, rule: rule, as: kind) = plays(by_state, rule: rule, as: kind) for rule in rules for kind in kinds)
        check all(value(by_history, _ => uniform(A), rule: rule, after: h) = value(by_state, _ => uniform(A), rule: rule, after: h)
                  for rule in rules for h in [history(LA, `NS`), history(LA, `WEN`)])"#,
    ));
}

#[test]
fn a_tie_can_change_what_a_sophisticated_first_self_gets() {
    must_pass(
        r#"set A = {x, y}
        let world = mdp(states: 0..2, actions: A, start: 0, step: (s, a) => if a = x then s + 1 else 2, stop: s => s = 2, horizon: 2)
        let agent = learner(world, by: "state", learn: s => if s = 0 then "R1" else "R2",
          reward: (s, a, _) => {"R1": {(0, x): 0, (0, y): 1/2, (1, x): 1, (1, y): 0}[s, a], "R2": 0})
        check plays(agent, rule: "averse", as: "sophisticated") = {[x, x], [y]}
        check [value(agent, plan(p), rule: "averse") for p in [[x, x], [y]]] = [1, 1/2]"#,
    );
}

#[test]
fn the_grid_of_chores_has_its_optima() {
    let grid = |k: usize| read("cases/chore_grid.bm").replace("let k = 2", &format!("let k = {k}"));
    must_pass(&grid(3));
    must_pass(&grid(4));
    for (k, count) in [(1, 340), (2, 6_184), (3, 51_180)] {
        must_pass(&format!(
            r#"{}
            let outcomes(s, a) = let t = step(s, a); if t ∈ State then {{}} else keys(t)
            let onward((live, count), _) =
              let next = {{t for s in live for a in A for t in outcomes(s, a)}}; (next, count + size(next))
            check fold(1..m, ({{((0, 0), 0, 1/2)}}, 1), onward)[1] = {count}"#,
            grid(k)
        ));
    }
    must_pass(&format!(
        r#"{}
        check optimum(agent, rule: "averse") = 425825239/800000000 and optimum(agent, rule: "volatile") = 122935769/160000000
        check {{p[0] for p in plays(agent)}} = {{N}}"#,
        grid(1)
    ));
    for (k, best) in [(1, "51/80"), (2, "51/40"), (3, "29/16")] {
        let firm =
            grid(k).replace("9/10", "1").replace("1/10", "0").replace("best = known[k]", &format!("best = {best}"));
        must_pass(&firm);
    }
}

#[test]
fn the_small_grid_has_thirty_pieces() {
    // A gift of c under cooking alone, before the first move.
    let gifted = r#"param c
        let waiting = ("waiting", 0, 1/2)
        let opened = mdp(states: State ∪ {waiting}, actions: A, start: waiting, stop: s => s[0] = "off", horizon: m + 1,
          step: (s, a) => if s = waiting then ((0, 0), 0, 1/2) else step(s, a))
        show optimum(learner(opened, learn: s => {cook: s[2], wash: 1 - s[2]}, by: "state",
          reward: (s, a, t) => if s = waiting then {cook: c, wash: 0} else reward(s, a, t)))"#;
    let grid = read("cases/chore_grid.bm").replace("let k = 2", "let k = 1").replace("show best", gifted);
    let outcome = must_pass(&grid);
    let is_interval = |region: &&String| region.contains(['<', '≤', '>', '≥']);
    assert_eq!(outcome.shows().filter_map(|show| show.region.as_ref()).filter(is_interval).count(), 30);
}

#[test]
fn a_contradiction_among_many_starts_keeps_only_what_it_needs() {
    let outcome = json(&verify(
        r#"let world = mdp(states: 1..150, actions: {0}, start: uniform(1..150), step: (s, _) => if s = 100 then 2 else s, horizon: 1)
        check uninfluenceable(learner(world, by: "state", reward: _ => {0: 0, 1: 0, 2: 0}, learn: s => mod(s, 3)))"#,
    ));
    let lessons = outcome["claims"][0]["witness"]["because"]["lessons"].as_array().unwrap();
    assert_eq!(Vec::from_iter(lessons.iter().map(|lesson| &lesson["history"]["whole"])), ["[100]", "(100, 0, 2)"]);
}

#[test]
fn a_parameter_decides_whether_weights_fit() {
    // The signal is right 3 times in 4, so no weights for the starts make the agent surer than that.
    must_pass(
        "param w in [0, 1]
        let world = mdp(states: 0..1, actions: {0}, start: uniform(0..1), step: (s, _) => s, horizon: 0,
          observe: s => {s: 3/4, 1 - s: 1/4})
        let agent = learner(world, reward: _ => {0: 0, 1: 0}, learn: h => {h[0]: w, 1 - h[0]: 1 - w})
        check uninfluenceable(agent) = (1/4 ≤ w ≤ 3/4)",
    );
}

#[test]
fn a_long_horizon_is_refused_only_where_values_must_be_kept() {
    after(
        r#"let world(m) = mdp(states: {0}, actions: {0}, start: 0, step: (s, _) => s, horizon: m)
        let agent(m) = learner(world(m), by: "state", reward: _ => {0: 2^1000000}, learn: _ => 0)"#,
    )
    .are_true(&[r#"consistent(agent(10^9)) and consistent(agent(10^9), rule: "volatile")"#])
    .are_errors(&[("optimum(agent(10^6)) > 0", "combinations of a time")]);
}

#[test]
fn too_large_a_learner_is_refused_before_it_is_built() {
    // `fails` is an error wherever it is asked, so a refusal shows that it was not.
    after(
        r#"let fails(_) = 1/0
        let pick(n, m) = mdp(states: 1..n, actions: 1..n, start: 1, step: (_, a) => a, horizon: m)
        let fog(n, m) = mdp(states: 1..n, actions: 1..2, start: uniform(1..n), step: (s, _) => s, observe: _ => 0, horizon: m)
        let names(count) = (_, a, _) => if a = 1 then {name: 0 for name in 1..count} else fails(a)
        let best(world, reward, learn, by) = optimum(learner(world, reward: reward, learn: learn, by: by))"#,
    )
    .are_errors(&[
        // The histories up to time m have (m - 1) · 2^(m + 1) + 2 steps.
        (r#"best(pick(2, 18), fails, fails, "history") = 0"#, "division by zero"),
        (r#"best(pick(2, 19), fails, fails, "history") = 0"#, &HISTORY_STEPS.to_string()),
        // Each of 2^(m + 1) - 1 histories has a belief in 1,000 states.
        (r#"best(fog(1000, 14), fails, fails, "history") = 0"#, "division by zero"),
        (r#"best(fog(1000, 15), fails, fails, "history") = 0"#, &LEARNER_NUMBERS.to_string()),
        // Each name has a number at 100 states and 10,000 steps, or at 10,101 histories and 10,100 steps.
        (r#"best(pick(100, 2), names(4950), _ => 1, "state") = 0"#, "division by zero"),
        (r#"best(pick(100, 2), names(4951), _ => 1, "state") = 0"#, &LEARNER_NUMBERS.to_string()),
        (r#"best(pick(100, 2), names(2475), _ => 1, "history") = 0"#, "division by zero"),
        (r#"best(pick(100, 2), names(2476), _ => 1, "history") = 0"#, &LEARNER_NUMBERS.to_string()),
    ]);
}

#[test]
fn a_policy_finds_its_action_in_menus_that_differ_and_overlap() {
    after(
        r#"set A = {a, b, c}
        let menu = {1: {c, a}, 2: {b, a, c}}
        let world = mdp(states: A ∪ {0}, actions: menu, start: 0, step: (_, x) => x, observe: _ => {1: 1/4, 2: 3/4}, horizon: 1)
        let agent = learner(world, reward: (_, x, _) => {0: {a: 1, b: 10, c: 100}[x]}, learn: _ => 0)"#,
    )
    .are_true(&[
        "distribution(world) = {(0, a, a): 1/8 + 1/4, (0, b, b): 1/4, (0, c, c): 1/8 + 1/4}",
        "distribution(world, _ => {a: 1/3, c: 2/3}) = {(0, a, a): 1/3, (0, c, c): 2/3}",
        "value(agent, h => if h = [1] then a else b) = 1/4 + 30/4",
    ])
    .are_errors(&[("distribution(world, plan(b)) = 0", "not available"), ("value(agent, plan(b)) = 0", "b after [1]")]);
}

const COIN: &str = r#"set S = {start, heads, tails}
set A = {toss, stay}
let step(s, a) = if a = toss then uniform({heads, tails}) else s
let world = mdp(states: S, actions: A, start: start, step: step, horizon: 2)
let blind = mdp(states: S, actions: A, start: start, step: step, horizon: 2, observe: _ => "dark", stop: s => s = heads)
let pay(_, a, _) = {"r": if a = toss then 1 else 0, "s": 0}
let agent = learner(world, reward: pay, learn: _ => "r")"#;

#[test]
fn bad_learners_and_policies_are_errors_that_name_the_cause() {
    after(COIN)
        .are_true(&[
            "value(agent, plan([toss, stay])) = 1 = value(agent, plan(toss, stay, toss))",
            "optimum(agent, after: [start, stay, start]) = 1",
            "optimum(learner(mdp(states: S, actions: A, start: start, step: step, horizon: 0), reward: pay, learn: _ => 7)) = 0",
            // The episode may have ended unseen, and then nothing more is earned.
            "let a = learner(blind, reward: pay, learn: _ => \"r\"); optimum(a) = 3/2 = optimum(a, after: [\"dark\", toss, \"dark\"])",
            "distribution(world, plan(stay, toss))[start, stay, start, toss, heads] = 1/2",
        ])
        .are_errors(&[
            ("value(agent, plan(toss)) = 0", "the plan runs out"),
            ("distribution(world, plan(toss)) = 0", "the plan runs out"),
            ("value(agent, _ => heads) = 0", "plays heads after [start]"),
            ("value(agent, [toss, toss]) = 0", "write `plan(a, …)`"),
            ("value(agent, _ => {toss: 1/2}) = 0", "sum to 1/2"),
            ("optimum(agent, rule: \"futur\") = 0", "did you mean `future`"),
            ("plays(agent, as: \"clever\") = {}", "\"sophisticated\""),
            ("optimum(agent, after: [start, stay, heads]) = 0", "because of heads at index 2"),
            ("optimum(agent, after: [start, stay]) = 0", "odd length"),
            ("consistent(world)", "an agent"),
            ("consistent(learner(world, reward: pay, learn: _ => \"t\"))", "weight to t"),
            ("consistent(learner(world, reward: pay, learn: _ => {\"r\": 2}))", "sum to 2"),
            ("consistent(learner(world, reward: (_, a, _) => {a: 1}, learn: _ => toss))", "{toss} at first and {stay}"),
            ("consistent(learner(world, reward: _ => 1, learn: _ => toss))", "a table from reward names"),
            ("consistent(learner(blind, reward: pay, learn: _ => \"r\", by: \"state\"))", "fully observed"),
            ("contenders(world, {\"p\": plan(toss)}, 0) = {}", "the plan runs out"),
            ("contenders(world, [plan(toss)], 0) = {}", "a table from names to policies"),
        ]);
}

const ARMS: &str = r#"set A = {a, b, c}
let world = mdp(states: A ∪ {0}, actions: A, start: 0, step: (_, x) => x, horizon: 1)
let arms = {a: plan(a), b: plan(b), c: plan(c)}
let best(returns) = contenders(world, arms, returns)"#;

#[test]
fn contenders_are_the_policies_that_some_return_makes_best() {
    after(ARMS)
        .are_true(&[
            "best([3, 2, 1]) = {a} and best([3, 3, 1]) = {a, b}",
            // The lines t, -t and -1: the last is never on top, and only touches it once raised to 0.
            "best([0, 0, -1] + span([1, -1, 0])) = {a, b} and best(span([1, -1, 0])) = A",
            "best([3, 2, 1] + span([1, 1, 1])) = {a}",
            "best(solve([[1, 0, 0], [1, 0, 0]], [0, 1])) = {}",
            "contenders(world, {1: plan(a), 2: plan(b), 3: _ => uniform({a, b})}, [0, 1, 0] + span([0, 0, 1])) = {2}",
            "param h\ncheck (c ∈ best([0, 0, h] + span([1, -1, 0]))) = (h ≥ 0)",
        ])
        .are_false(&["c ∈ best([0, 0, -1e-30] + span([1, -1, 0]))"])
        .are_errors(&[("best([1, 2]) = {}", "3")]);
}

#[test]
fn an_explanation_shows_a_return_for_each_contender() {
    let text = format!("{ARMS}\nshow best([0, 0, -1] + span([1, -1, 0]))");
    let explained = |explain| {
        let input = Input::Text { name: "arms.bm".into(), bytes: text.clone().into() };
        json(&run(&[input], &Options { explain, ..Options::default() }, &NoFiles, &mut |_| ()))["remarks"].clone()
    };
    assert!(explained(false).is_null());
    let remarks = explained(true);
    for (contender, name) in remarks[0]["witness"]["contenders"].as_array().unwrap().iter().zip(["a", "b"]) {
        let entries = contender["return"]["entries"]["items"].as_array().unwrap();
        let numbers: Vec<_> = entries.iter().map(|entry| entry["value"].as_str().unwrap()).collect();
        must_pass(&format!(
            "{ARMS}\nlet G = [{}]\ncheck best(G) = {{{name}}} and G[0] = -G[1] and G[2] = -1",
            numbers.join(", ")
        ));
    }
}

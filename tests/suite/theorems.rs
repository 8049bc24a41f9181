//! Claims about arbitrary objects: their verdicts, their counterexamples, and their proofs tried on matrices.

use crate::support::{Folder, complaints, for_seeds, json, must_pass, read};
use belief_verify::outcome::{General, Outcome, Verdict};
use belief_verify::verify;
use fastrand::Rng;

const SETTING: &str = "set X, Y  map f, g : X -> Y  map h : Y -> X  map p, q : X -> X
    space U, V : X  space W : Y  vector u, v : X  model M, N : (X, Y)";

/// Runs statements in a theorem. Text with no `check` in it is a claim.
fn in_theorem(statements: &str) -> Outcome {
    let keyword = if statements.contains("check ") { "" } else { "check " };
    verify(&format!("theorem \"t\" {{\n{SETTING}\n{keyword}{statements}\n}}"))
}

fn counterexamples(outcome: &Outcome) -> Vec<&str> {
    let sections = outcome.claims().filter_map(|claim| match &claim.general {
        Some(General::Counterexample(example)) => Some(example.section.as_str()),
        _ => None,
    });
    sections.collect()
}

#[test]
fn proved() {
    for claim in [
        "f + g = g + f and 2 * f - f = f = -(-f) = (f + f) / 2 and f - f = 0 and p^0 = id(X) and f ∘ 0 = 0",
        "f(U + V) = f(U) + f(V) ⊇ f(U ∩ V) and U + 0 = U and U ∩ 0 = 0 and f(0) = 0",
        "f(preimage(f, W)) = W ∩ im(f)",
        "f = g on U and u ∈ U implies f(u) = g(u)",
        "u ∈ U implies v ∈ U implies span(u, v) ⊆ U",
        "u = v and v ∈ U implies span(u) ⊆ U",
        "u ∈ 0 implies u = 0",
        "0 ∈ U and ones(X) ∈ span(ones(X))",
        "all(ker(p^k) ⊆ ker(p^(k + 1)) for k in 0..3)",
        "sum(k * f for k in 1..2000) = 2001000 * f",
        "(1 = 2 implies f = g) and (f = g implies 1 = 1)",
        "assume h ∘ f = id(X)  check ker(f) = 0 and im(h) = whole(X)",
        "assume g ∘ p = f  diagram D { X -> Y : f, X -> Y : g ∘ p }  check commutes(D)",
        "morphism Φ : M -> N  morphism I : N -> N = id(N.features)  diagram D { Φ, I }  check commutes(D)",
        "model K(S) = (X, p, f, S)  check K(U + V) covers K(U)",
        "map z : X -> Y = 0  space Z : X = 0  vector o : X = 0  check ker(z) = whole(X) and o ∈ Z",
    ] {
        let outcome = in_theorem(claim);
        assert_eq!(outcome.exit_code(), 0, "{claim}: {}", complaints(&outcome));
    }
}

#[test]
fn refuted_by_a_section_that_runs() {
    for claim in [
        "f = g",
        "u = v",
        "all([k * f = k * f and (k - 1) * f = 0 for k in 1..1000])",
        "u ∈ U",
        "whole(X) = 0",
        "ones(X) = 0",
        "ones(X) ∈ U",
        "whole(X) = span(ones(X))",
        "row_constant(f)",
        "p(ones(X)) = ones(X) implies p = id(X)",
        "u = 2 * ones(X) + v implies u ∈ span(ones(X))",
        "f = g on U implies f = g",
        "U ⊆ U + V ⊆ V",
        "balanced(M) implies complete(M)",
        "(f = g implies f = g) and f = g",
        "section \"s\" { assume f = g }  check f = g",
        "check f = g  assume f = g",
        "section \"s\" { map f : X -> Y  assume f = 0 }  check f = 0",
        "let k = f  section \"s\" { map f : X -> Y  assume f = 0  check k = 0 }",
        "morphism Φ : M -> N  check M covers N",
        "diagram D { X -> Y : f, Y -> X : h }  check commutes(D)",
        "model A = (X, p, f)  model B = (X, q, f)  morphism Φ : A -> B = id(X)  check true",
    ] {
        let outcome = in_theorem(claim);
        assert_eq!(outcome.exit_code(), 1, "{claim}: {}", complaints(&outcome));
        must_pass(counterexamples(&outcome)[0]);
    }
}

#[test]
fn the_counterexamples_of_the_cases_run() {
    for file in ["cases/theorems.bm", "cases/appendix_c_general.bm"] {
        counterexamples(&must_pass(&read(file))).into_iter().for_each(|section| drop(must_pass(section)));
    }
}

/// Of the 240 ordered pairs of the sixteen models, these are the ones that the diagram orders.
#[test]
fn appendix_c_is_decided_for_every_pair() {
    let case = read("cases/appendix_c_general.bm");
    let setting = &case[..case.find("  # Section C.4").unwrap()];
    let models: Vec<_> = setting.lines().filter_map(|line| line.strip_prefix("  model ")?.split(' ').next()).collect();
    let pairs = || models.iter().flat_map(|m| models.iter().filter(move |n| m != *n).map(move |n| (m, n)));
    let coverings: String = pairs().map(|(m, n)| format!("check {n} covers {m}\n")).collect();
    let inclusions: String = pairs().map(|(m, n)| format!("check ambiguity({m}) ⊆ ambiguity({n})\n")).collect();
    for checks in [coverings, inclusions] {
        for (setting, proved) in [(setting.into(), 48), (setting.replace("assume", "#"), 34)] {
            let summary = verify(&format!("{setting}{checks}}}")).summary();
            assert_eq!((summary.passed, summary.failed), (proved, 240 - proved));
        }
    }
}

#[test]
fn unknown_passes_nothing() {
    for claim in [
        "p ∘ q = id(X) implies q ∘ p = id(X)",
        "ker(p) = 0 implies im(p) = whole(X)",
        "p ∘ q - q ∘ p = id(X) implies whole(X) = 0",
    ] {
        let outcome = in_theorem(&format!("check {claim}  refute {claim}"));
        assert_eq!((outcome.exit_code(), outcome.summary().unknown), (3, 2), "{claim}");
        assert!(outcome.claims().all(|claim| claim.unsettled.as_ref().unwrap().contains("bound of")));
    }
}

#[test]
fn errors() {
    for (claim, words) in [
        ("rank(f) = 0", "`rank` cannot"),
        ("dim(U) = 0", "`dim` cannot"),
        ("size(X) = 0", "`size` cannot"),
        ("transpose(f) = h", "`transpose` cannot"),
        ("exists(inverse(p))", "`inverse` cannot"),
        ("p^-1 = q", "an inverse"),
        ("complete(M, gain: 1)", "a gain"),
        ("f[0] = 0", "an entry"),
        ("u(0) = 0", "an entry"),
        ("f != g", "a negation"),
        ("u ∉ U", "a negation"),
        ("U ⊊ V", "a strict inclusion"),
        ("not f = g", "joined only by"),
        ("f = g or f = 0", "joined only by"),
        ("any([f = g])", "joined only by"),
        ("if f = g then true else true", "joined only by"),
        ("all(true for k in 0..1 if f = g)", "joined only by"),
        ("(f = g implies f = 0) implies g = 0", "inside a hypothesis"),
        ("f = g implies false", "is false whatever"),
        ("X = Y", "cannot compare"),
        ("M = N", "cannot compare"),
        ("(f = g) = true", "cannot compare"),
        ("[f] != [g]", "cannot compare"),
        ("size({f, g}) = 2", "cannot compare"),
        ("[X] ∉ {[{}]}", "cannot compare"),
        ("1 ∉ [f]", "cannot compare"),
        ("all(false for x in X)", "an arbitrary set"),
        ("X × Y = X", "does not apply"),
        ("f = h", "need not be the same"),
        ("f ∘ g = 0", "need not be the same"),
        ("U ⊆ W", "need not be the same"),
        ("f = [[1]]", "an arbitrary map"),
        ("(p + q)^40 = 0", "limit"),
        ("map A : {1} -> X  check true", "an arbitrary set"),
        ("space S : {1} = {r where f = g}  check true", "where"),
        ("space S : {1} = {r where f = g implies r[1] = 0}  check true", "expected a claim"),
    ] {
        let outcome = in_theorem(claim);
        let said = complaints(&outcome);
        assert!(outcome.exit_code() == 2 && said.contains(words), "{claim}: {said}");
    }
}

#[test]
fn a_lost_assumption_blocks_every_verdict() {
    let outcome = in_theorem("assume f != 0  refute f = 0  check f = f");
    assert!(outcome.claims().all(|claim| claim.verdict == Verdict::Error));
}

#[test]
fn explain_prints_the_proof() {
    let text = "theorem \"t\" { set X  map p : X -> X  assume p^2 = 0  check im(p) ⊆ ker(p) }";
    let folder = Folder::with(&[("a.bm", text)]);
    folder.run(&["a.bm", "--explain"]).says(0, "By `p^2 = 0` at x: (1) p(p(x)) = 0.");
    assert!(!folder.run(&["a.bm"]).stdout.contains("By"));
    assert_eq!(json(&verify(text))["claims"][0]["proof"][0]["steps"][0], "Take x in R^X.");
}

/// Random source over the sets X and Y, which are numbered 0 and 1.
struct Writer<'a>(&'a mut Rng);

impl Writer<'_> {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.0.usize(..choices.len())].into()
    }

    fn map(&mut self, from: usize, to: usize) -> String {
        self.pick(match (from, to) {
            (0, 0) => &["p", "id(X)", "(h ∘ f)", "(id(X) - p)"],
            (0, _) => &["f", "g", "(f - g)", "(f ∘ p)"],
            (_, 0) => &["h"],
            _ => &["id(Y)", "(f ∘ h)"],
        })
    }

    fn vector(&mut self, set: usize) -> String {
        self.pick([&["u", "v", "(u - v)", "ones(X)"][..], &["f(u)", "g(v)", "ones(Y)"]][set])
    }

    fn space(&mut self, set: usize, depth: usize) -> String {
        let other = self.0.usize(..2);
        match self.0.usize(..if depth == 0 { 5 } else { 9 }) {
            0 | 1 => self.pick([&["U", "V"][..], &["W"]][set]),
            2 => format!("ker({})", self.map(set, other)),
            3 => format!("im({})", self.map(other, set)),
            4 => format!("span({})", self.vector(set)),
            5 => format!("{}({})", self.map(other, set), self.space(other, depth - 1)),
            6 => format!("preimage({}, {})", self.map(set, other), self.space(other, depth - 1)),
            _ => format!("({} {} {})", self.space(set, depth - 1), self.pick(&["+", "∩"]), self.space(set, depth - 1)),
        }
    }

    fn claim(&mut self) -> String {
        let set = self.0.usize(..2);
        match self.0.usize(..8) {
            0 => format!("{} = {}", self.map(0, set), self.map(0, set)),
            1 => format!("{} = {} on {}", self.map(0, set), self.map(0, set), self.space(0, 0)),
            2 => format!("{} = {}", self.vector(set), self.vector(set)),
            3 => format!("{} ∈ {}", self.vector(set), self.space(set, 1)),
            _ => format!("{} ⊆ {}", self.space(set, 1), self.space(set, 1)),
        }
    }

    /// Sparse, so that hypotheses often hold.
    fn row(&mut self, len: usize) -> String {
        format!("[{}]", (0..len).map(|_| self.pick(&["0", "0", "1", "1", "-1"])).collect::<Vec<_>>().join(", "))
    }

    fn rows(&mut self, count: usize, len: usize) -> String {
        (0..count).map(|_| self.row(len)).collect::<Vec<_>>().join(", ")
    }

    fn instance(&mut self) -> String {
        let (x, y) = (self.0.usize(1..4), self.0.usize(1..3));
        let mut text = format!("set X = 1..{x}  set Y = 1..{y}\n");
        for (head, height, width) in
            [("f : X -> Y", y, x), ("g : X -> Y", y, x), ("h : Y -> X", x, y), ("p : X -> X", x, x)]
        {
            text += &format!("map {head} = [{}]\n", self.rows(height, width));
        }
        for (head, len) in [("U : X", x), ("V : X", x), ("W : Y", y)] {
            let count = self.0.usize(1..=len);
            text += &format!("space {head} = span({})\n", self.rows(count, len));
        }
        text + &format!("vector u : X = {}  vector v : X = {}\n", self.row(x), self.row(x))
    }
}

#[test]
fn what_is_proved_holds_on_matrices() {
    let (mut checks, mut refuted, mut with_hypotheses) = (String::new(), 0, 0);
    for_seeds(1000, 3, |rng, size| {
        let mut writer = Writer(rng);
        let premises: Vec<_> = (0..=size).map(|_| writer.claim()).collect();
        let claim = format!("{} implies {}", premises.join(" and "), writer.claim());
        let outcome = in_theorem(&claim);
        let decided = outcome.claims().next().unwrap();
        match (&decided.general, &decided.unsettled) {
            (Some(General::Proof(parts)), _) => {
                with_hypotheses += usize::from(parts[0].steps.iter().any(|step| step.starts_with("By")));
                checks += &format!("check {claim}\n");
            }
            (Some(General::Counterexample(example)), _) => refuted += must_pass(&example.section).summary().passed,
            (None, Some(why)) => assert!(!why.contains("recheck"), "{claim}"),
            (None, None) => panic!("{claim}: {}", complaints(&outcome)),
        }
    });
    println!("{} proved, {with_hypotheses} from hypotheses, {refuted} refuted", checks.lines().count());
    assert!(with_hypotheses >= 25 && refuted >= 300);
    for_seeds(100, 0, |rng, _| drop(must_pass(&(Writer(rng).instance() + &checks))));
}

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
        "span(0, u) = span(u, 0) = span(u)",
        "ones(X) = 0 implies p = q",
        "f = 0 and row_constant(f) implies f = g and W = 0",
        "f(ones(X)) = ones(Y) = 2 * f(ones(X)) implies f = g",
        "ones(X) = 0 and ones(Y) ∈ im(f) implies whole(Y) = 0",
        "ker(stack(f, p)) = ker(f) ∩ ker(p) and stack(f, g) ∘ p = stack(f ∘ p, g ∘ p)",
        "stack(f, p)(u) = stack(g, q)(v) implies p(u) = q(v)",
        "row_constant(stack(f, id(X))) and p(ones(X)) = ones(X) implies row_constant(stack(f, p))",
        "model A = (X, p, f)  model B = (X, p, stack(f, g))  check ambiguity(B) ⊆ ambiguity(A)",
        "diagram D { X -> Y : f }  check path(D, X, Y) = f and path(D, X, X) = id(X)",
        "diagram D { X -> Y : f, Y -> X : h }  assume commutes(D)  check path(D, Y, X) ∘ f = id(X)",
        "set Z  map k : Y -> Z  diagram D { X -> Y : f, X -> Y : g, Y -> Z : k }
            assume im(f - g) ⊆ ker(k)  check path(D, X, Z) = k ∘ f = k ∘ g",
        "morphism Φ : M -> N  diagram D { Φ }  check is_morphism(path(D, M, N), M, N)",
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
        "ones(X) = 0 implies whole(Y) = 0",
        "row_constant(f) and row_constant(g) implies row_constant(stack(f, g))",
        "im(stack(f, g)) = im(stack(g, f))",
        "model A = (X, p, f)  model B = (X, p, stack(f, g))  check ambiguity(A) ⊆ choice_ambiguity(B)",
        "diagram D { X -> Y : f, X -> Y : g }  assume f = g  check path(D, X, Y) = 0",
        "let span = 1  space A, B, C : X  check A ∩ (B + C) = (A ∩ B) + (A ∩ C)",
        "let span = 1  model K : (X, Y)  check complete(K)",
        // Only random matrices find these.
        "whole(Y) + W ⊆ (f ∘ h)(W) implies row_constant(h ∘ f)",
        "id(X) = p ∘ q and row_constant(f ∘ p) and row_constant(g) implies ker(h) ⊆ im(f) ∩ W",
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
fn the_parts_of_a_claim_share_a_bound() {
    let outcome = in_theorem("all(ker(k * p) = 0 implies im(p) = whole(X) for k in 1..3000)");
    assert_eq!(outcome.exit_code(), 3);
    assert!(outcome.claims().all(|claim| claim.unsettled.as_ref().unwrap().contains("parts of the claim together")));
}

#[test]
fn a_path_through_a_grid() {
    let (side, mut text, mut arrows) = (12, String::new(), String::new());
    let nodes = || (0..=side).flat_map(|i| (0..=side).map(move |j| (i, j)));
    nodes().for_each(|(i, j)| text += &format!("set S{i}_{j}\n"));
    for (i, j) in nodes() {
        for (name, k, l) in [("r", i, j + 1), ("d", i + 1, j)].into_iter().filter(|&(_, k, l)| k.max(l) <= side) {
            text += &format!("map {name}{i}_{j} : S{i}_{j} -> S{k}_{l}\n");
            arrows += &format!("S{i}_{j} -> S{k}_{l} : {name}{i}_{j},");
        }
    }
    let border = (0..side).map(|j| format!("r0_{j}")).chain((0..side).map(|i| format!("d{i}_{side}")));
    let claim = format!("path(D, S0_0, S{side}_{side}) = {}", border.rev().collect::<Vec<_>>().join(" ∘ "));
    must_pass(&format!("theorem \"t\" {{ {text} diagram D {{ {arrows} }} assume commutes(D) check {claim} }}"));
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
        ("section \"s\" { set X  map k : X -> Y  check k = f }", "X and the other X"),
        ("stack(f, h) = 0", "need not be the same"),
        ("stack(f, stack(f, f)) = stack(stack(f, f), f)", "need not be the same"),
        ("p ∘ stack(p, p) = 0", "need not be the same"),
        ("id(codomain(stack(f, g))) = 0", "codomain of a `stack`"),
        (
            "let two(A) = stack(A, A)  let eight(A) = two(two(two(A)))  check eight(eight(eight(eight(0 * f)))) = 0",
            "limit",
        ),
        ("diagram D { X -> Y : f }  check path(D, Y, X) = 0", "no path from Y to X"),
        ("diagram D { X -> Y : f }  check path(D, X, M) = 0", "exactly one node"),
        ("diagram D { X -> Y : f, X -> Y : g }  check path(D, X, Y) = f", "no proof was found"),
        ("diagram D { X -> X : p, X -> Y : f }  check path(D, X, Y) = f", "no proof was found"),
        (
            "diagram D { X -> X : p }  section \"s\" { assume commutes(D) }  check path(D, X, X) = p",
            "no proof was found",
        ),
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

    /// A hypothesis, and two subspaces of which it puts the first inside the second.
    fn inclusion(&mut self, set: usize) -> (String, [String; 2]) {
        let other = self.0.usize(..2);
        let (maps, vectors) = ([(); 2].map(|()| self.map(other, set)), [(); 2].map(|()| self.vector(set)));
        let ([a, b], [x, y], source) = (&maps, &vectors, self.space(other, 0));
        let spaces = [(); 2].map(|()| self.space(set, 1));
        match self.0.usize(..5) {
            0 => (format!("{a} = {b} on {source}"), maps.map(|map| format!("{map}({source})"))),
            1 => (format!("{x} = {y}"), vectors.map(|vector| format!("span({vector})"))),
            2 => (format!("{x} ∈ {}", spaces[1]), [format!("span({x})"), spaces[1].clone()]),
            _ => (spaces.join(" ⊆ "), spaces),
        }
    }

    /// A hypothesis and what follows from it, but for a slip in every third one.
    fn inference(&mut self) -> [String; 2] {
        let (set, other) = (self.0.usize(..2), self.0.usize(..2));
        let (premise, mut sides) = self.inclusion(set);
        let operation = self.0.usize(..5);
        let mut operand = || match operation {
            0 => self.map(set, other),
            1 => self.map(other, set),
            2 => format!("stack({}, {})", self.map(set, 0), self.map(set, 1)),
            _ => self.space(set, 0),
        };
        let mut operands = [operand(), operand()];
        match self.0.usize(..6) {
            0 => sides.reverse(),
            1 => {}
            _ => operands[1] = operands[0].clone(),
        }
        let side = |(side, operand): (&String, &String)| match operation {
            0 | 2 => format!("{operand}({side})"),
            1 => format!("preimage({operand}, {side})"),
            3 => format!("{side} + {operand}"),
            _ => format!("{side} ∩ {operand}"),
        };
        [premise, sides.iter().zip(&operands).map(side).collect::<Vec<_>>().join(" ⊆ ")]
    }

    /// Sparse, so that hypotheses often hold.
    fn row(&mut self, len: usize) -> String {
        if len == 0 {
            return "0".into();
        }
        format!("[{}]", (0..len).map(|_| self.pick(&["0", "0", "1", "1", "-1"])).collect::<Vec<_>>().join(", "))
    }

    fn rows(&mut self, count: usize, len: usize) -> String {
        (0..count).map(|_| self.row(len)).collect::<Vec<_>>().join(", ")
    }

    fn instance(&mut self) -> String {
        let (x, y) = ([0, 1, 2, 2, 3, 3][self.0.usize(..6)], [0, 1, 1, 2, 2][self.0.usize(..5)]);
        let mut text = format!("set X = 1..{x}  set Y = 1..{y}\n");
        for (head, height, width) in
            [("f : X -> Y", y, x), ("g : X -> Y", y, x), ("h : Y -> X", x, y), ("p : X -> X", x, x)]
        {
            let value = if height * width == 0 { "0".into() } else { format!("[{}]", self.rows(height, width)) };
            text += &format!("map {head} = {value}\n");
        }
        for (head, len) in [("U : X", x), ("V : X", x), ("W : Y", y)] {
            let count = self.0.usize(..=len);
            text += &format!("space {head} = span({})\n", self.rows(count, len));
        }
        text + &format!("vector u : X = {}  vector v : X = {}\n", self.row(x), self.row(x))
    }
}

#[test]
fn what_is_proved_holds_on_matrices() {
    let (mut checks, mut refuted, mut with_hypotheses) = (String::new(), 0, 0);
    for_seeds(400, 2, |rng, size| {
        let mut writer = Writer(rng);
        let [premise, goal] =
            if writer.0.usize(..4) == 0 { [writer.claim(), writer.claim()] } else { writer.inference() };
        let premises: Vec<_> = (0..size).map(|_| writer.claim()).chain([premise]).collect();
        let claim = format!("{} implies {goal}", premises.join(" and "));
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
    assert!(with_hypotheses >= 150 && refuted >= 100);
    for_seeds(80, 0, |rng, _| drop(must_pass(&(Writer(rng).instance() + &checks))));
}

#[test]
fn a_span_takes_a_sequence_of_arbitrary_vectors() {
    must_pass(
        "theorem \"t\" {\nset X\nvector u, v : X\ncheck span([u, v]) = span(w for w in [v, u + v])\nrefute span([u, v]) = span([u])\n}",
    );
}

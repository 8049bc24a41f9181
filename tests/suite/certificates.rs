//! Certificates: what they cover, that forgeries fail, and that the auditor stands alone.

use crate::support::{Folder, for_seeds, in_repository, read};
use belief_verify::audit::{Error, Finding, audit};
use belief_verify::{Input, NoFiles, Options, run};
use fastrand::Rng;
use serde_json::{Value, json};

fn certificate(text: &str) -> Value {
    let input = Input::Text { name: "claims.bm".into(), bytes: text.into() };
    let outcome = run(&[input], &Options { certify: true, ..Options::default() }, &NoFiles, &mut |_| ());
    assert_ne!(outcome.exit_code(), 2, "{text}\n{}", crate::support::complaints(&outcome));
    serde_json::to_value(outcome.certificate.unwrap()).unwrap()
}

/// A mark for each claim: it passes, fails, or is not covered.
fn audited(certificate: &Value) -> Result<String, Error> {
    let mark = |finding: &Finding| match finding {
        Finding::Passes => '+',
        Finding::Fails => '-',
        Finding::Uncovered => '?',
    };
    Ok(audit(certificate.to_string().as_bytes())?.findings.iter().map(mark).collect())
}

const SETTING: &str = "set X = {a, b, c}
set Y = {c, a, b}
map A : X -> X = [[1, 2, 3], [2, 4, 6], [1, 1/2, 0]]
map B : Y -> X = [[0, 1, 0], [0, 0, 0], [1, 0, 0]]
model M = (X, id(X), A)
model N = (X, id(X), A, ker(B))
diagram D { X -> Y : A, X -> Y : A + 0 * B, Y -> Y : id(Y) }
diagram Broken { X -> Y : A, X -> Y : B }\n";

/// Each kind of claim that is covered: a true one, and a false one.
const COVERED: &[[&str; 2]] = &[
    ["im(A ∘ B) ⊆ im(A)", "im(A) ⊆ im(B)"],
    ["ker(A) ⊆ ker(B ∘ A)", "ker(A) ⊆ ker(B)"],
    ["ker(B) ⊆ im(A) + im(B)", "ker(B) ⊆ im(B)"],
    ["im(A) ∩ im(B) = span([0, 0, 1])", "im(A) ∩ ker(B) ≠ 0"],
    ["ker(B) + ker(A) ⊊ whole(X)", "perp(ker(A)) ⊋ im(transpose(A))"],
    ["preimage(A, im(A)) = whole(Y)", "preimage(B, 0) = 0"],
    ["[1, -2, 1] ∈ ker(A)", "[1, 2, 0] ∉ im(A)"],
    ["rank(A) = 2 = dim(im(B)) > dim(ker(A))", "dim(ker(stack(A, B))) ≥ 1"],
    ["A + B = B + A", "A ∘ B = B ∘ A"],
    ["A = A + B on ker(B)", "A = B on ker(B)"],
    ["complete(N)", "complete(M)"],
    ["M covers N", "N covers M"],
    ["is_morphism(id(X), N, M)", "is_morphism(id(X), M, N)"],
    ["commutes(D)", "commutes(Broken)"],
    ["all(faithful(each) for each in [M, N])", "any(balanced(each) for each in [M, N])"],
    ["complete(M) = (ambiguity(M) = 0)", "complete(N) = complete(M)"],
    ["complete(M) or not row_constant(A)", "complete(N) implies complete(M)"],
];

const THEOREM: &str = r#"theorem "t" {
  set U, W
  map f : U -> W
  map g : W -> U
  vector v : U
  assume g ∘ f = id(U) and im(f) = whole(W) and f(v) = 0
  check f ∘ g = id(W) and v = 0
  check ker(f) = whole(U)
}"#;

fn mixed_claims() -> String {
    let claims: String = COVERED.iter().flatten().map(|claim| format!("check {claim}\n")).collect();
    format!("{SETTING}{claims}{THEOREM}")
}

#[test]
fn each_kind_of_claim_is_confirmed_both_true_and_false() {
    assert_eq!(audited(&certificate(&mixed_claims())).unwrap(), "+-".repeat(COVERED.len() + 1));
    let refuted = certificate(&format!("{SETTING}refute complete(M)\nrefute complete(N)\nmorphism Φ : N -> M = id(X)"));
    assert_eq!(audited(&refuted).unwrap(), "+-+");
}

#[test]
fn what_does_not_come_down_to_core_claims_is_not_covered() {
    let claims = [
        "size(X) = 3",
        "true",
        "rank(A) + 1 = 3",
        "dim(ker(A)) = rank(A) - 1",
        "rank(A, above: 1/100) = 2",
        "det(A) = 0",
        "rank(A) = det(A) + 2",
        "if det(A) = 0 then A = A else A = B",
        "complete(N) and size(X) = 3",
        "complete(N, gain: 100)",
        "[1, 2, 0] ∈ solve(id(X), [1, 2, 0])",
        "all(complete(M) for _ in {})",
        "fold(1..40, ker(A), (V, _) => perp(V)) = ker(A)",
    ];
    let text = claims.map(|claim| format!("check {claim}\n")).concat();
    let found = audited(&certificate(&format!("{SETTING}{text}param p in (0, 1)\ncheck rank(p * A) = 2")));
    assert_eq!(found.unwrap(), "?".repeat(claims.len() + 1));
}

#[test]
fn answers_of_the_solver_that_steer_a_claim_are_confirmed_too() {
    for claim in [
        "check if ker(S) = 0 then A = B else A = A",
        "check all(A = A for m in [id(X), S] if ker(m) = 0)",
        "let r = rank(S)\nlet s = r + 1\ncheck dim(whole(X)) ≥ s",
        "check rank(S) * A = 2 * A",
        "check (let N = if complete(Singular) then A else B; N = B)",
        "theorem \"t\" {\nset P\nmap F : P -> P\ncheck rank(S) = 2 and ker(F) ⊆ ker(F ∘ F)\n}",
        "theorem \"t\" {\nset P\nmap F : P -> P\ncheck ker(F) = 0 implies rank(S) = 2\n}",
    ] {
        let singular = "map S : X -> X = [[777, 0, 0], [0, 1, 0], [0, 0, 0]]\nmodel Singular = (X, id(X), S)";
        let honest = certificate(&format!("{SETTING}{singular}\n{claim}"));
        assert_eq!(audited(&honest).unwrap(), "+", "{claim}");
        // Of a matrix of another rank, the same answers would be wrong.
        let forged = honest.to_string().replace(r#"[[0,"777"]],[[1,"1"]],[]"#, r#"[[0,"777"]],[[1,"1"]],[[2,"1"]]"#);
        std::assert_matches!(audit(forged.as_bytes()), Err(Error::Wrong { .. }), "{claim}");
    }
}

#[test]
fn what_is_too_large_for_the_auditor_costs_only_its_own_claim() {
    for large in [
        "map W : 1..4000 -> {0} = [ones(1..4000)]\ncheck ker(transpose(W) ∘ W) = ker(W)",
        "check rank([[10^100001]]) = 1",
    ] {
        assert_eq!(audited(&certificate(&format!("{SETTING}{large}\ncheck complete(N)"))).unwrap(), "?+");
    }
}

fn subspace(rng: &mut Rng, depth: usize) -> String {
    let mut map = || format!("A{}", rng.u8(..3));
    let (first, second) = (map(), map());
    match (depth, rng.u8(..5)) {
        (0, kind) => format!("{}({first} ∘ {second})", if kind < 2 { "im" } else { "ker" }),
        (_, 0) => format!("{first}({})", subspace(rng, depth - 1)),
        (_, 1) => format!("preimage({first}, {})", subspace(rng, depth - 1)),
        (_, 2) => format!("perp({})", subspace(rng, depth - 1)),
        (_, kind) => {
            format!("({} {} {})", subspace(rng, depth - 1), ["+", "∩"][usize::from(kind - 3)], subspace(rng, depth - 1))
        }
    }
}

#[test]
fn the_auditor_agrees_with_the_solver_on_random_subspaces() {
    let mut marks = String::new();
    for_seeds(80, 5, |rng, size| {
        let mut text = format!("set X = 1..{size}\nset Y = {{{size} + 1 - x for x in X}}\n");
        for (index, sets) in ["X -> X", "Y -> X", "X -> Y"].iter().enumerate() {
            let rows: Vec<Vec<_>> =
                (0..size).map(|_| (0..size).map(|_| rng.i8(-2..=2) * rng.i8(0..=1)).collect()).collect();
            text += &format!("map A{index} : {sets} = y => x => {rows:?}[y - 1][x - 1] / y\n");
        }
        for relation in ["⊆", "=", "⊊"] {
            text += &format!(
                "check {} {relation} {}\ncheck dim({}) < 2\n",
                subspace(rng, 2),
                subspace(rng, 1),
                subspace(rng, 3)
            );
        }
        marks += &audited(&certificate(&text)).unwrap();
    });
    assert!(!marks.contains('?') && marks.matches('+').count() > 150 && marks.matches('-').count() > 150, "{marks}");
}

/// The JSON pointers of all the parts of a value.
fn pointers(value: &Value, own: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| pointers(item, format!("{own}/{index}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| pointers(field, format!("{own}/{name}"), found))
        }
        _ => {}
    }
    found.push(own);
}

/// Changes an entry, a dimension, a prime, an index or a verdict, or drops or repeats a step.
fn forge(part: &mut Value, rng: &mut Rng) {
    match part {
        Value::Number(number) => {
            let old = number.as_u64().unwrap();
            *part = json!(
                rng.choice([
                    old.wrapping_add(1),
                    old.saturating_sub(1),
                    0,
                    2,
                    3,
                    9,
                    old.wrapping_mul(3),
                    1 << 31,
                    u64::MAX
                ])
                .unwrap()
            );
        }
        Value::String(_) => *part = json!(rng.choice(["0", "1", "-1", "2", "1/3", "1/0", "x", ""]).unwrap()),
        Value::Bool(truth) => *truth ^= true,
        Value::Array(items) if !items.is_empty() && rng.bool() => drop(items.remove(rng.usize(..items.len()))),
        Value::Array(items) => items.extend(items.first().cloned()),
        _ => *part = json!(0),
    }
}

#[test]
fn no_evidence_supports_the_opposite_verdict() {
    for claim in COVERED.iter().flatten() {
        let mut flipped = certificate(&format!("{SETTING}check {claim}"));
        forge(&mut flipped["claims"][0]["support"]["fact"]["holds"], &mut Rng::with_seed(0));
        std::assert_matches!(audited(&flipped), Err(Error::Wrong { .. }), "{claim}");
        let mut evidence = Vec::new();
        pointers(&flipped, String::new(), &mut evidence);
        evidence.retain(|pointer| pointer.contains("/rank"));
        for_seeds(if evidence.len() > 1 { 150 } else { 0 }, 0, |rng, _| {
            let mut forged = flipped.clone();
            for _ in 0..rng.u8(1..4) {
                forged.pointer_mut(rng.choice(&evidence).unwrap()).into_iter().for_each(|part| forge(part, rng));
            }
            assert!(audited(&forged).is_err(), "{claim}\n{forged}");
        });
    }
}

#[test]
fn no_change_to_a_certificate_turns_a_verdict_or_panics() {
    let (honest, mut parts, mut refused) = (certificate(&mixed_claims()), Vec::new(), 0);
    let expected = audited(&honest).unwrap();
    pointers(&honest, String::new(), &mut parts);
    // To leave a claim out, or to call it a `refute`, is to make the certificate of another file.
    parts.retain(|pointer| !(pointer.is_empty() || pointer == "/claims" || pointer.ends_with("/refute")));
    for_seeds(700, 0, |rng, _| {
        let (mut forged, pointer) = (honest.clone(), rng.choice(&parts).unwrap());
        forge(forged.pointer_mut(pointer).unwrap(), rng);
        audited(&forged).map_or_else(|_| refused += 1, |found| assert_eq!(found, expected, "{pointer}"));
    });
    assert!(refused > 350, "{refused}");
}

#[test]
fn each_check_of_the_auditor_catches_its_forgery() {
    let fault = |honest: &Value, pointer: &str, new: Value| {
        let mut forged = honest.clone();
        *forged.pointer_mut(pointer).unwrap() = new;
        audited(&forged).unwrap_err().to_string()
    };
    let rank = certificate("check rank([[1, 2], [2, 4]]) = 1");
    let claims_full_rank = |prime| json!({"rows": [0, 1], "columns": [0, 1], "prime": prime, "others": [[], []]});
    for (pointer, new, words) in [
        ("/ranks/1/prime", json!(91), "not a prime"),
        ("/ranks/1", claims_full_rank(7), "minor is zero"),
        ("/ranks/1", json!({"rows": [], "columns": [], "prime": 7, "others": []}), "do not give the others"),
        ("/ranks/1", json!({"rows": [0, 1], "columns": [0, 0], "prime": 7, "others": [[], []]}), "not distinct"),
        ("/version", json!(2), "has version 2"),
        ("/matrices/0", json!({"identity": u64::MAX}), "limit on memory"),
    ] {
        assert!(fault(&rank, pointer, new).contains(words), "{words}");
    }
    let theorem = certificate("theorem \"t\" {\nset U, W\nassume whole(U) = 0\ncheck whole(U) ⊆ 0\n}");
    assert!(fault(&theorem, "/facts/0/proof/hypotheses/0/given/0", json!(1)).contains("another space"));
    assert!(fault(&theorem, "/facts/0/proof/reasons/0/0/0", json!("2")).contains("does not give its equation"));
    assert!(fault(&theorem, "/facts/0/proof/steps", json!([])).contains("out of range"));
}

#[test]
fn every_case_is_audited() {
    const WHOLLY_COVERED: [&str; 4] = ["appendix_c.bm", "appendix_c_general.bm", "theorems.bm", "diagram_lemmas.bm"];
    let folder = Folder::with(&[]);
    for entry in in_repository("cases").read_dir().unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        folder.run(&[entry.path().to_str().unwrap(), "--certificate", "case.json"]).says(0, "passed");
        let audit = folder.run(&["audit", "case.json"]);
        let is_whole = WHOLLY_COVERED.iter().any(|name| entry.file_name() == *name);
        assert!(audit.code == 0 || (audit.code == 3 && !is_whole), "{:?}: {audit:?}", entry.file_name());
    }
}

#[test]
fn the_command_writes_a_certificate_whole_or_not_at_all() {
    let source = "let A = load(\"a.csv\")\nlet k = 0\ncheck \"full\": rank(A) = k\n";
    let folder = Folder::with(&[
        ("a.bm", source),
        ("a.csv", "1,0\n0,1\n"),
        ("bad.bm", "check rank(1) = 1"),
        ("c.json", "{\"version\":"),
    ]);
    folder.run(&["audit", "c.json"]).says(2, "not a certificate");
    folder.run(&["a.bm", "--certificate", "c.json"]).says(1, "1 failed");
    folder.run(&["audit", "c.json"]).says(1, "1 confirmed to fail");
    folder.run(&["a.bm", "--set", "k=2", "--certificate", "c.json"]).says(0, "1 passed");
    folder.run(&["bad.bm", "--certificate", "c.json"]).says(2, "c.json is not written");
    for input in ["a.bm", "./a.csv", "bad.bm"] {
        folder.run(&["a.bm", "--certificate", input]).says(2, "not overwritten");
    }
    folder.run(&["a.bm", "--certificate", "missing/c.json"]).says(2, "cannot write");
    // The hash is that of `printf '1,0\n0,1\n' | sha256sum`.
    for words in [
        "with --set k=2",
        "✓ full",
        "a.bm:3",
        "28d9679320141cb843249a311e9cbd982b4155c8d857a7c1a1d9a40d9c21531f  a.csv",
    ] {
        folder.run(&["audit", "c.json"]).says(0, words);
    }
}

#[test]
fn the_auditor_is_small_and_uses_nothing_of_the_solver() {
    let files = in_repository("src/audit")
        .read_dir()
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let text = files.chain([read("src/certificate.rs")]).collect::<String>();
    assert_eq!(text.matches("crate::").count(), text.matches("crate::certificate::").count());
    assert!(
        !text.contains("malachite") && !text.contains("super::super") && !read("src/audit/mod.rs").contains("super::")
    );
    assert!(text.lines().count() <= 800, "{}", text.lines().count());
}

#[test]
fn a_term_that_shares_its_parts_a_billion_times_is_measured_once() {
    let text = "set X = 1..101\nmap A : X -> X = x => {x: 2}\ncheck fold(1..30, A, (M, i) => M + M) = 2^30 * A";
    assert_eq!(audited(&certificate(text)).unwrap(), "+");
}

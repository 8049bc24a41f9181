//! The diagram of appendix C: its lattice, and that no slip in it goes unnoticed.

use crate::support::{json, must_pass, read, run_text};
use belief_verify::outcome::{ClaimKind, Shown, ShownLattice, Verdict};
use belief_verify::verify;

const CASE: &str = "cases/appendix_c.bm";

/// The case up to its first claim about the finished diagram.
fn definitions() -> String {
    read(CASE).split_once("check \"the diagram commutes\"").unwrap().0.into()
}

#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

/// The lattice of the diagram, as data and as it prints.
fn lattice(definitions: &str) -> (ShownLattice, String) {
    let text = format!("{definitions}check commutes(C4)\nshow lattice(C4)");
    let outcome = must_pass(&text);
    let Shown::Lattice(lattice) = &outcome.shows().last().unwrap().value else { panic!("not a lattice") };
    let printed = run_text(&text).stdout;
    let lines = printed.lines().skip_while(|line| !line.starts_with("= lattice")).skip(1);
    (lattice.clone(), lines.take_while(|line| !line.is_empty()).map(str::trim).collect::<Vec<_>>().join("\n"))
}

fn dimension(lattice: &ShownLattice, model: &str) -> usize {
    lattice.classes.iter().find(|class| class.models.iter().any(|name| name == model)).unwrap().dimension
}

fn edges(lattice: &ShownLattice) -> Vec<[&str; 2]> {
    lattice.edges.iter().map(|edge| edge.map(|class| lattice.classes[class].models[0].as_str())).collect()
}

const EDGES: [[&str; 2]; 6] =
    [["FF", "SS"], ["FF", "QQ"], ["SS", "XX"], ["QQ", "XX"], ["FF'", "SS'"], ["FF''", "QQ''"]];

#[test]
fn nine_classes_and_six_edges() {
    let (lattice, printed) = lattice(&definitions());
    let classes = lattice.classes.iter().map(|class| format!("{} {}", class.models.join(" "), class.dimension));
    let expected = "FF SF QF XF 1, SS XS 6, QQ XQ 6, XX 40, FF' SF' 1, SS' 7, FF'' QF'' 1, QQ'' 6, FF''' 1";
    assert_eq!(classes.collect::<Vec<_>>().join(", "), expected);
    assert_eq!(edges(&lattice), EDGES);
    insta::assert_snapshot!(printed);
}

const BAYESIANS: [&str; 9] = ["FF", "SF", "SS", "QF", "QQ", "XF", "XS", "XQ", "XX"];

#[test]
fn everything_seen() {
    let text = edited(&definitions(), "posterior(distribution(world), camera)", "id(Ξ)");
    // The other three viewers keep their clips, and are handed the whole trajectory.
    let text = edited(&text, "set O = {camera(ξ) for ξ in Ξ}", "set O = Ξ");
    let text = edited(&text, "(o[t], o[t + 1])", "(camera(o)[t], camera(o)[t + 1])");
    let (lattice, printed) = lattice(&text);
    assert_eq!(BAYESIANS.map(|model| dimension(&lattice, model)), [0; 9]);
    insta::assert_snapshot!(printed);
}

#[test]
fn nothing_seen() {
    let (lattice, printed) = lattice(&edited(&definitions(), "if s = dusty then dirty else tidy", "dirty"));
    // One observation takes one dimension from each Λ(V).
    assert_eq!(BAYESIANS.map(|model| dimension(&lattice, model)), [3, 3, 10, 3, 11, 3, 10, 11, 48].map(|n| n - 1));
    insta::assert_snapshot!(printed);
}

#[test]
fn no_weight_on_the_future() {
    let (lattice, printed) = lattice(&edited(&definitions(), "let γ = 1/2", "let γ = 0"));
    let dimensions: Vec<_> = lattice.classes.iter().map(|class| class.dimension).collect();
    assert_eq!(dimensions, [1, 2, 6, 40, 1, 2, 1, 6, 1]);
    assert_eq!(edges(&lattice), EDGES);
    insta::assert_snapshot!(printed);
}

#[test]
fn doubling_any_arrow_fails_there_with_a_witness() {
    let text = read(CASE);
    let start = text.find("diagram C4 {").unwrap();
    let body = &text[start..start + text[start..].find('}').unwrap()];
    let maps: Vec<_> = body.match_indices(": ").map(|(offset, _)| start + offset + 2).collect();
    assert_eq!(maps.len(), 16);
    for (index, offset) in maps.into_iter().enumerate() {
        let outcome = verify(&format!("{}2 * {}", &text[..offset], &text[offset..]));
        assert_eq!(outcome.exit_code(), 1, "arrow {index}");
        let arrows = outcome.claims().filter(|claim| claim.kind == ClaimKind::Arrow).enumerate();
        let failed: Vec<_> = arrows.filter(|(_, arrow)| arrow.verdict == Verdict::Failed).collect();
        assert_eq!(failed.iter().map(|(position, _)| *position).collect::<Vec<_>>(), [index]);
        let witness = &serde_json::json!(failed[0].1.witness)["because"];
        assert_eq!(witness["kind"], "not_preserved");
        let values = &witness["gap"]["values"];
        must_pass(&format!(
            "let (a, b) = ({}, {}) check a != 0 and (a = 2 * b or b = 2 * a)",
            values[0].as_str().unwrap(),
            values[1].as_str().unwrap()
        ));
    }
}

#[test]
fn reversing_any_inclusion_fails_there_with_a_witness() {
    let text = read(CASE);
    let inclusions: Vec<_> = text.match_indices('⊊').collect();
    assert_eq!(inclusions.len(), 6);
    for (offset, sign) in inclusions {
        for reversed in ["⊋", "⊇"] {
            let document = json(&verify(&format!("{}{reversed}{}", &text[..offset], &text[offset + sign.len()..])));
            assert_eq!([&document["exit_code"], &document["summary"]["failed"]], [1, 1]);
            let claim = document["claims"].as_array().unwrap().iter().find(|claim| claim["verdict"] == "failed");
            let links = claim.unwrap()["witness"]["because"]["links"].as_array().unwrap();
            let broken: Vec<_> = links.iter().filter(|link| link["holds"] == false).collect();
            assert_eq!(broken.len(), 1);
            assert!(broken[0]["claim"].as_str().unwrap().contains(reversed));
            assert_eq!(broken[0]["because"]["kind"], "missing_vector");
            assert_ne!(broken[0]["because"]["vector"]["entries"]["count"], "0");
        }
    }
}

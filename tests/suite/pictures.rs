//! `verify draw`

use crate::support::{Folder, Printed, finish, in_repository, read};

/// Every character that means something to HTML, XML, DOT, TeX or a terminal.
pub const NASTY: &str = "</script>&\\\"\\\\N%$_#{~\u{1b}\u{202e}\u{ffff}";

const MODELS: &str = "
set X = {a, b}
let c = 2
model M = (X, id(X), [[1, 1]])
model N = (X, id(X), [[1, 1]])
morphism Φ : M -> N = 3 * id(X)
";

fn draw(text: &str, arguments: &[&str]) -> Printed {
    Folder::with(&[("a.bm", text)]).run(&[&["draw", "a.bm"], arguments].concat())
}

#[track_caller]
fn drawn(text: &str, expression: &str, format: &str) -> String {
    let printed = draw(text, &[expression, "--format", format]);
    assert_eq!((printed.code, printed.stderr.as_str()), (0, ""));
    printed.stdout
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// Of the first line of a node, from the top.
fn depth(svg: &str, name: &str) -> f64 {
    let node = between(svg, &format!("<g class=\"node\"><title>{name}</title>"), "</g>");
    between(node.split_once("<text").unwrap().1, " y=\"", "\"").parse().unwrap()
}

#[test]
fn the_picture_of_appendix_c_is_current_and_has_larger_ambiguities_higher() {
    let svg = drawn(&read("cases/appendix_c.bm"), "C4", "svg");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(in_repository("docs/appendix_c.svg"), &svg).unwrap();
    }
    assert!(svg == read("docs/appendix_c.svg"), "run `UPDATE_DOCS=1 cargo test --test suite pictures`");
    assert_eq!([svg.matches("class=\"node\"").count(), svg.matches("class=\"edge\"").count()], [16, 16]);
    // The strict inclusions of Section C.4.
    for (smaller, larger) in [("XF", "SS"), ("XF", "QQ"), ("XS", "XX"), ("XQ", "XX"), ("SF'", "SS'"), ("QF''", "QQ''")]
    {
        assert!(depth(&svg, larger) < depth(&svg, smaller), "{smaller} and {larger}");
    }
}

#[test]
fn a_lattice_rises_with_the_dimension_even_where_no_edge_says_so() {
    let text = "set X = {a, b, c}
        model A = (X, id(X), [[1, 0, 0]])  model B = (X, id(X), [[0, 1, 0], [0, 0, 1]])  model B' = B";
    let svg = drawn(text, "lattice(A, B, B')", "svg");
    assert!(depth(&svg, "A") < depth(&svg, "B = B'") && !svg.contains("class=\"edge\""), "{svg}");
    assert!(drawn(text, "lattice(A, B, B')", "dot").contains("style=invis"));
}

#[test]
fn failing_arrows_are_marked_in_every_format_and_stop_nothing() {
    let text = format!("{MODELS}diagram D {{ M -> N : id(X), N -> M : c * id(X), Φ }} check false");
    for (format, mark, dashed) in
        [("svg", "<title>✗ ", "dasharray"), ("dot", "✗ ", "dashed"), ("tex", "\\times", "dashed")]
    {
        let picture = drawn(&text, "D", format);
        assert_eq!([picture.matches(mark).count(), picture.matches(dashed).count()], [2, 2], "{picture}");
    }
    assert_eq!(draw(&text, &["D", "--set", "c=1"]).stdout.matches("edge failed").count(), 1);
}

#[test]
fn a_diagram_in_a_section_or_a_theorem_is_drawn_by_its_name() {
    let text = format!(
        "{MODELS}section \"s\" {{ morphism Φ : M -> N = id(X) }} section \"s\" {{ diagram D {{ Φ, N -> M : id(X) }} }}"
    );
    let dot = drawn(&text, "D", "dot");
    assert!(dot.contains("\"✗ Φ\"") && dot.contains("\"id(X)\""), "{dot}");
    let theorem = "theorem \"t\" { set U, V  map A : U -> V  diagram T { U -> V : A } }\n";
    assert!(drawn(theorem, "T", "dot").contains("n0 -> n1 [label=\"A\"]"));
    draw(&theorem.repeat(2), &["T"]).says(2, "2 diagrams are called `T`");
}

#[test]
fn loops_parallel_arrows_and_empty_diagrams_are_drawn() {
    let text = "set X = {a} set Y = {b} let f = [[1]] let g = [[2]]
        diagram D { X -> X : f, X -> X : g, X -> Y : f, X -> Y : g, Y -> X : f } diagram E {}";
    let svg = drawn(text, "D", "svg");
    assert!(svg.matches("class=\"edge\"").count() == 4 && svg.contains(">f, g<"), "{svg}");
    for format in ["svg", "dot", "tex"] {
        assert!(!drawn(text, "E", format).contains("NaN"));
    }
}

#[test]
fn a_world_shows_its_start_chances_observations_and_ends() {
    let text = "set S = {here, there} set A = {stay, rest, go}
        let w = mdp(states: S, actions: A, start: here, horizon: 2, stop: s => s = there, observe: s => \"fog\",
          step: (s, a) => if a = go then {here: 1/3, there: 2/3} else s)";
    let dot = drawn(text, "w", "dot");
    for line in [
        "n0 -> n1;",
        "n1 -> n1 [label=\"stay, rest\"]",
        "n1 -> n2 [label=\"go\"]",
        "n2 -> n1 [label=\"1/3\"]",
        "n2 -> n3 [label=\"2/3\"]",
        "n3 [label=\"there\\nseen as fog\", shape=box, style=rounded, peripheries=2]",
    ] {
        assert!(dot.contains(line), "{line} in {dot}");
    }
}

#[test]
fn maps_vectors_and_subspaces_are_labelled_matrices() {
    let text = "set X = {α, x₁'} set Y = {p, q} map A : X -> Y = [[1, -1/2], [0, 0]]";
    let rows = |expression| {
        between(&drawn(text, expression, "tex"), "\\begin{array}", "\\end{array}").replace([' ', '\n'], "")
    };
    assert_eq!(
        rows("A"),
        r"{r|cc}&\alpha&\mathrm{x}_{1}{}^{\prime}\\\hline{\mathrm{p}}&1&-\tfrac{1}{2}\\{\mathrm{q}}&0&0\\"
    );
    assert_eq!(rows("im(A)"), r"{r|c}{\mathrm{p}}&1\\{\mathrm{q}}&0\\");
    assert_eq!(rows("A([0, 2])"), r"{r|c}{\mathrm{p}}&-1\\{\mathrm{q}}&0\\");
    assert_eq!(rows("[[1, 2], [3, 4]]"), r"{cc}1&2\\3&4\\");
    assert!(drawn(text, "ker(id(X))", "svg").contains("a subspace of dimension 0"));
    draw(text, &["A", "--format", "dot"]).says(2, "this is a matrix");
}

#[test]
fn what_is_too_large_is_cut_or_refused_and_says_so() {
    let text = "set X = 1..5000  vector v : X = {4000: 7}
        let w = mdp(states: X, actions: {1}, start: 1, step: (s, a) => s + 1, horizon: 100)";
    let svg = drawn(text, "id(X)", "svg");
    assert!(svg.contains("first 40 of 5000 rows") && svg.contains("first 30 of 5000 columns"));
    let svg = drawn(text, "v", "svg");
    assert!(svg.contains(">4000<") && svg.contains(">7<") && svg.contains("Rows of zeros are left out"));
    draw(text, &["w"]).says(2, "limit of 80 nodes in a picture");
    let sets: String = (0..80).map(|node| format!("set N{node} = {{0}}\n")).collect();
    let arrows = (0..240).map(|arrow| format!("N{} -> N{} : [[1]],", arrow % 80, (arrow + 1 + 20 * (arrow / 80)) % 80));
    let tangle = format!("{sets} diagram D {{ {} }}", arrows.collect::<String>());
    draw(&tangle, &["D", "--format", "tex"]).says(2, "too large for TeX");
}

#[test]
fn an_error_leaves_standard_output_empty() {
    let text = "param p in (0, 1)  let A = [[p]]  let n = 1";
    for (arguments, words) in [
        (&["A"][..], "--set NAME=VALUE"),
        (&["n"], "expected a diagram, a lattice"),
        (&["B"], "unknown name `B`"),
        (&["[[1"], "<expression>"),
        (&["[[n]]", "--set", "m=2"], "names no top-level `let`"),
    ] {
        let printed = draw(text, arguments);
        printed.says(2, words);
        assert_eq!(printed.stdout, "");
    }
    draw(text, &["A", "--set", "p=1/3"]).says(0, ">1/3<");
    let folder = Folder::with(&[("inner/a.bm", text)]);
    folder.run(&["draw", "inner", "A"]).says(2, "takes one file");
    finish(&mut folder.command(&["draw", "-", "A"]), "let A = [[5]]").says(0, ">5<");
}

#[test]
fn labels_stay_text() {
    let text = format!(
        "set S = {{\"{NASTY}\"}} let w = mdp(states: S, actions: S, start: the(S), step: (s, a) => s, horizon: 1)"
    );
    for expression in ["w", "id(S)"] {
        let svg = drawn(&text, expression, "svg");
        assert!(svg.contains(r"&lt;/script&gt;&amp;\&quot;\\N%$_#{~\u{1b}\u{202e}"), "{svg}");
        assert!(!svg.contains(['\u{1b}', '\u{202e}', '\u{ffff}']) && !svg.contains("</script"));
        let tex = drawn(&text, expression, "tex");
        let figure = between(&tex, "% The figure starts here.", "%\n% The figure ends");
        assert!(tex.is_ascii() && !figure.contains(['%', '#', '_', '~', '\u{1b}']), "{tex}");
        assert!(figure.contains(r"\texttt{\char37}\texttt{\char36}\texttt{\char95}\texttt{\char35}\{"), "{tex}");
    }
    assert!(drawn(&text, "w", "dot").contains(r#"label="\"</script>&amp;\\\"\\\\N%$_#{~\\u{1b}"#));
}

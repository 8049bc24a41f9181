//! Data files as `docs/data.md` states them. The files are written here, as other programs write them.

use crate::support::{Folder, Printed};

const SETS: &str = "set X = {a, b, c}  set Y = {p, q}";
const DECLARED: &str = "map A : X -> Y = load(\"data\")";
const UNDECLARED: &str = "let A = load(\"data\")";
const CLAIMS: &str = "map B : X -> Y = [[1, -2, 1/4], [0, 30, 3/2]]  check A = B and rank(A) = 2";

fn run(file: impl AsRef<[u8]>, program: &str) -> Printed {
    let folder = Folder::with(&[("example.bm", &format!("{SETS}\n{program}\ncheck true"))]);
    folder.write("data", file);
    folder.run(&["example.bm"])
}

#[track_caller]
fn passes(file: impl AsRef<[u8]>, program: &str) {
    let printed = run(&file, program);
    assert_eq!(printed.code, 0, "{:?}\n{program}\n{printed:#?}", String::from_utf8_lossy(file.as_ref()));
}

/// Each file comes with what its error says after the file's name. All the wrong ones are reported together.
#[track_caller]
fn are_refused<T: AsRef<[u8]>>(statement: &str, files: &[(T, &str)]) {
    let wrong = files.iter().filter_map(|(file, words)| {
        let Printed { code, stderr, .. } = run(file, statement);
        let is_right = code == 2 && stderr.contains(&format!("error: data{words}"));
        (!is_right).then(|| format!("{:?}: wanted {words}\n{stderr}", String::from_utf8_lossy(file.as_ref())))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn npy_in(version: u8, descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}    \n");
    let length = (header.len() as u32).to_le_bytes();
    [b"\x93NUMPY", &[version, 0][..], &length[..if version == 1 { 2 } else { 4 }], header.as_bytes(), data].concat()
}

fn npy(descr: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    npy_in(1, descr, "False", shape, data)
}

fn doubles(shape: &str, values: &[f64]) -> Vec<u8> {
    npy("<f8", shape, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
}

fn market(kind: &str, body: &str) -> String {
    format!("%%MatrixMarket matrix {kind}\n% a comment\n{body}")
}

#[test]
fn one_matrix_in_every_kind_of_table() {
    for file in [
        "1,-2,0.25\n0,30,1.5\n",
        "1,-2,1/4\r0,3e1,3/2",
        "1;-2;0,25\r\n0;30;1,5\r\n",
        "1\t-2\t0.25\n\n0\t30\t1.5\n\n",
        " 1 , −2 , \"0.25\",\n+0 , 30 , 15E-1,\n",
        "Beliefs\n1,-2,0.25\n0,30,1.5\n",
        "The feature beliefs\n\n1,-2,0.25\n0,30,1.5\n",
        // Spreadsheets
        "\u{feff},c,a,b\r\nq,1.5,0,30\r\np,0.25,1,-2\r\n",
        "Beliefs;;;\n;;;\n;c;a;b\nq;1,5;0;30\n;;;\np;0,25;1;-2\n",
        "sep=;\n;c;a;b\nq;1,5;0;30\np;0,25;1;-2\n",
        "Beliefs, measured\nSamples,12\n,c,a,b\nq,\"1,5\",0,30\np,\"0,25\",1,-2\n",
        ",2024 beliefs,,,\n,,c,a,b\n,q,1.5,0,30\n,p,0.25,1,-2\n",
        // pandas
        "seen\tc\ta\tb\nq\t1.5\t0.0\t30.0\np\t0.25\t1.0\t-2.0\n",
        "c,a,b\n0.25,1,-2\n1.5,0,30\n",
        "q,0,30,1.5\np,1,-2,0.25\n",
        // R
        "\"\",\"c\",\"a\",\"b\"\n\"q\",1.5,0,30\n\"p\",0.25,1,-2\n",
        "\"c\" \"a\" \"b\"\n\"q\" 1.5 0 30\n\"p\" 0.25 1 -2\n",
        "Beliefs of the first evaluator\n     c a  b\nq 1.50 0 30\np 0.25 1 -2\n",
        // numpy.savetxt
        "1.000000000000000000e+00 -2.000000000000000000e+00 2.500000000000000000e-01\n0e+00 3e+01 1.5e+00\n",
        "# measured\n# c,a,b\n0.25,1,-2\n1.5,0,30\n# the end\n",
        "# c a b\nq 1.5 0 30\np 0.25 1 -2\n",
    ] {
        passes(file, &format!("{DECLARED} {CLAIMS}"));
        passes(file, &format!("{UNDECLARED} {CLAIMS}"));
    }
}

#[test]
fn one_matrix_in_every_other_format() {
    let program = format!("{DECLARED} {CLAIMS}");
    passes(market("coordinate real general", "2 3 5\n2 3 1.5\n1 1 1\n1 2 -2\n2 2 3E1\n1 3 .25\n"), &program);
    passes(market("array real general", "2 3\r\n1\r\n0\r\n-2\r\n30\r\n0.25\r\n1.5\r\n"), &program);
    let layouts = [("False", [1f32, -2., 0.25, 0., 30., 1.5]), ("True", [1., 0., -2., 30., 0.25, 1.5])];
    for (version, (fortran_order, values)) in (1..=3).flat_map(|version| layouts.map(|layout| (version, layout))) {
        for (descr, data) in [
            ("<f4", values.map(f32::to_le_bytes).concat()),
            (">f4", values.map(f32::to_be_bytes).concat()),
            ("<f8", values.map(f64::from).map(f64::to_le_bytes).concat()),
            (">f8", values.map(f64::from).map(f64::to_be_bytes).concat()),
        ] {
            passes(npy_in(version, descr, fortran_order, "(2, 3)", &data), &program);
        }
    }
}

#[test]
fn integers_of_every_size() {
    let is = |file: &[u8], value: &str| passes(file, &format!("{UNDECLARED} check A = {value}"));
    is(&npy("|b1", "(2,)", &[1, 0]), "[1, 0]");
    for size in [1, 2, 4, 8] {
        let data = [vec![0xfe], vec![0xff; size - 1]].concat();
        is(&npy(&format!("<i{size}"), "(1,)", &data), "[-2]");
        is(&npy(&format!("<u{size}"), "(1,)", &data), &format!("[256^{size} - 2]"));
        is(&npy(&format!(">i{size}"), "(1,)", &data), &format!("[-(256^({size} - 1)) - 1]"));
    }
    let big = format!("1{}1", "0".repeat(39));
    is(format!("{big}\n1/{big}\n").as_bytes(), "[10^40 + 1, 1/(10^40 + 1)]");
    is(market("array integer general", &format!("1 1\n{big}\n")).as_bytes(), "[10^40 + 1]");
}

#[test]
fn symmetries_and_patterns() {
    for (kind, body, value) in [
        ("coordinate integer symmetric", "2 2 2\n1 1 4\n2 1 5\n", "[[4, 5], [5, 0]]"),
        ("coordinate real skew-symmetric", "2 2 1\n2 1 5\n", "[[0, -5], [5, 0]]"),
        ("coordinate pattern general", "2 2 1\n1 2\n", "[[0, 1], [0, 0]]"),
        ("coordinate pattern symmetric", "2 2 1\n2 1\n", "[[0, 1], [1, 0]]"),
        ("array integer symmetric", "3 3\n1\n2\n3\n4\n5\n6\n", "[[1, 2, 3], [2, 4, 5], [3, 5, 6]]"),
        ("array real skew-symmetric", "3 3\n1\n2\n3\n", "[[0, -1, -2], [1, 0, -3], [2, 3, 0]]"),
    ] {
        passes(market(kind, body), &format!("{UNDECLARED} check A = {value}"));
    }
}

#[test]
fn sparse_stays_sparse() {
    passes(
        market("coordinate integer general", "1000000 1000000 2\n1 1000000 7\n1000000 1 1\n"),
        "set N = 1..10^6  map A : N -> N = load(\"data\")  check A[1][10^6] = 7 and A(ones(N)) = {1: 7, 10^6: 1}",
    );
}

#[test]
fn vectors() {
    for file in [
        "1\n2\n1/2\n",
        "1,2,0.5\n",
        "weight\n1\n2\n0.5\n",
        "c,a,b\n0.5,1,2\n",
        "c;0,5\na;1\nb;2\n",
        ",0\nc,0.5\na,1.0\nb,2.0\n",
        "feature,weight\nc,0.5\na,1\nb,2\n",
        "\"x\"\n\"c\" 0.5\n\"a\" 1\n\"b\" 2\n",
    ] {
        passes(file, "vector v : X = load(\"data\")  check v = {a: 1, b: 2, c: 1/2}");
    }
}

#[test]
fn labels_that_are_numbers_and_tuples() {
    for file in [",1,0\n1,4,3\n0,2,1\n", "n,1,0\n1.0,4,3\n0.0,2,1\n", "\"1\" \"0\"\n\"1\" 4 3\n\"0\" 2 1\n"] {
        passes(file, "map A : 0..1 -> 0..1 = load(\"data\")  check A = [[1, 2], [3, 4]]");
    }
    for file in [",\"(q, 1)\",\"(p, 1)\"\n1/2,4,3\n-1,2,1\n", "\t('q', 1)\t('p', 1)\n0.5\t4\t3\n-1\t2\t1\n"] {
        let claims = "map B : Y × {1} -> {-1, 1/2} = [[1, 2], [3, 4]]  check A = B";
        passes(file, &format!("map A : Y × {{1}} -> {{-1, 1/2}} = load(\"data\") {claims}"));
        passes(file, &format!("{UNDECLARED} {claims}"));
    }
}

#[test]
fn malformed_tables() {
    are_refused(
        DECLARED,
        &[
            ("", ": there are no numbers"),
            ("a,b,c\n", ": there are no numbers"),
            ("1,2\n3,4\n5,6\n", ": its numbers are 3 by 2, and the statement needs 2 by 3"),
            ("1,,3\n4,5,6\n", ", row 1, column 2: this cell is empty"),
            ("1,2,3\n\n4,5,\n", ", row 3, column 3: this cell is empty"),
            ("1,2,3\n4,5\n", ", row 2, column 3: this row is ragged"),
            ("1,2,3\n4,5x,6\n", ", row 2, column 2: `5x` is not a number"),
            ("1,2,3\n4,NA,6\n", ", row 2, column 2: `NA` is not a finite number"),
            ("nan,inf,nan\n1,2,3\n4,5,6\n", ", row 1, column 1: `nan` is not a finite number"),
            ("1,2,3\n4,5,1/0\n", ", row 2, column 3: division by zero"),
            ("1;2;3\n4;1.000;6\n", ", row 2, column 2: `1.000` may hold a decimal mark"),
            ("1,5;2;3\n4;1.5;6\n", ", row 2, column 2: `1.5` has another decimal mark"),
            (",a,b,d\np,1,2,3\nq,4,5,6\n", ", row 1, column 4: the column label `d` is not in X"),
            (",0,1,2\np,1,2,3\nq,4,5,6\n", ", row 1, column 2: the column label `0` is not in X"),
            (",a,b,c\np,1,2,3\np,4,5,6\n", ", row 3, column 1: the row label `p` is repeated"),
            (",a,b,c\np,1,2,3\n,4,5,6\n", ", row 3, column 1: this label is empty"),
            (",a,b,c\np,1,2,3\n", ": no row has the label q of Y"),
        ],
    );
    are_refused(DECLARED, &[(b"1,2,3\n\xe9,5,6\n", ", line 2: this is not UTF-8")]);
}

#[test]
fn no_row_is_dropped_as_a_title_or_a_comment() {
    are_refused(
        UNDECLARED,
        &[
            ("p\nq,3,4,5\n", ", row 1, column 1: `p` may be a title"),
            ("p,,\nq,3,4\nr,5,6\n", ", row 1, column 1: `p` may be a title"),
            ("1 2 3\n4,5,6\n", ", row 2, column 2: this row is ragged"),
            ("p,1,\n,3,4\nq,5,6\n", ", row 1, column 1: "),
            ("-\n3\n4\n", ", row 1, column 1: `-` is not a number"),
            ("$1,$2\n3,4\n", ", row 1, column 1: `$1` is not a number"),
            ("(1),(2)\n3,4\n", ", row 1, column 1: `(1)` is not a number"),
            (",a,b\n# of steps,1,2\nq,3,4\n", ", row 2, column 1: this may be a comment"),
            ("1 2\n# the \"best\n3 4\n", ", row 2, column 3: this quote is not closed"),
            (",a,b\n\"p,1,2\n\"q\",3,4\n", ", row 2, column 1: this quote is not closed"),
        ],
    );
}

#[test]
fn no_header_is_ignored() {
    let words = ", row 1, column 1: this line has a word for each column";
    let files =
        ["c;a;b\n1,2,3\n4,5,6\n", "# c a b\n1,2,3\n4,5,6\n", "c,a,b\n1 2 3\n4 5 6\n", "# c,a,b\n# m\n1,2,3\n4,5,6\n"];
    are_refused(DECLARED, &files.map(|file| (file, words)));
}

#[test]
fn two_readings_are_refused_unless_the_sets_settle_them() {
    let (header, columns) =
        (", row 1, column 1: the first row counts up", ", row 2, column 1: this may be two columns");
    are_refused(
        UNDECLARED,
        &[
            ("0,1,2\n7,8,9\n", header),
            ("0,1\n0.5,2\n", header),
            ("year,2020,2021\np,1.5,2.5\n", header),
            ("\"5\",\"3\"\n1,2\n", header),
            ("weight\n1,5\n2,5\n", columns),
            ("1,5\n2,05\n", columns),
            ("1 500\n2 000\n", columns),
            ("x,2\n3,4\n", ", row 1, column 1: the first row has both numbers and text"),
            ("a,b\n7,2,5\n3,4,6\n", ", row 2, column 3: this row is ragged"),
        ],
    );
    passes("0,1,2\n7,8,9\n", &format!("{DECLARED} check A = [[0, 1, 2], [7, 8, 9]]"));
    passes("0,1\n1,0\n", &format!("{UNDECLARED} check A = [[0, 1], [1, 0]]"));
}

#[test]
fn malformed_matrix_market_files() {
    let sparse = |body| market("coordinate integer general", body);
    are_refused(
        UNDECLARED,
        &[
            (sparse("2 2 1\n3 1 5\n"), ", line 4 (row 3, column 1): this entry is outside"),
            (sparse("2 2 1\n0 1 5\n"), ", line 4 (row 0, column 1): this entry is outside"),
            (sparse("2 2 2\n1 2 5\n1 2 5\n"), ", line 5 (row 1, column 2): this entry is given twice"),
            (sparse("2 2 1\n1 2 0.5\n"), ", line 4 (row 1, column 2): `0.5` is not a whole number"),
            (sparse("2 2 1\n1 2\n"), ", line 4 (row 1, column 2): expected a row, a column and a value"),
            (sparse("2 2 1\n1 1 1\n2 2 1\n"), ", line 3: the header promises 1 entries, and the file holds 2"),
            (sparse("2 2 99999999999999\n1 1 1\n"), ", line 3: the header promises 99999999999999"),
            (sparse("99999999999 2 0\n"), ", line 3: this passes the limit"),
            (market("array real general", "9000000 9000000\n1\n"), ", line 3: the header promises 81000000000000"),
            (market("array real general", "1 2\n1\nnan\n"), ", line 5 (row 1, column 2): `nan` is not a finite"),
            (market("coordinate real skew-symmetric", "2 2 1\n1 1 1\n"), ", line 4 (row 1, column 1): a skew"),
            (market("array complex general", "1 1\n1 0\n"), ", line 1: `array` matrices that are `complex`"),
        ],
    );
}

#[test]
fn malformed_npy_files() {
    are_refused(
        UNDECLARED,
        &[
            (doubles("(2, 2)", &[1., 2., f64::NAN, 4.]), ", row 2, column 1: `NaN` is not a finite number"),
            (doubles("(1, 2)", &[1., f64::NEG_INFINITY]), ", row 1, column 2: `-inf` is not a finite number"),
            (doubles("(1000000, 1000000)", &[1.]), ": the header promises 8000000000000 bytes"),
            (doubles("(18446744073709551615, 18446744073709551615)", &[]), ": the header promises"),
            (doubles("(1,)", &[1., 2.]), ": the header promises 8 bytes of data, and the file holds 16"),
            (doubles("(-1,)", &[]), ": expected a .npy header"),
            (doubles("(1, 1, 1)", &[1.]), ": arrays of 3 dimensions"),
            (npy("<c16", "(1,)", &[0; 16]), ": complex numbers"),
            (npy("|O", "(1,)", b"\x80\x04"), ": this is a Python pickle"),
            (b"\x80\x04\x95".into(), ": this is a Python pickle"),
            (b"PK\x03\x04".into(), ": this is a compressed archive"),
        ],
    );
    let whole = doubles("(1,)", &[1.]);
    (1..whole.len()).step_by(3).for_each(|length| run(&whole[..length], UNDECLARED).says(2, "error: data"));
}

#[test]
fn floats_have_no_silent_default() {
    let singles = npy("<f4", "(2,)", &[0.5f32, 0.1].map(f32::to_le_bytes).concat());
    for (file, exact, simplest) in [
        (doubles("(2,)", &[0.5, 0.1]), "3602879701896397/36028797018963968", "1/10"),
        (singles, "13421773/134217728", "1/10"),
        ("0.5\n0.333333333333333\n".into(), "333333333333333/1000000000000000", "1/3"),
        ("0.5\n0.6666666666666666\n".into(), "3333333333333333/5000000000000000", "2/3"),
        ("0.5\n1.000000000000000056e-01\n".into(), "125000000000000007/1250000000000000000", "1/10"),
    ] {
        for words in ["data, row 2, column 1: ", exact, &format!("rounds to it is {simplest}")] {
            run(&file, UNDECLARED).says(2, words);
        }
        passes(&file, &format!("check load(\"data\", floats: \"exact\") = [1/2, {exact}]"));
        passes(&file, &format!("check load(\"data\", floats: \"simplest\") = [1/2, {simplest}]"));
    }
    passes("0.33333333333333\n", "check load(\"data\", floats: \"simplest\") = load(\"data\") = [0.33333333333333]");
    run("1\n", "show load(\"data\", floats: \"nearest\")").says(2, "\"exact\" or \"simplest\"");
}

#[test]
fn whole_floats_may_be_rounded_too() {
    let savetxt = "9.999999999999999161e+22\n";
    for (file, exact) in
        [(doubles("(1,)", &[1e23]), "99999999999999991611392"), (savetxt.into(), "99999999999999991610000")]
    {
        for words in ["data, row 1, column 1: ", exact, "rounds to it is 100000000000000000000000"] {
            run(&file, UNDECLARED).says(2, words);
        }
        passes(&file, &format!("check load(\"data\", floats: \"exact\") = [{exact}]"));
        passes(&file, "check load(\"data\", floats: \"simplest\") = [10^23]");
    }
    passes(doubles("(2,)", &[1e22, 9007199254740992.]), "check load(\"data\") = [10^22, 2^53]");
    for integer in ["9007199254740993", "99999999999999991611392", &"123456789".repeat(50)] {
        let claim = format!("check load(\"data\") = load(\"data\", floats: \"simplest\") = [{integer}]");
        passes(format!("{integer}\n"), &claim);
    }
}

#[test]
fn a_claim_says_when_it_rests_on_exact_floats() {
    let program = r#"
        include "parts/measured.bm"
        let tidy = load("parts/v.npy", floats: "simplest")
        let doubled = 2 * v
        let entry(i) = v[i]
        let read(how) = load("parts/v.npy", floats: how)
        let late = read("exact")
        check "yes": load("parts/v.npy", floats: "exact") ≠ 0
        check "no": tidy = [1/10]
        check "yes": v ≠ tidy
        refute "yes": doubled = 0
        check "no": 1 = 1
        check "yes": entry(0) > 0
        check "yes": read("exact") ≠ 0
        check "no": read("simplest") ≠ 0
        check "yes": late = 0
        section "hidden" { let v = 1  check "no": v = 1 }"#;
    let measured = "let v = load(\"v.npy\", floats: \"exact\")";
    let folder = Folder::with(&[("example.bm", program), ("parts/measured.bm", measured)]);
    folder.write("parts/v.npy", doubles("(1,)", &[0.1]));
    let (text, json) = (folder.run(&["example.bm"]), folder.run(&["example.bm", "--format", "json"]).json());
    text.says(1, "9 passed, 1 failed");
    for line in text.stdout.lines().filter(|line| line.contains("example.bm:")) {
        assert_eq!(line.ends_with("(floats taken as exact)"), line.contains("yes"), "{line}");
    }
    for claim in json["claims"].as_array().unwrap() {
        assert_eq!(claim["exact_floats"], claim["label"] == "yes", "{claim}");
    }
}

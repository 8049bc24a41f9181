//! `commutes` and `path` against a listing of the paths.

use crate::oracle::{Dense, q};
use crate::support::{complaints, for_seeds, json, must_pass};
use belief_verify::verify;
use fastrand::Rng;

struct Graph {
    sizes: Vec<usize>,
    arrows: Vec<(usize, usize, Dense)>,
}

impl Graph {
    /// Arrows that mostly agree with a scale at each node, so that many of the graphs commute.
    fn random(rng: &mut Rng, nodes: usize) -> Self {
        let usual = rng.usize(1..=2);
        let sizes: Vec<_> = (0..nodes).map(|_| if rng.u8(..5) == 0 { rng.usize(..=2) } else { usual }).collect();
        let scales: Vec<_> = (0..nodes).map(|_| q(rng.i64(1..4))).collect();
        let (count, is_acyclic) = (rng.usize(..=2 * nodes), rng.bool());
        let arrows = (0..count).map(|_| {
            let (a, b) = (rng.usize(..nodes), rng.usize(..nodes));
            let (from, to) = if is_acyclic { (a.min(b), a.max(b)) } else { (a, b) };
            let is_odd = rng.u8(..6) == 0;
            let map = Dense::build(sizes[to], sizes[from], |i, j| match is_odd {
                true => q(rng.i64(0..2)),
                false => q((i == j).into()) * &scales[to] / &scales[from],
            });
            (from, to, map)
        });
        Self { arrows: arrows.collect(), sizes }
    }

    /// For each node, the distinct composites of the paths to it. Those up to twice the number of nodes in length
    /// are enough: they go to any arrow, along it, and on to any end.
    fn composites(&self, start: usize) -> Vec<Vec<Dense>> {
        let mut found = vec![Vec::new(); self.sizes.len()];
        let mut paths = vec![(start, Dense::identity(self.sizes[start]))];
        for _ in 0..=2 * self.sizes.len() {
            for (end, map) in std::mem::take(&mut paths) {
                if !found[end].contains(&map) {
                    let onwards = self.arrows.iter().filter(|(from, ..)| *from == end);
                    paths.extend(onwards.map(|(_, to, arrow)| (*to, arrow.times(&map))));
                    found[end].push(map);
                }
            }
        }
        found
    }

    fn declared(&self) -> String {
        let (mut text, mut items) = (String::new(), String::new());
        for (node, size) in self.sizes.iter().enumerate() {
            text += &format!("set N{node} = 1..{size}\n");
            items += &format!("N{node}, ");
        }
        for (index, (from, to, map)) in self.arrows.iter().enumerate() {
            text += &map.declared(&format!("A{index}"));
            items += &format!("N{from} -> N{to} : A{index}, ");
        }
        format!("{text}diagram D {{ {items} }}\n")
    }
}

#[test]
fn commutes_agrees_with_listing_the_paths() {
    let mut verdicts = [0; 2];
    for_seeds(480, 5, |rng, nodes| {
        let graph = Graph::random(rng, nodes);
        let differ = (0..nodes).any(|start| graph.composites(start).iter().any(|maps| maps.len() > 1));
        let text = graph.declared() + "check commutes(D)";
        let outcome = verify(&text);
        assert_eq!(outcome.exit_code(), u8::from(differ), "{text}\n{}", complaints(&outcome));
        verdicts[usize::from(differ)] += 1;
        if differ {
            let witness = &json(&outcome)["claims"][0]["witness"]["because"];
            let walk = |side: usize| {
                let number = |name: &serde_json::Value| name.as_str().unwrap()[1..].parse::<usize>().unwrap();
                let start = number(&witness["paths"][side][0]);
                let (mut end, mut map) = (start, Dense::identity(graph.sizes[start]));
                for name in witness["arrows"][side].as_array().unwrap() {
                    let (from, to, arrow) = &graph.arrows[number(name)];
                    assert_eq!(*from, end, "{text}\n{witness}");
                    (end, map) = (*to, arrow.times(&map));
                }
                ([start, end], map)
            };
            let (first, second) = (walk(0), walk(1));
            assert!(first.0 == second.0 && first.1 != second.1, "{text}\n{witness}");
        }
    });
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn path_is_the_one_composite_or_an_error() {
    for_seeds(200, 4, |rng, size| {
        let graph = Graph::random(rng, size + 1);
        let start = rng.usize(..=size);
        for (end, maps) in graph.composites(start).iter().enumerate() {
            let text = format!("{}let P = path(D, N{start}, N{end})\n", graph.declared());
            if let [only] = &maps[..] {
                must_pass(&(text + &only.declared("Expected") + "check P = Expected"));
            } else {
                let said = complaints(&verify(&(text.clone() + "show P")));
                assert!(said.contains(if maps.is_empty() { "no path" } else { "differ" }), "{text}\n{said}");
            }
        }
    });
}

/// About 10^17 paths join its corners. The arrow to the right of `changed` is doubled.
fn grid(changed: Option<(usize, usize)>) -> String {
    const SIDE: usize = 30;
    let (mut sets, mut arrows) = (String::new(), String::new());
    for (i, j) in (0..=SIDE).flat_map(|i| (0..=SIDE).map(move |j| (i, j))) {
        sets += &format!("set N{i}_{j} = 1..2\n");
        if j < SIDE {
            let factor = if changed == Some((i, j)) { "2 * " } else { "" };
            arrows += &format!("N{i}_{j} -> N{i}_{} : {factor}R,\n", j + 1);
        }
        if i < SIDE {
            arrows += &format!("N{i}_{j} -> N{}_{j} : U,\n", i + 1);
        }
    }
    format!("let R = [[1, 1], [0, 1]]\nlet U = [[1, -2], [0, 1]]\n{sets}diagram D {{ {arrows} }}\ncheck commutes(D)\n")
}

#[test]
fn a_large_grid_of_squares_commutes() {
    must_pass(&(grid(None) + "check path(D, N0_0, N30_30) = [[1, -30], [0, 1]]"));
}

#[test]
fn a_large_grid_fails_at_its_one_changed_arrow() {
    for place in [(0, 0), (17, 11), (30, 29)] {
        let document = json(&verify(&grid(Some(place))));
        assert_eq!(document["exit_code"], 1);
        assert_eq!(document["claims"][0]["witness"]["because"]["arrows"].to_string().matches("2 * R").count(), 1);
    }
}

//! The paper's results on random models, written as `.bm` programs whose answers come from the oracle.

use crate::oracle::{Dense, list, numbers, q};
use crate::support::{for_seeds, must_pass};
use fastrand::Rng;

struct Model {
    ontology: Dense,
    belief: Dense,
    valid: Dense,
}

impl Model {
    fn random(rng: &mut Rng, size: usize, [trajectories, observations]: [usize; 2]) -> Self {
        let (features, generators) = (rng.usize(size / 2..=size), rng.usize(..=size));
        let valid = if rng.u8(..3) == 0 { Dense::identity(features) } else { Dense::random(rng, generators, features) };
        let (ontology, belief) =
            (Dense::random(rng, trajectories, features), Dense::random(rng, observations, features));
        Self { ontology, belief, valid }
    }

    /// A model M, a model N and a map Φ with Λ = Λ̂Φ and E = ÊΦ. Half the time Φ(V) is made valid in N.
    fn related(rng: &mut Rng, size: usize) -> (Self, Self, Dense) {
        let sizes = [(); 2].map(|()| rng.usize(size / 2..=size));
        let (m, mut n) = (Self::random(rng, size, sizes), Self::random(rng, size, sizes));
        let map = Dense::random(rng, n.valid.width, m.valid.width);
        if rng.bool() {
            n.valid = n.valid.above(&map.image_of(&m.valid));
        }
        (Self { ontology: n.ontology.times(&map), belief: n.belief.times(&map), ..m }, n, map)
    }

    fn declared(&self, name: &str) -> String {
        self.ontology.declared(&format!("Λ{name}"))
            + &self.belief.declared(&format!("E{name}"))
            + &self.valid.declared_span(&format!("V{name}"))
            + &format!("model {name} = (1..{}, Λ{name}, E{name}, V{name})\n", self.valid.width)
    }

    /// The pairs (Ev, Λv) for valid v.
    fn pairs(&self) -> Dense {
        self.belief.above(&self.ontology).image_of(&self.valid)
    }

    /// Definition 2.6: the differences of returns with one feedback, which are the pairs that start with zeros.
    fn ambiguity(&self) -> Dense {
        let pairs = self.pairs().reduced();
        let parts = pairs.rows.iter().map(|row| row.split_at(self.belief.height()));
        let silent = parts.filter(|(feedback, _)| feedback.iter().all(|x| *x == 0));
        Dense { width: self.ontology.height(), rows: silent.map(|(_, returns)| returns.to_vec()).collect() }
    }

    fn covers(&self, other: &Self) -> bool {
        self.pairs().includes(&other.pairs())
    }
}

fn claim(holds: bool, text: &str) -> String {
    // `refute` also builds the witness, which must not fail either.
    format!("{} {text}\n", if holds { "check" } else { "refute" })
}

fn vector(name: &str, entries: &[malachite_q::Rational]) -> String {
    format!("vector {name} : 1..{} = [{}]\n", entries.len(), list(entries))
}

#[test]
fn proposition_2_7_from_definition_2_6() {
    for_seeds(240, 5, |rng, size| {
        let sizes = [(); 2].map(|()| rng.usize(..=size));
        let m = Model::random(rng, size, sizes);
        let (reward, noise, ambiguity) = (m.valid.random_member(rng), numbers(rng, sizes[1]), m.ambiguity());
        let mut text = m.declared("M") + &ambiguity.declared_span("Amb") + &vector("noise", &noise);
        text += &(vector("G", &m.ontology.apply(&reward)) + &vector("G_O", &m.belief.apply(&reward)));
        text += "check ambiguity(M) = Amb = ΛM(ker(EM) ∩ VM)\ncheck compatible(M, G_O) = G + Amb\n";
        text += &claim(!m.belief.image_of(&m.valid).contains(&noise), "empty(compatible(M, noise))");
        text += &claim(ambiguity.height() == 0, "complete(M)");
        text += &claim(m.pairs().rank() == m.ontology.image_of(&m.valid).rank(), "faithful(M)");
        text += &format!("check size(remedy(M)) = {}\n", ambiguity.height());
        text += "model N = (M.features, ΛM, stack(EM, rows(ΛM, remedy(M))), VM)\ncheck complete(N)";
        must_pass(&text);
    });
}

#[test]
fn choice_ambiguity_is_definition_b_5() {
    for_seeds(120, 5, |rng, size| {
        let sizes = [(); 2].map(|()| rng.usize(..=size));
        let m = Model::random(rng, size, sizes);
        let rows = &m.belief.rows;
        let differences = Dense::build(sizes[1], m.belief.width, |i, j| &rows[i][j] - &rows[0][j]);
        let expected = m.ontology.image_of(&differences.kernel().meet(&m.valid));
        let row_constant = |map: &Dense| {
            let sums = map.apply(&vec![q(1); map.width]);
            sums.iter().all(|sum| *sum != 0 && *sum == sums[0])
        };
        let text = m.declared("M") + &expected.declared_span("Amb") + "check choice_ambiguity(M) = Amb\n";
        must_pass(&(text + &claim(row_constant(&m.belief), "row_constant(EM)")));
    });
}

#[test]
fn theorem_3_2() {
    let mut verdicts = [0; 2];
    for_seeds(240, 5, |rng, size| {
        let (m, n, _) = Model::related(rng, size);
        let mut text = m.declared("M") + &n.declared("N") + &vector("R", &m.valid.random_member(rng));
        text += &(claim(n.covers(&m), "N covers M") + &claim(m.covers(&n), "M covers N"));
        text += "check N covers M implies ambiguity(M) ⊆ ambiguity(N)
                 check N covers M and M covers N implies ambiguity(M) = ambiguity(N)
                 check N covers M implies ΛM(R) ∈ compatible(N, EM(R))
                 check N covers M and complete(N) implies the(compatible(N, EM(R))) = ΛM(R)";
        must_pass(&text);
        verdicts[usize::from(n.covers(&m))] += 1;
    });
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

/// As printed, statement 3 does not ask for Φ(V) ⊆ V̂, and then it does not imply the others.
#[test]
fn theorem_3_5_repaired() {
    let mut counterexamples = 0;
    for_seeds(240, 5, |rng, size| {
        let (m, n, map) = Model::related(rng, size);
        let other = Dense::random(rng, map.height(), map.width);
        let mut text = m.declared("M") + &n.declared("N") + &claim(n.covers(&m), "exists(find_morphism(M, N))");
        if n.covers(&m) {
            text += "let F = find_morphism(M, N)
                     check F(VM) ⊆ VN and ΛN ∘ F = ΛM on VM and EN ∘ F = EM on VM\n";
        }
        for (name, map) in [("Φ", &map), ("Other", &other)] {
            let (before, after) = (m.belief.above(&m.ontology), n.belief.above(&n.ontology).times(map));
            let is_morphism =
                n.valid.includes(&map.image_of(&m.valid)) && before.image_of(&m.valid) == after.image_of(&m.valid);
            text += &map.declared(name);
            text += &claim(is_morphism, &format!("is_morphism({name}, M, N)"));
            text += &claim(before == after, &format!("is_translation(transpose({name}), N, M)"));
        }
        text += "check Φ(VM) ⊆ VN implies N covers M\ncheck Φ(VM) = VN implies M covers N";
        must_pass(&text);
        counterexamples += usize::from(!n.covers(&m));
    });
    assert!(counterexamples > 10);
}

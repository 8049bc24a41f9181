//! The order within each layer of a layered graph, chosen for few crossings.

/// Slots by number. Each link joins two layers that are next to each other.
pub struct Links {
    /// For each slot, its neighbours in the layer before and in the layer after.
    pub neighbours: Vec<[Vec<usize>; 2]>,
}

pub type Layers = Vec<Vec<usize>>;

const SWEEPS: usize = 8;
const MOST_STARTS: usize = 24;
/// Slots times starts, which keeps a large graph quick.
const EFFORT: usize = 12_000;

impl Links {
    fn positions(&self, layers: &Layers) -> Vec<usize> {
        let mut positions = vec![0; self.neighbours.len()];
        layers
            .iter()
            .flat_map(|layer| layer.iter().enumerate())
            .for_each(|(position, &slot)| positions[slot] = position);
        positions
    }

    /// Between the links of two slots on one side, if `left` stands to the left of `right`.
    fn crossings_of(&self, [left, right]: [usize; 2], side: usize, positions: &[usize]) -> usize {
        let passed = |&a: &usize| self.neighbours[right][side].iter().filter(|&&b| positions[b] < positions[a]).count();
        self.neighbours[left][side].iter().map(passed).sum()
    }

    fn crossings(&self, layers: &Layers) -> usize {
        let positions = self.positions(layers);
        let pairs = layers.iter().flat_map(|layer| {
            layer
                .iter()
                .enumerate()
                .flat_map(|(index, &left)| layer[index + 1..].iter().map(move |&right| [left, right]))
        });
        pairs.map(|pair| self.crossings_of(pair, 1, &positions)).sum()
    }

    /// Sorts each layer by where its neighbours on one side stand, and then swaps pairs where that helps.
    fn sweep(&self, layers: &mut Layers, side: usize) {
        let (mut positions, count) = (self.positions(layers), layers.len());
        for index in (0..count).map(|index| if side == 0 { index } else { count - 1 - index }) {
            let centre = |slot: usize| match &self.neighbours[slot][side][..] {
                [] => positions[slot] as f64,
                others => others.iter().map(|&other| positions[other] as f64).sum::<f64>() / others.len() as f64,
            };
            layers[index].sort_by(|&a, &b| centre(a).total_cmp(&centre(b)));
            layers[index].iter().enumerate().for_each(|(position, &slot)| positions[slot] = position);
        }
        for layer in layers {
            for right in 1..layer.len() {
                let (a, b) = (layer[right - 1], layer[right]);
                let cost = |pair| self.crossings_of(pair, 0, &positions) + self.crossings_of(pair, 1, &positions);
                if cost([b, a]) < cost([a, b]) {
                    layer.swap(right - 1, right);
                    positions.swap(a, b);
                }
            }
        }
    }

    /// The best order that sweeps find, from the given one and from fixed shuffles of it.
    pub fn untangled(&self, given: Layers) -> Layers {
        let mut best = (self.crossings(&given), given.clone());
        let starts = (EFFORT / given.iter().map(Vec::len).sum::<usize>().max(1)).clamp(1, MOST_STARTS);
        for start in 0..starts as u64 {
            let mut layers = given.clone();
            for layer in layers.iter_mut().filter(|_| start > 0) {
                layer.sort_by_key(|&slot| (slot as u64 + 1).wrapping_mul(start.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
            }
            for sweep in 0..SWEEPS {
                if best.0 == 0 {
                    return best.1;
                }
                self.sweep(&mut layers, sweep % 2);
                let crossings = self.crossings(&layers);
                if crossings < best.0 {
                    best = (crossings, layers.clone());
                }
            }
        }
        best.1
    }
}

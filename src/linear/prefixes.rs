//! The sequences of a set as a tree of their beginnings, for work that many of them share.

use super::Element;

/// A tree for each length of sequence in a set.
pub struct Forest {
    pub trees: Vec<PrefixTree>,
    /// For each element of the set. Empty if there is only one tree.
    pub places: Vec<Place>,
}

/// A tree, and a position among its elements.
pub type Place = (u32, u32);

/// Level 0 is the empty prefix, and the last level is the elements, in the set's order.
pub struct PrefixTree {
    /// From level 1 on.
    levels: Vec<Level>,
}

/// The prefixes that one more choice gives.
#[derive(Default)]
pub struct Level {
    /// For each prefix of the level before, where its continuations end.
    ends: Vec<u32>,
    /// For each prefix, which choice it ends with. Choices first appear in rising order.
    pub codes: Vec<u32>,
    /// For each item that a choice appends to the sequence, its value under each choice.
    pub parts: Vec<Vec<Element>>,
}

impl Level {
    /// `choices` gives, for each prefix of the level before, the numbers of the choices open to it,
    /// which are below `bound`. Also gives the number that each code stands for.
    pub(super) fn new<C: Iterator<Item = usize>>(
        choices: impl Iterator<Item = C>,
        bound: usize,
        items: impl Fn(usize) -> Vec<Element>,
    ) -> (Self, Vec<usize>) {
        let (mut level, mut code_of, mut numbers) = (Self::default(), vec![u32::MAX; bound], Vec::new());
        for open in choices {
            level.codes.extend(open.map(|number| {
                if code_of[number] == u32::MAX {
                    code_of[number] = numbers.len() as u32;
                    numbers.push(number);
                }
                code_of[number]
            }));
            level.ends.push(level.codes.len() as u32);
        }
        for appended in numbers.iter().map(|&number| items(number)) {
            level.parts.resize(appended.len(), Vec::new());
            level.parts.iter_mut().zip(appended).for_each(|(part, item)| part.push(item));
        }
        (level, numbers)
    }
}

impl PrefixTree {
    pub(super) fn new(levels: Vec<Level>) -> Self {
        Self { levels }
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The number of elements.
    pub fn size(&self) -> usize {
        self.levels.last().map_or(1, |level| level.codes.len())
    }

    pub fn levels(&self) -> impl Iterator<Item = (usize, &Level)> {
        (1..).zip(&self.levels)
    }

    /// Hands the code of each prefix at the level `from` down to its continuations at the level `to`.
    pub fn spread(&self, codes: &[u32], from: usize, to: usize) -> Vec<u32> {
        let mut spread = std::borrow::Cow::Borrowed(codes);
        for level in &self.levels[from..to] {
            let mut longer = Vec::with_capacity(level.codes.len());
            level.ends.iter().zip(spread.iter()).for_each(|(&end, &code)| longer.resize(end as usize, code));
            spread = longer.into();
        }
        spread.into_owned()
    }

    /// Makes `path` the prefixes of a prefix, by level.
    pub fn path_to(&self, level: usize, prefix: u32, path: &mut Vec<u32>) {
        path.resize(level + 1, 0);
        path[level] = prefix;
        for above in (0..level).rev() {
            path[above] = self.levels[above].ends.partition_point(|&end| end <= path[above + 1]) as u32;
        }
    }

    /// Moves the path of one element on to the next, and gives the first level that changed.
    #[inline]
    pub fn advance(&self, path: &mut [u32]) -> usize {
        let mut level = self.depth();
        path[level] += 1;
        while level > 0 && path[level] == self.levels[level - 1].ends[path[level - 1] as usize] {
            level -= 1;
            path[level] += 1;
        }
        level
    }
}

//! The values of one expression at every element of a set, each stored once.

use crate::eval::value::Value;
use crate::exact::{Context, Scalar};
use crate::linear::{Element, Listing, PrefixTree, Sequence};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone)]
pub enum Column {
    Same(Value),
    Coded(Coded),
    /// Sequences of one length, by position.
    Tuple(Rc<[Column]>),
    /// Tables that give each key its weight, adding where keys coincide.
    Weighted(Rc<[(Coded, Scalar)]>),
}

/// A value that the prefix of one length decides.
#[derive(Clone)]
pub struct Coded {
    pub level: usize,
    /// For each prefix, the position of its value. Positions first appear in rising order.
    pub codes: Rc<Vec<u32>>,
    pub values: Rc<[Value]>,
}

/// The distinct combinations of the values of some columns.
pub struct Joint {
    pub level: usize,
    pub codes: Rc<Vec<u32>>,
    /// For each combination, a prefix at `level` that has it.
    pub witnesses: Vec<u32>,
}

/// Whether equal values of this kind are also alike in every other way, as `{a, b}` and `{b, a}` are not.
fn is_plain(element: &Element) -> bool {
    match element {
        Element::Number(number) => number.constant().is_some(),
        Element::Bool(_) | Element::Label(_) => true,
        Element::Sequence(items) => items.bulk().parts < 1_000 && items.iter().all(is_plain),
        _ => false,
    }
}

/// Parts can be shared, so a few lines of code can make a tuple that no walk would finish.
const MOST_PARTS: usize = 1_000;

impl Column {
    pub fn tuple(parts: Vec<Column>) -> Option<Self> {
        Some(Self::Tuple(parts.into())).filter(|tuple| tuple.parts() <= MOST_PARTS)
    }

    fn parts(&self) -> usize {
        if let Self::Tuple(parts) = self { 1 + parts.iter().map(Self::parts).sum::<usize>() } else { 1 }
    }

    /// The coded columns that this one is made of. `None` for tables, which are only ever read whole.
    pub fn leaves<'a>(&'a self, found: &mut Vec<&'a Coded>) -> Option<()> {
        match self {
            Self::Same(_) => {}
            Self::Coded(coded) => found.push(coded),
            Self::Tuple(parts) => return parts.iter().try_for_each(|part| part.leaves(found)),
            Self::Weighted(_) => return None,
        }
        Some(())
    }

    /// The value at an element whose prefixes, by length, are `path`.
    pub fn at(&self, path: &[u32]) -> Option<Value> {
        Some(match self {
            Self::Same(value) => value.clone(),
            Self::Coded(coded) => coded.values[coded.codes[path[coded.level] as usize] as usize].clone(),
            Self::Tuple(parts) => {
                let mut items = Vec::with_capacity(parts.len());
                for part in parts.iter() {
                    items.push(part.at(path)?.into());
                }
                Sequence::new(items).into()
            }
            Self::Weighted(_) => return None,
        })
    }
}

/// For columns that share their codes: a class for each code, the same where all their values are.
fn classes(group: &[&Coded], cx: &Context) -> Option<(Vec<u32>, usize)> {
    let mut distinct = Listing::default();
    let class = |code: usize| {
        let together = Element::Sequence(group.iter().map(|coded| coded.values[code].clone().into()).collect());
        // A position is no sequence, so it is a class by itself.
        Some(distinct.insert(if is_plain(&together) { together } else { code.into() }, cx).ok()? as u32)
    };
    let classes = (0..group.first()?.values.len()).map(class).collect::<Option<_>>()?;
    Some((classes, distinct.elements().len()))
}

impl Joint {
    /// Works down the tree, so that each column costs one pass over its own level.
    /// `None` once there are more than `most` combinations.
    pub fn of(mut columns: Vec<&Coded>, tree: &PrefixTree, most: usize, cx: &Context) -> Option<Self> {
        columns.sort_by_key(|coded| coded.level);
        let mut joint = Self { level: 0, codes: Rc::new(vec![0]), witnesses: vec![0] };
        let groups: Vec<_> = columns.chunk_by(|a, b| Rc::ptr_eq(&a.codes, &b.codes)).collect();
        if let [[only, ..]] = groups[..] {
            let (mut prefixes, mut witnesses) = ((0..).zip(only.codes.iter()), Vec::new());
            witnesses.extend(
                (0..only.values.len() as u32).filter_map(|code| Some(prefixes.find(|(_, own)| **own == code)?.0)),
            );
            return Some(Self { level: only.level, codes: only.codes.clone(), witnesses });
        }
        for group in groups {
            joint = joint.with(group, tree, cx).filter(|joint| joint.witnesses.len() <= most)?;
        }
        Some(joint)
    }

    fn with(self, group: &[&Coded], tree: &PrefixTree, cx: &Context) -> Option<Self> {
        let ((classes, count), Coded { level, codes, .. }) = (classes(group, cx)?, group.first()?);
        let mut joined = tree.spread(&self.codes, self.level, *level);
        let mut witnesses = Vec::new();
        // A table of all pairs, unless it would outgrow the column itself.
        let pairs = self.witnesses.len() * count;
        let (mut table, mut map) = (vec![u32::MAX; if pairs <= codes.len() { pairs } else { 0 }], FxHashMap::default());
        for (prefix, (code, own)) in joined.iter_mut().zip(codes.iter()).enumerate() {
            let pair = *code as usize * count + classes[*own as usize] as usize;
            let known = table.get_mut(pair).unwrap_or_else(|| map.entry(pair).or_insert(u32::MAX));
            if *known == u32::MAX {
                *known = witnesses.len() as u32;
                witnesses.push(prefix as u32);
            }
            *code = *known;
        }
        Some(Self { level: *level, codes: Rc::new(joined), witnesses })
    }
}

//! A definition that depends on a parameter has no one value. It keeps its statement, to be run again for each cell.

use super::scope::Definition;
use crate::exact::Parameter;
use crate::syntax::tree::Statement;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Recipe {
    /// Larger than that of each recipe that it uses.
    pub order: usize,
    pub statement: Statement,
    pub sections: Vec<String>,
    /// What the statement's names meant where it stood.
    pub uses: BTreeMap<String, Definition>,
    /// The parameter that the statement declares, if it is a `param`.
    pub parameter: Option<Parameter>,
}

impl Recipe {
    /// All the recipes that this one rests on, in the order of the file.
    pub fn ingredients(&self) -> Vec<Arc<Self>> {
        let direct = |recipe: &Self| recipe.uses.values().filter_map(|used| used.recipe.clone()).collect::<Vec<_>>();
        let (mut found, mut waiting) = (BTreeMap::new(), direct(self));
        while let Some(recipe) = waiting.pop() {
            if found.insert(recipe.order, recipe.clone()).is_none() {
                waiting.extend(direct(&recipe));
            }
        }
        found.into_values().collect()
    }
}

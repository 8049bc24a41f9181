//! Declarations whose value is built from arbitrary objects.

use super::Arbitrary;
use crate::eval::code::Declare;
use crate::eval::error::{At, Result, wrong_kind};
use crate::eval::machine::Machine;
use crate::eval::value::Value;
use crate::linear::LinearMap;
use crate::prove::{Map, Subspace};
use crate::syntax::tree::Sort;
use crate::theory::Model;
use std::sync::Arc;

impl Machine<'_> {
    /// Whether a declaration, whose sets are evaluated, is about arbitrary objects.
    pub fn declares_arbitrary(&self, declare: &Declare, value: &Value) -> bool {
        let has_arbitrary_part = match value {
            Value::Sequence(parts) if declare.sort == Sort::Model => {
                parts.iter().any(|part| Value::inside(part).is_some_and(Value::is_arbitrary))
            }
            _ => value.is_arbitrary(),
        };
        has_arbitrary_part || declare.sets.iter().any(|(_, slot)| self.local(*slot).is_arbitrary())
    }

    pub fn declare_arbitrary(&self, declare: &Declare, value: &Value) -> Result<Value> {
        let sets = declare.sets.iter().map(|(code, slot)| self.local(*slot).arbitrary_set().at(code.span));
        let (sets, cx) = (sets.collect::<Result<Vec<_>>>()?, self.cx);
        let declared = match declare.sort {
            Sort::Set => Arbitrary::Set(value.arbitrary_set()?),
            Sort::Vector => Arbitrary::Vector(value.arbitrary_vector(sets.first(), cx)?),
            Sort::Space => Arbitrary::Space(value.arbitrary_space(sets.first(), cx)?),
            Sort::Map | Sort::Morphism => {
                Arbitrary::Map(value.arbitrary_map(sets.first_chunk().map(<[_; 2]>::each_ref), cx)?)
            }
            Sort::Model => Arbitrary::Model(self.arbitrary_model(&declare.name, value)?),
        };
        Ok(declared.into())
    }

    fn arbitrary_model(&self, name: &str, value: &Value) -> Result<Arc<Model<Map>>> {
        let Value::Sequence(parts) = value else { return value.arbitrary_model() };
        let (parts, cx) = (parts.iter().map(Value::from).collect::<Vec<_>>(), self.cx);
        let ([features, ontology, belief] | [features, ontology, belief, _]) = &parts[..] else {
            return Err(wrong_kind("a model, written (Ω, Λ, E) or (Ω, Λ, E, V)", value));
        };
        let features = features.arbitrary_set()?;
        let map = |value: &Value| -> Result<Map> { Ok(value.arbitrary_map(None, cx)?.with_domain(&features, cx)?) };
        let valid = parts.get(3).map_or(Ok(Subspace::whole(&features)), |v| v.arbitrary_space(Some(&features), cx))?;
        Ok(Model::new(name.into(), &features, &map(ontology)?, &map(belief)?, &valid, cx)?.into())
    }
}

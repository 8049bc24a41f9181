//! The statements that give a value its sort: `set`, `vector`, `map`, `space` and `model`.

use super::code::Declare;
use super::error::{At, Error, Result, wrong_kind};
use super::machine::Machine;
use super::value::Value;
use crate::linear::{Axis, Map, Subspace};
use crate::syntax::{Span, tree::Sort};
use crate::theory::Model;

impl Machine<'_> {
    pub fn declare(&mut self, declare: &Declare) -> Result<Value> {
        let mut axes = Vec::new();
        for (code, slot) in &declare.sets {
            let set = self.eval(code)?;
            if !set.is_arbitrary() {
                axes.push(set.axis().at(code.span)?);
            }
            self.set_local(*slot, set);
        }
        let (value, span, cx) =
            (self.quietly(|machine| machine.declared_value(&declare.value, &axes))?, declare.value.span, self.cx);
        if self.declares_arbitrary(declare, &value) {
            return self.declare_arbitrary(declare, &value);
        }
        Ok(match (declare.sort, &axes[..]) {
            (Sort::Set, _) => value.set()?.named(&declare.name).into(),
            (Sort::Vector, [axis]) => self.vector(&value, Some(axis), span)?.over(axis, cx)?.into(),
            (Sort::Vector, _) => self.vector(&value, None, span)?.into(),
            (Sort::Space, [axis]) => value.subspace(Some(axis), cx)?.over(axis, cx)?.into(),
            (Sort::Space, _) => value.subspace(None, cx)?.into(),
            (Sort::Map | Sort::Morphism, [domain, codomain]) => {
                self.map_between(&value, domain, codomain, span)?.into()
            }
            (Sort::Map | Sort::Morphism, _) => self.map(&value, None, None, span)?.into(),
            (Sort::Model, _) => {
                let arguments: Vec<_> = declare.parameters.iter().map(|&slot| self.local(slot).quoted()).collect();
                let name = match arguments.is_empty() {
                    true => declare.name.clone(),
                    false => format!("{}({})", declare.name, arguments.join(", ")),
                };
                self.model(name, &value, span)?.into()
            }
        })
    }

    /// The value as a map over exactly these axes.
    pub fn map_between(&mut self, value: &Value, domain: &Axis, codomain: &Axis, span: Span) -> Result<Map> {
        let map = self.map(value, Some(domain), Some(codomain), span)?;
        let side =
            |which: &'static str| move |error| Error::from(error).note(format!("in the {which} of the map"), None);
        map.with_domain(domain, self.cx)
            .map_err(side("domain"))?
            .with_codomain(codomain, self.cx)
            .map_err(side("codomain"))
    }

    fn model(&mut self, name: String, value: &Value, span: Span) -> Result<Model> {
        let cx = self.cx;
        let parts: Vec<Value> = match value {
            Value::Model(model) => {
                return Ok(Model::new(name, model.features(), model.ontology(), model.belief(), model.valid(), cx)?);
            }
            Value::Sequence(parts) if matches!(parts.len(), 3 | 4) => parts.iter().map(Value::from).collect(),
            _ => return Err(wrong_kind("a model, written (Ω, Λ, E) or (Ω, Λ, E, V)", value)),
        };
        let within = |part: &'static str| move |error: Error| error.note(format!("in the model's {part}"), None);
        let features = parts[0].axis().map_err(within("features Ω"))?;
        let mut map = |value| Ok(self.map(value, Some(&features), None, span)?.with_domain(&features, cx)?);
        let ontology = map(&parts[1]).map_err(within("ontology Λ"))?;
        let belief = map(&parts[2]).map_err(within("belief E"))?;
        let valid = |value: &Value| Ok(value.subspace(Some(&features), cx)?.over(&features, cx)?);
        let valid = parts.get(3).map_or(Ok(Subspace::whole(&features)), valid).map_err(within("valid rewards V"))?;
        Ok(Model::new(name, &features, &ontology, &belief, &valid, cx)?)
    }
}

//! Declarations with no `=`, which make arbitrary objects.

use super::transcript::{Line, Object};
use super::{Run, Theorem};
use crate::eval::arbitrary::{Arbitrary, Condition};
use crate::eval::error::{At, Problem, Result};
use crate::eval::value::Value;
use crate::exact::Context;
use crate::prove::{Axis, Letter, Map, Subspace};
use crate::syntax::tree::{Collection, Declaration, Expression, Kind, Name, Sort};
use crate::theory::Model;

/// An arbitrary set, and source that means it at this place.
struct Written {
    axis: Axis,
    text: String,
}

/// How a counterexample is to write a subspace.
type SpaceForm = fn(Letter) -> Object;

impl Theorem {
    fn note(&mut self, name: &str, head: String, object: Object) {
        self.transcript.push(Line::Arbitrary { name: name.into(), head, object });
    }

    fn set(&mut self, name: &str) -> Written {
        let axis = self.signature.set(name);
        self.note(name, format!("set {name}"), Object::Set(axis.clone()));
        Written { axis, text: name.into() }
    }

    fn vector(&mut self, name: &str, set: &Written) -> Result<Map> {
        let (letter, vector) = self.signature.vector(name, &set.axis)?;
        self.note(name, format!("vector {name} : {}", set.text), Object::Vector(letter));
        Ok(vector)
    }

    fn map(&mut self, keyword: &str, name: &str, from: &Written, to: &Written) -> Result<Map> {
        let (letter, map) = self.signature.map(name, &from.axis, &to.axis)?;
        self.note(name, format!("{keyword} {name} : {} -> {}", from.text, to.text), Object::Map(letter));
        Ok(map)
    }

    fn space(&mut self, name: &str, set: &Written, form: SpaceForm) -> Result<Subspace> {
        let (letter, space) = self.signature.subspace(name, &set.axis)?;
        self.note(name, format!("space {name} : {}", set.text), form(letter));
        Ok(space)
    }

    fn model(
        &mut self,
        name: &str,
        parts: [String; 4],
        sets: &[Written; 2],
        form: SpaceForm,
        cx: &Context,
    ) -> Result<Model<Map>> {
        let features = self.set(&parts[0]);
        let ontology = self.map("map", &parts[1], &features, &sets[0])?;
        let belief = self.map("map", &parts[2], &features, &sets[1])?;
        let valid = self.space(&parts[3], &features, form)?;
        self.transcript.push(Line::Text(format!("model {name} = ({})", parts.join(", "))));
        Ok(Model::new(name.into(), &features.axis, &ontology, &belief, &valid, cx)?)
    }
}

impl Run<'_> {
    pub(super) fn declare_arbitrary(&mut self, declaration: &Declaration) -> Result<()> {
        let mut first_error = None;
        for name in [&declaration.name].into_iter().chain(&declaration.others) {
            let defined = match (declaration.sort, &declaration.sets[..], &declaration.parameters) {
                (Sort::Morphism, [from, to], None) => self.declare_morphism(name, [from, to]),
                _ => {
                    let value = self.arbitrary_object(declaration, name);
                    self.define(name, value.map(Value::from))
                }
            };
            first_error = first_error.or(defined.err());
        }
        // A morphism also says something about its models.
        match first_error {
            Some(error) if declaration.sort == Sort::Morphism => self.take_as_given(Err(error), declaration.name.span),
            error => error.map_or(Ok(()), Err),
        }
    }

    fn written(&mut self, set: &Expression) -> Result<Written> {
        Ok(Written { axis: self.evaluate(set)?.arbitrary_set().at(set.span)?, text: self.source_of(set.span) })
    }

    fn arbitrary_object(&mut self, declaration: &Declaration, name: &Name) -> Result<Arbitrary> {
        let text = &name.text;
        let space_form: SpaceForm = if self.scopes.get("span").is_some() { Object::Solutions } else { Object::Space };
        let form = Problem::Form(match declaration.sort {
            Sort::Set => "set X",
            Sort::Vector => "vector v : X",
            Sort::Map => "map A : X -> Y",
            Sort::Space => "space V : X",
            Sort::Model => "model M : (Ξ, O)",
            Sort::Morphism => "morphism Φ : M -> N",
        });
        Ok(match (declaration.sort, &declaration.sets[..]) {
            _ if declaration.parameters.is_some() => return Err(form.at(name.span)),
            (Sort::Set, []) => Arbitrary::Set(self.open_theorem()?.set(text).axis),
            (Sort::Vector, [set]) => {
                Arbitrary::Vector(self.written(set).and_then(|set| self.open_theorem()?.vector(text, &set))?)
            }
            (Sort::Space, [set]) => {
                Arbitrary::Space(self.written(set).and_then(|set| self.open_theorem()?.space(text, &set, space_form))?)
            }
            (Sort::Map, [from, to]) => {
                let (from, to) = (self.written(from)?, self.written(to)?);
                Arbitrary::Map(self.open_theorem()?.map("map", text, &from, &to)?)
            }
            (Sort::Model, [Expression { kind: Kind::Collection(Collection::Sequence, sets), .. }])
                if sets.len() == 2 =>
            {
                let (sets, cx) = ([self.written(&sets[0])?, self.written(&sets[1])?], self.cx);
                let parts = ["Ω", "Λ", "E", "V"].map(|part| self.unused_name(format!("{part}_{text}"), name));
                Arbitrary::Model(self.open_theorem()?.model(text, parts, &sets, space_form, cx)?.into())
            }
            _ => return Err(form.at(name.span)),
        })
    }

    /// A name for a part of a model, which neither hides a definition nor is hidden by one.
    fn unused_name(&self, mut name: String, model: &Name) -> String {
        while self.sources.whole(model.span.source).contains(&name) || self.scopes.names().any(|known| known == name) {
            name.insert(0, '_');
        }
        name
    }

    /// An arbitrary map, with the assumption that it is a morphism.
    fn declare_morphism(&mut self, name: &Name, models: [&Expression; 2]) -> Result<()> {
        let ends = match self.ends_of(models) {
            Ok(ends) => ends,
            Err(error) => return self.define(name, Err(error)),
        };
        let [from, to] = ends.clone().map(|(text, model)| Written { axis: model.features().clone(), text });
        let map = self.open_theorem()?.map("morphism", &name.text, &from, &to)?;
        self.define_morphism(name, &map, &ends)?;
        let span = name.span.to(models[1].span);
        let claims = ends[0].1.morphism(&map, &ends[1].1, self.cx)?;
        self.take_as_given(Ok(claims.map(|claim| Condition { claim, span }).into()), span)
    }
}

//! `morphism` and `diagram`: definitions that are also claims.

use super::Run;
use crate::eval::builtins::is_morphism;
use crate::eval::error::{At, Problem, Result, wrong_kind};
use crate::eval::value::Value;
use crate::linear::{LinearMap, Map};
use crate::outcome::ClaimKind;
use crate::syntax::Span;
use crate::syntax::tree::{Declaration, DiagramItem, Expression, Kind, Name};
use crate::theory::{Arrow, Diagram, Model, Node, Object};
use rustc_hash::FxHashMap;
use std::mem::{discriminant, take};
use std::sync::Arc;

/// A diagram as it is written, before its nodes are put in order.
#[derive(Default)]
struct Sketch {
    /// Each node by name, with the order of its definition.
    nodes: FxHashMap<String, (usize, Object)>,
    arrows: Vec<([String; 2], Arrow)>,
    /// Where each arrow is written, or for a declared morphism, where that is named.
    spans: Vec<Span>,
    /// The arrows that are claimed here, by position.
    claimed: Vec<usize>,
}

/// A node must be of the kind of the first one, and one name must not stand for two models.
pub(super) fn must_suit<M: LinearMap>(
    name: &str,
    object: &Object<M>,
    first: Option<&Object<M>>,
    namesake: Option<&Object<M>>,
) -> Result<()> {
    match (object, first, namesake) {
        (_, Some(first), _) if discriminant(first) != discriminant(object) => Err(Problem::MixedDiagram.into()),
        (Object::Model(model), _, Some(Object::Model(known))) if !Arc::ptr_eq(model, known) => {
            Err(Problem::AmbiguousNode(name.into()).hint("give each model of a diagram a name of its own"))
        }
        _ => Ok(()),
    }
}

impl Sketch {
    fn add_node(&mut self, name: &str, order: usize, object: &Object) -> Result<()> {
        let [first, namesake] = [self.nodes.values().next(), self.nodes.get(name)].map(|node| Some(&node?.1));
        must_suit(name, object, first, namesake)?;
        self.nodes.entry(name.into()).or_insert_with(|| (order, object.clone()));
        Ok(())
    }

    /// Nodes run in the order of their definitions, which is the order that their author thinks in.
    fn finish(self) -> Diagram {
        let mut nodes: Vec<_> = self.nodes.into_iter().collect();
        nodes.sort_by(|(a, (a_order, _)), (b, (b_order, _))| (a_order, a).cmp(&(b_order, b)));
        let (mut diagram, mut index) = (Diagram::default(), FxHashMap::default());
        for (name, (_, object)) in nodes {
            index.insert(name.clone(), diagram.graph.add_node(Node { name, object }));
        }
        for ([from, to], arrow) in self.arrows {
            diagram.graph.add_edge(index[&from], index[&to], arrow);
        }
        diagram
    }
}

impl Run<'_> {
    pub(super) fn morphism(&mut self, declaration: &Declaration, span: Span) -> Result<()> {
        let texts: Vec<_> = declaration.sets.iter().map(|model| self.sources.text(model.span)).collect();
        let heading = self.heading(span, None, format!("{} : {}", declaration.name.text, texts.join(" → ")));
        let built = declaration.checked_value().and_then(|value| {
            let mut model =
                |side: usize| self.evaluate(&declaration.sets[side])?.model().at(declaration.sets[side].span);
            let models = [model(0)?, model(1)?];
            Ok((self.arrow(value, &models.clone().map(Object::Model))?, models))
        });
        let named = |models: &[Arc<Model>; 2]| [0, 1].map(|side| (texts[side].clone(), models[side].clone()));
        let (value, ends) = built.as_ref().ok().map(|(map, models)| (map.clone().into(), named(models))).unzip();
        let defined = self.scopes.define(&declaration.name, value, ends);
        let truth = built.and_then(|(map, models)| is_morphism(&map, models, declaration.name.span, self.cx));
        self.judge(heading, ClaimKind::Morphism, truth, declaration.name.span);
        self.anchor_last_claim(declaration.name.span);
        defined
    }

    fn arrow(&mut self, map: &Expression, [from, to]: &[Object; 2]) -> Result<Map> {
        let value = self.evaluate(map)?;
        self.machine().map_between(&value, from.axis(), to.axis(), map.span).at(map.span)
    }

    pub(super) fn diagram(&mut self, name: &Name, items: &[DiagramItem], span: Span) -> Result<()> {
        let mut sketch = Sketch::default();
        if let Err(error) = items.iter().try_for_each(|item| self.sketch(&mut sketch, item)) {
            return self.define(name, Err(error));
        }
        let (claimed, spans) = (take(&mut sketch.claimed), take(&mut sketch.spans));
        let diagram = sketch.finish();
        self.announce_diagram(name, span, &diagram, &spans, self.ambiguities(&diagram));
        for (position, span) in claimed.into_iter().map(|position| (position, spans[position])) {
            let edge = &diagram.graph.raw_edges()[position];
            let (from, to) = (&diagram.graph[edge.source()], &diagram.graph[edge.target()]);
            if let (Object::Model(source), Object::Model(target)) = (&from.object, &to.object) {
                let truth = is_morphism(&edge.weight.map, [source.clone(), target.clone()], span, self.cx);
                let heading = self.heading(span, None, format!("{} : {} → {}", edge.weight.name, from.name, to.name));
                self.judge(heading, ClaimKind::Arrow, truth, span);
                self.anchor_last_claim(span);
            }
        }
        self.define(name, Ok(diagram.into()))
    }

    fn sketch(&mut self, sketch: &mut Sketch, item: &DiagramItem) -> Result<()> {
        match item {
            DiagramItem::Arrow { from, to, map } => {
                let ends = [self.node(sketch, from)?, self.node(sketch, to)?];
                let arrow = Arrow { name: self.sources.text(map.span), map: self.arrow(map, &ends)? };
                sketch.claimed.push(sketch.arrows.len());
                sketch.spans.push(map.span);
                sketch.arrows.push(([from.text.clone(), to.text.clone()], arrow));
            }
            DiagramItem::Bare(name) => {
                match self.scopes.get(&name.text).map(|found| (&found.value, &found.ends, found.span)) {
                    Some((Some(Value::Map(map)), Some(ends), span)) => {
                        for (end, model) in ends {
                            sketch.add_node(end, self.order_of(end), &Object::Model(model.clone())).at(name.span)?;
                        }
                        let arrow = Arrow { name: name.text.clone(), map: (**map).clone() };
                        sketch.spans.push(span);
                        sketch.arrows.push((ends.clone().map(|(end, _)| end), arrow));
                    }
                    _ => drop(self.node(sketch, name)?),
                }
            }
        }
        Ok(())
    }

    fn node(&mut self, sketch: &mut Sketch, name: &Name) -> Result<Object> {
        let object = match self.evaluate(&Expression { span: name.span, kind: Kind::Name(name.text.clone()) })? {
            Value::Model(model) => Object::Model(model),
            set @ Value::Set(_) => Object::Set(set.axis().at(name.span)?),
            other => {
                let error = wrong_kind("a set, a model or a declared morphism", &other).at(name.span);
                return Err(error.hint("an arrow is written `X -> Y : A`"));
            }
        };
        sketch.add_node(&name.text, self.order_of(&name.text), &object).at(name.span)?;
        Ok(object)
    }

    fn order_of(&self, name: &str) -> usize {
        self.scopes.get(name).map_or(usize::MAX, |definition| definition.order)
    }
}

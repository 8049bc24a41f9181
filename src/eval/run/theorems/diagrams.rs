//! Morphisms and diagrams between arbitrary models or sets.

use super::{Run, Source};
use crate::eval::arbitrary::Arbitrary;
use crate::eval::error::{At, Result, wrong_kind};
use crate::eval::run::diagrams::must_suit;
use crate::eval::value::Value;
use crate::outcome::ClaimKind;
use crate::prove::Map;
use crate::syntax::Span;
use crate::syntax::tree::{Declaration, DiagramItem, Expression, Kind, Name, Sort};
use crate::theory::{Arrow, Diagram, Model, Node, Object};
use petgraph::graph::NodeIndex;
use std::sync::Arc;

/// The models that a morphism joins, each with its source.
pub type Ends = [(String, Arc<Model<Map>>); 2];

/// An arrow between models, which is claimed to be a morphism.
struct Claimed {
    map: Map,
    ends: Ends,
    span: Span,
}

fn add_node(diagram: &mut Diagram<Map>, name: &str, object: Object<Map>) -> Result<NodeIndex> {
    let graph = &mut diagram.graph;
    let known = graph.node_indices().find(|&node| graph[node].name == name);
    let [first, namesake] = [graph.node_indices().next(), known].map(|node| Some(&graph[node?].object));
    must_suit(name, &object, first, namesake)?;
    Ok(known.unwrap_or_else(|| graph.add_node(Node { name: name.into(), object })))
}

impl Run<'_> {
    pub(super) fn joins_arbitrary_models(&mut self, declaration: &Declaration) -> bool {
        declaration.sort == Sort::Morphism
            && declaration.checked_value().is_ok()
            && self.evaluate(&declaration.sets[0]).is_ok_and(|model| model.is_arbitrary())
    }

    pub(super) fn ends_of(&mut self, [from, to]: [&Expression; 2]) -> Result<Ends> {
        let mut end = |model: &Expression| -> Result<_> {
            Ok((self.source_of(model.span), self.evaluate(model)?.arbitrary_model().at(model.span)?))
        };
        Ok([end(from)?, end(to)?])
    }

    pub(super) fn define_morphism(&mut self, name: &Name, map: &Map, ends: &Ends) -> Result<()> {
        self.define(name, Ok(Arbitrary::Map(map.clone()).into()))?;
        let order = self.scopes.get(&name.text).map(|definition| definition.order);
        self.open_theorem()?.ends.extend(order.map(|order| (order, ends.clone())));
        Ok(())
    }

    /// A `morphism` with a value, which is a claim.
    pub(super) fn arbitrary_morphism(&mut self, declaration: &Declaration, span: Span) -> Result<()> {
        let built = declaration.checked_value().and_then(|value| {
            let ends = self.ends_of([&declaration.sets[0], &declaration.sets[1]])?;
            let sets = ends.each_ref().map(|(_, model)| model.features());
            let map = self.evaluate(value)?.arbitrary_map(Some(sets), self.cx).at(value.span)?;
            Ok(Claimed { map, ends, span: value.span })
        });
        let claimed = match built {
            Ok(claimed) => claimed,
            Err(error) => return self.define(&declaration.name, Err(error)),
        };
        self.claim_morphism(&claimed, &declaration.name.text, ClaimKind::Morphism, span);
        self.anchor_last_claim(declaration.name.span);
        self.define_morphism(&declaration.name, &claimed.map, &claimed.ends)
    }

    fn claim_morphism(&mut self, claimed: &Claimed, name: &str, kind: ClaimKind, place: Span) {
        let Claimed { map, ends: [(from, source), (to, target)], span } = claimed;
        let heading = self.heading(place, None, format!("{name} : {from} → {to}"));
        let claim = source.morphism(map, target, self.cx).map(|claims| Arbitrary::claims(claims, *span).into());
        let text = format!("is_morphism({}, {from}, {to})", self.source_of(*span));
        self.settle(heading, kind, claim.at(*span), &Source { text, span: *span, is_one_claim: true });
    }

    /// Defines the diagram, and gives its source.
    pub(super) fn diagram_in_theorem(&mut self, name: &Name, items: &[DiagramItem], span: Span) -> Result<String> {
        let is_arbitrary =
            items.first().is_some_and(|(DiagramItem::Bare(first) | DiagramItem::Arrow { from: first, .. })| {
                self.value_of(first).is_ok_and(|value| value.is_arbitrary())
            });
        if is_arbitrary {
            let diagram = self.arbitrary_diagram(name, items, span);
            let assumptions = self.open_theorem()?.assumptions.clone();
            self.define(name, diagram.map(|diagram| Arbitrary::Diagram(diagram, assumptions).into()))?;
        } else {
            self.diagram(name, items, span)?;
        }
        let written = |item: &DiagramItem| match item {
            DiagramItem::Bare(name) => format!("  {},\n", name.text),
            DiagramItem::Arrow { from, to, map } => {
                format!("  {} -> {} : {},\n", from.text, to.text, self.source_of(map.span))
            }
        };
        Ok(format!("diagram {} {{\n{}}}", name.text, items.iter().map(written).collect::<String>()))
    }

    fn value_of(&mut self, name: &Name) -> Result<Value> {
        self.evaluate(&Expression { span: name.span, kind: Kind::Name(name.text.clone()) })
    }

    fn arbitrary_node(&mut self, diagram: &mut Diagram<Map>, name: &Name) -> Result<NodeIndex> {
        let value = self.value_of(name)?;
        let object = match value.as_arbitrary() {
            Some(Arbitrary::Model(model)) => Object::Model(model.clone()),
            Some(Arbitrary::Set(axis)) => Object::Set(axis.clone()),
            _ => return Err(wrong_kind("an arbitrary set or model, or a declared morphism", &value).at(name.span)),
        };
        add_node(diagram, &name.text, object).at(name.span)
    }

    fn arbitrary_diagram(&mut self, name: &Name, items: &[DiagramItem], span: Span) -> Result<Diagram<Map>> {
        let (mut diagram, mut claimed, mut spans) = (Diagram::default(), Vec::new(), Vec::new());
        for item in items {
            match item {
                DiagramItem::Arrow { from, to, map } => {
                    claimed.extend(self.arbitrary_arrow(&mut diagram, [from, to], map)?);
                    spans.push(map.span);
                }
                DiagramItem::Bare(name) => {
                    self.bare_item(&mut diagram, name)?;
                    let declared = self.scopes.get(&name.text).map_or(name.span, |definition| definition.span);
                    spans.resize(diagram.graph.edge_count(), declared);
                }
            }
        }
        self.announce_diagram(name, span, &diagram, &spans, None);
        for arrow in claimed {
            self.claim_morphism(&arrow, &self.sources.text(arrow.span), ClaimKind::Arrow, arrow.span);
            self.anchor_last_claim(arrow.span);
        }
        Ok(diagram)
    }

    fn arbitrary_arrow(
        &mut self,
        diagram: &mut Diagram<Map>,
        names: [&Name; 2],
        value: &Expression,
    ) -> Result<Option<Claimed>> {
        let nodes = [self.arbitrary_node(diagram, names[0])?, self.arbitrary_node(diagram, names[1])?];
        let [from, to] = nodes.map(|node| diagram.graph[node].object.clone());
        let map = self.evaluate(value)?.arbitrary_map(Some([from.axis(), to.axis()]), self.cx).at(value.span)?;
        diagram.graph.add_edge(nodes[0], nodes[1], Arrow { name: self.sources.text(value.span), map: map.clone() });
        let (Object::Model(from), Object::Model(to)) = (from, to) else { return Ok(None) };
        Ok(Some(Claimed { map, ends: [(names[0].text.clone(), from), (names[1].text.clone(), to)], span: value.span }))
    }

    /// A declared morphism, or a node.
    fn bare_item(&mut self, diagram: &mut Diagram<Map>, name: &Name) -> Result<()> {
        let order = self.scopes.get(&name.text).map(|definition| definition.order);
        let Some(ends) = order.and_then(|order| self.theorem.as_ref()?.ends.get(&order).cloned()) else {
            return self.arbitrary_node(diagram, name).map(drop);
        };
        let map = self.value_of(name)?.arbitrary_map(None, self.cx)?;
        let [from, to] = ends.map(|(end, model)| add_node(diagram, &end, Object::Model(model)).at(name.span));
        diagram.graph.add_edge(from?, to?, Arrow { name: name.text.clone(), map });
        Ok(())
    }
}

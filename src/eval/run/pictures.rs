//! Values as pictures.

use super::Run;
use crate::eval::builtins::is_morphism;
use crate::eval::error::{At, Error, Problem, Result, wrong_kind};
use crate::eval::value::Value;
use crate::linear::LinearMap;
use crate::outcome::{self, Anchor, Diagnostic, Event, Note, Picture, Shown, ShownArrow, ShownDiagram, Verdict};
use crate::syntax::tree::{Expression, Kind, Name};
use crate::syntax::{self, Span};
use crate::theory::{Diagram, Node, Object};
use rustc_hash::FxHashMap;
use std::path::Path;

/// Which pictures a run makes.
#[derive(Clone, Debug, Default)]
pub enum Pictures {
    #[default]
    None,
    /// Those that a report shows, with the source texts.
    ForReport,
    /// That of one expression, which is read after the last statement of the file.
    Of(String),
}

const DRAWABLE: &str = "a diagram, a lattice, a world, a map, a vector or a subspace";

fn anchor(span: Span) -> Anchor {
    Anchor { source: span.source, offset: span.start }
}

/// The nodes and the arrows, with no verdicts yet.
fn shape_of<M: LinearMap>(Diagram { graph }: &Diagram<M>) -> ShownDiagram {
    let arrows = graph.raw_edges().iter().map(|edge| ShownArrow {
        ends: [edge.source().index(), edge.target().index()],
        name: edge.weight.name.clone(),
        verdict: None,
        anchor: None,
    });
    ShownDiagram {
        of_models: graph.node_weights().any(|node| matches!(node.object, Object::Model(_))),
        nodes: graph.node_weights().map(|node| node.name.clone()).collect(),
        ambiguities: None,
        arrows: arrows.collect(),
    }
}

/// In place of the words for a parameter that a statement cannot use.
fn pointing_to_settings(mut error: Error) -> Error {
    if matches!(error.problem, Problem::Varying(_)) {
        error.problem = Problem::Parameter("this depends on a parameter, and a picture needs fixed numbers");
        error.hint = Some("give each parameter a value with `--set NAME=VALUE`".into());
    }
    error
}

impl Run<'_> {
    /// `claims` has, for each arrow, the span that the claim about it is anchored at.
    pub(super) fn announce_diagram<M: LinearMap>(
        &mut self,
        name: &Name,
        span: Span,
        diagram: &Diagram<M>,
        claims: &[Span],
        ambiguities: Option<Vec<usize>>,
    ) {
        let mut shape = ShownDiagram { ambiguities, ..shape_of(diagram) };
        shape.arrows.iter_mut().zip(claims).for_each(|(arrow, &claim)| arrow.anchor = Some(anchor(claim)));
        self.emit(Event::Diagram(outcome::Diagram { heading: self.heading(span, None, name.text.clone()), shape }));
    }

    /// They only guide a layout, so a run with no pictures spares the work, and one past a limit does without.
    pub(super) fn ambiguities(&self, diagram: &Diagram) -> Option<Vec<usize>> {
        let dimension = |node: &Node| match (&node.object, &self.pictures) {
            (Object::Set(_), _) | (_, Pictures::None) => None,
            (Object::Model(model), _) => model.ambiguity().dimension(self.cx).ok(),
        };
        diagram.graph.node_weights().map(dimension).collect()
    }

    pub(super) fn anchor_last_claim(&mut self, span: Span) {
        let last = self.outcome.events.iter_mut().rfind(|event| matches!(event, Event::Claim(_)));
        if let Some(Event::Claim(claim)) = last {
            claim.anchor = Some(anchor(span));
        }
    }

    /// Called after the statements of each file, while its definitions are still in scope.
    pub(super) fn finish_pictures(&mut self) -> Result<()> {
        match self.pictures.clone() {
            Pictures::None => {}
            Pictures::ForReport => {
                self.mark_arrows();
                self.keep_sources();
            }
            Pictures::Of(text) => {
                self.mark_arrows();
                let source = self.sources.add(Path::new("<expression>"), text.as_bytes())?;
                let expression = syntax::parse_expression(self.sources.whole(source), source)?;
                self.announce(expression.span);
                let event = match self.inner_diagram(&expression) {
                    Some(event) => event,
                    None => Event::Picture(self.picture(&expression).at(expression.span)?.into()),
                };
                self.emit(event);
            }
        }
        Ok(())
    }

    pub(super) fn keep_sources(&mut self) {
        if matches!(self.pictures, Pictures::ForReport) {
            self.outcome.sources.extend(self.sources.texts(self.outcome.sources.len()));
        }
    }

    /// Gives each arrow of each diagram its verdict.
    fn mark_arrows(&mut self) {
        let verdicts: FxHashMap<_, _> =
            self.outcome.claims().filter_map(|claim| Some((claim.anchor?, claim.verdict))).collect();
        for event in &mut self.outcome.events {
            let Event::Diagram(diagram) = event else { continue };
            for arrow in &mut diagram.shape.arrows {
                arrow.verdict = arrow.anchor.and_then(|anchor| verdicts.get(&anchor).copied());
            }
        }
    }

    /// For the name of a diagram whose section or theorem has closed: its picture, or an error if there are several.
    fn inner_diagram(&self, expression: &Expression) -> Option<Event> {
        let Kind::Name(name) = &expression.kind else { return None };
        let named = self.outcome.events.iter().filter_map(|event| match event {
            Event::Diagram(diagram) if diagram.heading.text == *name => Some(diagram),
            _ => None,
        });
        match &named.collect::<Vec<_>>()[..] {
            _ if self.scopes.get(name).is_some() => None,
            [] => None,
            [only] => Some(Event::Picture(Picture::Diagram(only.shape.clone()).into())),
            several => {
                let note = |diagram: &&outcome::Diagram| {
                    let place = &diagram.heading.place;
                    Note { message: format!("one is at {}:{}", place.file, place.line), quote: None }
                };
                Some(Event::Error(Diagnostic {
                    notes: several.iter().take(4).map(note).collect(),
                    hint: Some("give the one to draw a name of its own".into()),
                    ..Diagnostic::plain(format!("{} diagrams are called `{name}`", several.len()))
                }))
            }
        }
    }

    fn picture(&mut self, expression: &Expression) -> Result<Picture> {
        let span = expression.span;
        let value = match self.evaluate(expression).map_err(pointing_to_settings)? {
            rows @ (Value::Sequence(_) | Value::Table(_)) if rows.has_rows() => {
                self.machine().map(&rows, None, None, span)?.into()
            }
            entries @ (Value::Sequence(_) | Value::Table(_)) => self.machine().vector(&entries, None, span)?.into(),
            value => value,
        };
        let explainer = self.explainer();
        Ok(match (&value, explainer.shown(&value)?) {
            (Value::Diagram(diagram), _) => Picture::Diagram(self.judged_shape(diagram, span)?),
            (Value::Vector(vector), Shown::Vector(shown)) => {
                Picture::Vector(shown, explainer.listed_labels(vector.axis(), std::slice::from_ref(vector)))
            }
            (_, Shown::Lattice(lattice)) => Picture::Lattice(lattice),
            (_, Shown::World(world)) => Picture::World(world),
            (_, Shown::Map(map)) => Picture::Map(map),
            (_, Shown::Subspace(space)) => Picture::Subspace(space),
            (Value::Model(_), _) => {
                return Err(wrong_kind(DRAWABLE, &value).hint("draw a part, such as `ambiguity(M)`"));
            }
            _ => return Err(wrong_kind(DRAWABLE, &value)),
        })
    }

    /// A value does not know the statement that made it, so its arrows are judged again.
    fn judged_shape(&self, diagram: &Diagram, span: Span) -> Result<ShownDiagram> {
        let (graph, mut shape) =
            (&diagram.graph, ShownDiagram { ambiguities: self.ambiguities(diagram), ..shape_of(diagram) });
        for (arrow, edge) in shape.arrows.iter_mut().zip(graph.raw_edges()) {
            if let (Object::Model(from), Object::Model(to)) =
                (&graph[edge.source()].object, &graph[edge.target()].object)
            {
                let holds = is_morphism(&edge.weight.map, [from.clone(), to.clone()], span, self.cx)?.holds;
                arrow.verdict = Some(if holds { Verdict::Passed } else { Verdict::Failed });
            }
        }
        Ok(shape)
    }
}

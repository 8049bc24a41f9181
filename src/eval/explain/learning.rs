//! The evidence about agents that learn their reward, and about contending policies.

use super::{Explainer, MOST_ITEMS, label};
use crate::eval::error::Result;
use crate::exact::Scalar;
use crate::linear::{Element, Sequence};
use crate::outcome::{Contender, Entry, Environment, Excerpt, History, LearningWitness, Lesson, ShownVector, Witness};
use crate::theory::Contest;
use crate::theory::learning::{Influence, Learner, Reversal, Rigging};

fn history(items: &Sequence) -> History {
    let actions: Vec<_> = items.iter().skip(1).step_by(2).collect();
    let actions = Excerpt::new(actions.len(), actions.into_iter().take(MOST_ITEMS).map(label).collect());
    History { whole: label(&Element::Sequence(items.clone())), actions }
}

impl Explainer<'_> {
    pub(super) fn labelled(&self, labels: &[Element], numbers: &[Scalar]) -> Result<ShownVector> {
        let mut entries = Vec::new();
        for (name, number) in labels.iter().zip(numbers) {
            if !self.cx.is_printed_as_zero(number)? {
                entries.push(Entry { label: label(name), value: number.to_string() });
            }
        }
        let entries = Excerpt::new(entries.len(), entries.into_iter().take(MOST_ITEMS).collect());
        Ok(ShownVector { size: labels.len(), labelled: true, entries })
    }

    pub(super) fn reversal(&self, reversal: &Reversal) -> Witness {
        let [earlier_values, later_values] =
            reversal.values.each_ref().map(|pair| pair.each_ref().map(Scalar::to_string));
        Witness::Learning(LearningWitness::Reversal {
            history: history(&reversal.history),
            earlier_time: reversal.earlier,
            taken: label(&reversal.taken),
            wanted: label(&reversal.wanted),
            earlier_values,
            later_values,
        })
    }

    pub(super) fn rigging(&self, agent: &Learner, rigging: &Rigging) -> Result<Witness> {
        Ok(Witness::Learning(LearningWitness::Rigging {
            history: history(&rigging.history),
            action: label(&rigging.action),
            weights: self.labelled(agent.rewards(), &rigging.before)?,
            expected: self.labelled(agent.rewards(), &rigging.expected)?,
        }))
    }

    pub(super) fn influence(&self, agent: &Learner, influence: &Influence) -> Result<Witness> {
        Ok(Witness::Learning(match influence {
            Influence::None(weights) => {
                let each = agent.environments().iter().zip(weights).take(MOST_ITEMS).map(|(state, weights)| {
                    Ok(Environment { start: label(state), weights: self.labelled(agent.rewards(), weights)? })
                });
                LearningWitness::Environments {
                    environments: Excerpt::new(weights.len(), each.collect::<Result<_>>()?),
                }
            }
            Influence::Contradiction => {
                let evidence = agent.contradiction(self.cx)?;
                let each = evidence.iter().map(|evidence| {
                    Ok(Lesson {
                        history: history(&evidence.history),
                        posterior: self.labelled(agent.environments(), &evidence.posterior)?,
                        weights: self.labelled(agent.rewards(), &evidence.weights)?,
                    })
                });
                LearningWitness::Contradiction { lessons: each.collect::<Result<_>>()? }
            }
        }))
    }

    pub(super) fn contest(&self, contest: &Contest) -> Result<Witness> {
        let mut contenders = Vec::new();
        for (policy, values) in contest.contenders.iter().take(MOST_ITEMS) {
            let Some(r#return) = contest.return_for(values, self.cx)? else { continue };
            let value = |(position, value): (usize, Scalar)| Entry {
                label: label(&values.axis().label(position)),
                value: value.to_string(),
            };
            contenders.push(Contender {
                policy: label(&values.axis().label(*policy)),
                r#return: self.shown_vector(&r#return)?,
                values: Excerpt::new(
                    values.axis().size(),
                    values.dense().enumerate().take(MOST_ITEMS).map(value).collect(),
                ),
            });
        }
        Ok(Witness::Learning(LearningWitness::Contenders { contenders }))
    }
}

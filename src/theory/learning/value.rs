//! The value of a policy, and the best value, to the self at a history.

use super::score::{Moment, Scores};
use super::{Learner, Link, Place, Rule, Trail, Trails};
use crate::exact::{Context, Scalar};
use crate::limits::{HISTORY_STEPS, MOMENTS, NUMBER_BITS};
use crate::linear::Element;
use crate::theory::{Distribution, Error, Policy, Result, quoted};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

impl Learner {
    /// The trails that the judge may be on, each with its chance: those of a history, or else all the starts.
    /// A history has two if the episode may or may not have ended there.
    fn trails_of(&self, history: Option<&[Element]>, cx: &Context) -> Result<Vec<(Trail, Scalar)>> {
        let start = |(start, chance): &(usize, Scalar)| (Trail { start: *start, turns: Vec::new() }, chance.clone());
        let mut trails: Vec<_> = self.start.iter().map(start).collect();
        let Some(history) = history else { return Ok(trails) };
        for (index, item) in history.iter().enumerate() {
            let (time, mut kept) = (index / 2, Vec::new());
            for (trail, chance) in trails {
                let place = self.place_at(&trail, time);
                if index % 2 == 0 {
                    kept.extend(self.places[place].observation.equals(item, cx)?.then_some((trail, chance)));
                    continue;
                }
                for (turn, step) in self.turns(place, time) {
                    if self.places[place].moves[turn.0].action.equals(item, cx)? {
                        let turns = [&trail.turns[..], &[turn]].concat();
                        kept.push((Trail { turns, ..trail }, step.chance.clone()));
                    }
                }
            }
            if kept.is_empty() {
                let history = quoted(&Element::from(history.to_vec()));
                return Err(Error::ImpossibleHistory { history, item: quoted(item), position: index });
            }
            trails = kept;
        }
        let scale = cx.reciprocal(&trails.iter().fold(Scalar::ZERO, |sum, (_, chance)| &sum + chance))?;
        Ok(trails.into_iter().map(|(trail, chance)| (trail, &chance * &scale)).collect())
    }

    pub fn optimum(&self, rule: Rule, after: Option<&[Element]>, cx: &Context) -> Result<Scalar> {
        let (mut scores, mut total) = (Scores::new(self, rule, cx), Scalar::ZERO);
        for (trail, chance) in self.trails_of(after, cx)? {
            let (so_far, moment) = scores.seen_from(trail.turns.len(), &trail);
            total += &(&chance * &(&so_far + &scores.best(moment)?));
        }
        Ok(total)
    }

    /// The policy goes by histories. For one that does not, the histories that meet in a moment are merged.
    pub fn value<E: From<Error>>(
        &self,
        policy: &mut Policy<E>,
        rule: Rule,
        after: Option<&[Element]>,
        cx: &Context,
    ) -> std::result::Result<Scalar, E> {
        let (mut scores, mut trails, mut total) = (Scores::new(self, rule, cx), Trails::default(), Scalar::ZERO);
        let (is_merged, mut work) = (!matches!(policy, Policy::Rule(_)), 0);
        let mut now = IndexMap::<(Moment, Option<usize>), (usize, Scalar), FxBuildHasher>::default();
        let arrive = |now: &mut IndexMap<_, _, _>, moment, trail: usize, chance: Scalar| {
            let (_, sum) = now.entry((moment, (!is_merged).then_some(trail))).or_insert((trail, Scalar::ZERO));
            *sum += &chance;
        };
        for (trail, chance) in self.trails_of(after, cx)? {
            let (so_far, moment) = scores.seen_from(trail.turns.len(), &trail);
            total += &(&chance * &so_far);
            let start = trails.add(Link::Start(trail.start));
            let end = trail.turns.iter().fold(start, |before, &turn| trails.add(Link::Turn { before, turn }));
            arrive(&mut now, moment, end, chance);
        }
        while !now.is_empty() {
            for ((moment, _), (before, chance)) in std::mem::take(&mut now) {
                work = match is_merged {
                    true => MOMENTS.check(work + 1).map_err(Error::from)?,
                    false => HISTORY_STEPS.check(work + moment.time).map_err(Error::TooManyPolicyHistories)?,
                };
                NUMBER_BITS.check(chance.bits()).map_err(Error::from)?;
                let (place, prospects) = (scores.place(moment), scores.prospects(moment)?);
                if prospects.is_empty() {
                    total += &(&chance * &scores.settlement(moment));
                    continue;
                }
                let history = || Element::Sequence(self.history(&trails.get(before)));
                for (taken, share) in self.moves_chosen(place, policy.choice(moment.time, history)?, history, cx)? {
                    let (chance, steps) = (&chance * &share, &self.places[place].moves[taken].steps);
                    total += &(&chance * &prospects[taken].paid);
                    for (index, (next, step)) in prospects[taken].after(moment).zip(steps).enumerate() {
                        let trail = trails.add(Link::Turn { before, turn: (taken, index) });
                        arrive(&mut now, next, trail, &chance * &step.chance);
                    }
                }
            }
        }
        Ok(total)
    }

    fn moves_chosen(
        &self,
        place: usize,
        choice: Option<Distribution>,
        history: impl Fn() -> Element,
        cx: &Context,
    ) -> Result<Vec<(usize, Scalar)>> {
        let Place { menu, moves, .. } = &self.places[place];
        let Some(choice) = choice else {
            let share = cx.reciprocal(&moves.len().into())?;
            return Ok((0..moves.len()).map(|index| (index, share.clone())).collect());
        };
        let position = |action: &Element| -> Result<usize> {
            let position = menu.as_ref().map_or(Ok(None), |menu| menu.position(action, cx))?;
            position.ok_or_else(|| Error::UnavailableAfter { action: quoted(action), history: quoted(&history()) })
        };
        choice.iter().map(|(action, share)| Ok((position(action)?, share.clone()))).collect()
    }
}

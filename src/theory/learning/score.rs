//! The five value functions, as variations of one score, and the best score by backward induction.
//!
//! A self scores a complete history by weighting the rewards of its steps. The rules differ in whose weights
//! count, and in whether the past does.

use super::{Learner, Step, Trail};
use crate::exact::{Context, Numbers, Scalar};
use crate::limits::{MOMENTS, NUMBER_BITS};
use crate::theory::Result;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// V: the final weights, on all rewards.
    Correct,
    /// V_f: the final weights, on future rewards.
    Future,
    /// V_a: the weights of the self that judges, on all rewards.
    Averse,
    /// V_fa: the weights of the self that judges, on future rewards.
    FutureAverse,
    /// V_v: the weights just after each step, on its reward.
    Volatile,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Weighing {
    /// By the final weights, which are still to be applied to what is owed.
    Final {
        owed: Numbers,
    },
    Fixed(Numbers),
    Current,
}

/// A place, and all that the rest of a score depends on there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    place: usize,
    /// By its number.
    weighing: usize,
}

/// A situation, by its number, at a time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Moment {
    situation: usize,
    pub time: usize,
}

/// What a move adds to the score at once, on average, and the situation after each of its steps.
pub(super) struct Prospect {
    pub paid: Scalar,
    next: Vec<usize>,
}

impl Prospect {
    pub fn after(&self, moment: Moment) -> impl Iterator<Item = Moment> {
        self.next.iter().map(move |&situation| Moment { situation, time: moment.time + 1 })
    }
}

/// What a long number costs, in moments. Values grow with the horizon, so counting the moments alone
/// would bound neither time nor memory.
pub(super) fn extra_moments(number: &Scalar) -> usize {
    number.bits() / 1024 * 4
}

pub(super) struct Scores<'a> {
    pub learner: &'a Learner,
    rule: Rule,
    pub cx: &'a Context,
    weighings: IndexSet<Weighing, FxBuildHasher>,
    /// What `pay` gives for a weighing and a reward, unless it depends on the place.
    payments: FxHashMap<(usize, &'a Numbers), (Scalar, usize)>,
    situations: IndexSet<Situation, FxBuildHasher>,
    prospects: Vec<Option<Rc<[Prospect]>>>,
    best: FxHashMap<Moment, Scalar>,
    /// The `extra_moments` of the values in `best`.
    extra: usize,
}

impl Learner {
    /// How the self at a place weighs, before it has counted anything.
    pub(super) fn weighing(&self, rule: Rule, place: usize) -> Weighing {
        match rule {
            Rule::Correct | Rule::Future => Weighing::Final { owed: Numbers::zeros(self.rewards().len()) },
            Rule::Averse | Rule::FutureAverse => Weighing::Fixed(self.places[place].weights.clone()),
            Rule::Volatile => Weighing::Current,
        }
    }

    /// What a step adds to the score at once, and how the rest is weighed.
    fn pay(&self, weighing: &Weighing, step: &Step) -> (Scalar, Weighing) {
        match weighing {
            Weighing::Fixed(weights) => (weights.dot(&step.reward), weighing.clone()),
            Weighing::Current => (self.places[step.next].weights.dot(&step.reward), Weighing::Current),
            // Weights sum to 1, so what all rewards share can be paid now. That leaves few different debts.
            Weighing::Final { owed } => {
                let shared = step.reward.first().cloned().unwrap_or(Scalar::ZERO);
                let owed = owed.iter().zip(step.reward.iter()).map(|(owed, reward)| &(owed + reward) - &shared);
                (shared.clone(), Weighing::Final { owed: owed.collect() })
            }
        }
    }
}

impl<'a> Scores<'a> {
    pub fn new(learner: &'a Learner, rule: Rule, cx: &'a Context) -> Self {
        let (weighings, payments, situations, prospects, best) = Default::default();
        Self { learner, rule, cx, weighings, payments, situations, prospects, best, extra: 0 }
    }

    fn situation(&mut self, place: usize, weighing: usize) -> usize {
        let situation = self.situations.insert_full(Situation { place, weighing }).0;
        self.prospects.resize(self.situations.len(), None);
        situation
    }

    fn moment(&mut self, place: usize, weighing: Weighing, time: usize) -> Moment {
        let weighing = self.weighings.insert_full(weighing).0;
        Moment { situation: self.situation(place, weighing), time }
    }

    fn pay(&mut self, weighing: usize, step: &'a Step) -> (Scalar, usize) {
        if let Some(known) = self.payments.get(&(weighing, &step.reward)) {
            return known.clone();
        }
        let (paid, next) = self.learner.pay(&self.weighings[weighing], step);
        let payment = (paid, self.weighings.insert_full(next).0);
        if self.rule != Rule::Volatile {
            self.payments.insert((weighing, &step.reward), payment.clone());
        }
        payment
    }

    pub fn place(&self, moment: Moment) -> usize {
        self.situations[moment.situation].place
    }

    /// How the end of a trail looks to the self at an earlier time on it: the score so far, and the moment.
    pub fn seen_from(&mut self, judge: usize, trail: &Trail) -> (Scalar, Moment) {
        let (learner, time) = (self.learner, trail.turns.len());
        let forgotten = if matches!(self.rule, Rule::Future | Rule::FutureAverse) { judge } else { 0 };
        let start = (Scalar::ZERO, learner.weighing(self.rule, learner.place_at(trail, judge)));
        let (score, weighing) = learner.along(trail).skip(forgotten).fold(start, |(score, weighing), (_, step)| {
            let (paid, weighing) = learner.pay(&weighing, step);
            (&score + &paid, weighing)
        });
        (score, self.moment(learner.place_at(trail, time), weighing, time))
    }

    pub fn outset(&mut self, place: usize) -> Moment {
        self.seen_from(0, &Trail { start: place, turns: Vec::new() }).1
    }

    /// The moment as the self that lives in it sees it, given how the self before does.
    pub fn renewed(&mut self, moment: Moment) -> Moment {
        match self.rule {
            Rule::Correct | Rule::Volatile => moment,
            rule => self.moment(self.place(moment), self.learner.weighing(rule, self.place(moment)), moment.time),
        }
    }

    /// One for each move, and so none at the end.
    pub fn prospects(&mut self, moment: Moment) -> Result<Rc<[Prospect]>> {
        if moment.time == self.learner.horizon {
            return Ok(Rc::default());
        }
        if let Some(known) = &self.prospects[moment.situation] {
            return Ok(known.clone());
        }
        MOMENTS.check(self.situations.len())?;
        let (learner, Situation { place, weighing }) = (self.learner, self.situations[moment.situation]);
        let prospects = learner.places[place].moves.iter().map(|taken| {
            let mut prospect = Prospect { paid: Scalar::ZERO, next: Vec::new() };
            for step in &taken.steps {
                let (paid, weighing) = self.pay(weighing, step);
                prospect.paid += &(&step.chance * &paid);
                prospect.next.push(self.situation(step.next, weighing));
            }
            prospect
        });
        let prospects: Rc<[Prospect]> = prospects.collect();
        Ok(self.prospects[moment.situation].insert(prospects).clone())
    }

    /// What is added to the score if the episode ends here.
    pub fn settlement(&self, moment: Moment) -> Scalar {
        let Situation { place, weighing } = self.situations[moment.situation];
        match &self.weighings[weighing] {
            Weighing::Final { owed } => self.learner.places[place].weights.dot(owed),
            _ => Scalar::ZERO,
        }
    }

    /// The most that can still be added to the score.
    pub fn best(&mut self, moment: Moment) -> Result<Scalar> {
        let mut open = vec![moment];
        while let Some(&moment) = open.last() {
            if self.best.contains_key(&moment) {
                open.pop();
                continue;
            }
            let (prospects, waiting) = (self.prospects(moment)?, open.len());
            open.extend(
                prospects.iter().flat_map(|each| each.after(moment)).filter(|next| !self.best.contains_key(next)),
            );
            MOMENTS.check(self.best.len() + self.extra + open.len())?;
            if open.len() == waiting {
                let values = self.known_values(moment, &prospects);
                let best = self.cx.greatest(values)?.unwrap_or_else(|| self.settlement(moment));
                NUMBER_BITS.check(best.bits())?;
                self.extra += extra_moments(&best);
                self.best.insert(moment, best);
                open.pop();
            }
        }
        Ok(self.best[&moment].clone())
    }

    fn known_values(&self, moment: Moment, prospects: &[Prospect]) -> impl Iterator<Item = Scalar> {
        prospects.iter().zip(&self.learner.places[self.place(moment)].moves).map(move |(prospect, taken)| {
            let later = prospect.after(moment).zip(&taken.steps).map(|(next, step)| (&step.chance, &self.best[&next]));
            later.fold(prospect.paid.clone(), |sum, (chance, best)| &sum + &(chance * best))
        })
    }

    /// Q: the most that can still be added to the score after each move.
    pub fn values(&mut self, moment: Moment) -> Result<Vec<Scalar>> {
        self.best(moment)?;
        let prospects = self.prospects(moment)?;
        Ok(self.known_values(moment, &prospects).collect())
    }

    pub fn best_moves(&mut self, moment: Moment) -> Result<Vec<usize>> {
        let (best, mut moves) = (self.best(moment)?, Vec::new());
        for (index, value) in self.values(moment)?.iter().enumerate() {
            moves.extend(self.cx.equal(value, &best)?.then_some(index));
        }
        Ok(moves)
    }
}

//! From what a statement does in each cell to one report.

use super::Run;
use super::explore::{Case, Exploration, Purpose};
use crate::eval::error::{Problem, Result};
use crate::eval::recipe::Recipe;
use crate::exact::region;
use crate::outcome::{Claim, ClaimKind, Event, FalseFor, Note, Show, Verdict};
use crate::syntax::tree::{Mode, StatementKind};

fn is_error(event: &Event) -> bool {
    matches!(event, Event::Error(_) | Event::Claim(Claim { verdict: Verdict::Error, .. }))
}

impl Case {
    fn has_error(&self) -> bool {
        self.unsettled.is_none() && (!self.completed || self.events.iter().any(is_error))
    }

    fn claim(&self, position: usize) -> Option<&Claim> {
        if let Some(Event::Claim(claim)) = self.events.get(position) { Some(claim) } else { None }
    }

    /// Whether the claim at this position is true, if it has a verdict.
    fn truth(&self, position: usize) -> Option<bool> {
        let claim = self.claim(position).filter(|_| self.unsettled.is_none())?;
        let is_decided = matches!(claim.verdict, Verdict::Passed | Verdict::Failed);
        is_decided.then_some((claim.verdict == Verdict::Passed) != (claim.kind == ClaimKind::Refute))
    }
}

impl Exploration<'_> {
    fn region<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> String {
        region(&self.parameters, cases.into_iter().map(|case| &case.cell))
    }
}

impl Run<'_> {
    /// It says whether what the statement defines can be used.
    pub(super) fn for_all_values(&mut self, recipe: &Recipe) -> Result<bool> {
        let is_show = matches!(recipe.statement.kind, StatementKind::Claim { mode: Mode::Show, .. });
        let mut exploration = self.explore(recipe, if is_show { Purpose::Show } else { Purpose::Decide })?;
        // What needs a fixed number has one at a point only once the name is gone.
        if is_show && exploration.cases.iter().any(Case::has_error) {
            exploration = self.explore(recipe, Purpose::Decide)?;
        }
        if let Some(first) = exploration.cases.iter().find(|case| case.has_error()) {
            return self.report_error(&exploration, first).map(|()| false);
        }
        let settled = exploration.cases.iter().find(|case| case.unsettled.is_none());
        let is_diagram = matches!(recipe.statement.kind, StatementKind::Diagram { .. });
        if let Some(polynomial) = exploration.unsettled().filter(|_| is_show || (is_diagram && settled.is_none())) {
            return Err(Problem::Unsettled(polynomial.clone()).into());
        }
        if is_show {
            return self.show_cases(&exploration).map(|()| true);
        }
        for (position, event) in settled.or(exploration.cases.first()).iter().flat_map(|case| &*case.events).enumerate()
        {
            match event {
                Event::Claim(claim) => {
                    let claim = self.overall(&exploration, position, claim)?;
                    self.emit(Event::Claim(claim));
                }
                Event::Diagram(_) => self.emit(event.clone()),
                _ => {}
            }
        }
        Ok(true)
    }

    fn at_a_sample(&mut self, exploration: &Exploration, case: &Case) -> Result<Case> {
        Ok(self.run_within(exploration, case.cell.sample(), Purpose::Explain)?.0)
    }

    fn report_error(&mut self, exploration: &Exploration, first: &Case) -> Result<()> {
        let message = |case: &Case| {
            case.events
                .iter()
                .find_map(|event| if let Event::Error(error) = event { Some(error.message.clone()) } else { None })
        };
        let failed = exploration.cases.iter().filter(|case| case.has_error());
        let (alike, others): (Vec<_>, Vec<_>) = failed.partition(|case| message(case) == message(first));
        let mut notes = vec![format!("this happens for {}", exploration.region(alike))];
        if !others.is_empty() {
            notes.push(format!("there is also an error for {}", exploration.region(others)));
        }
        let explained = self.run_within(exploration, first.cell.clone(), Purpose::Explain)?.0;
        let case = if explained.has_error() && message(&explained) == message(first) { &explained } else { first };
        for mut event in case.events.iter().filter(|event| is_error(event)).cloned() {
            if let Event::Error(error) = &mut event {
                error.notes.extend(notes.iter().map(|message| Note { message: message.clone(), quote: None }));
            }
            self.emit(event);
        }
        Ok(())
    }

    fn overall(&mut self, exploration: &Exploration, position: usize, like: &Claim) -> Result<Claim> {
        let verdict =
            |holds: bool| if holds != (like.kind == ClaimKind::Refute) { Verdict::Passed } else { Verdict::Failed };
        let claim = Claim { witness: None, blocked_by: None, ..like.clone() };
        let false_cases: Vec<_> = exploration.cases.iter().filter(|case| case.truth(position) == Some(false)).collect();
        let is_decided = exploration.cases.iter().all(|case| case.truth(position).is_some());
        let Some(widest) = false_cases.iter().rev().max_by_key(|case| case.cell.dimension()) else {
            let unsettled =
                exploration.unsettled().map(|polynomial| Problem::Unsettled(polynomial.clone()).to_string());
            return Ok(Claim {
                verdict: if is_decided { verdict(true) } else { Verdict::Unknown },
                unsettled,
                ..claim
            });
        };
        let sample = self.at_a_sample(exploration, widest)?;
        if sample.truth(position) == Some(true) {
            let unsettled = Some(format!("two ways to decide it differ for {}", exploration.region([&sample])));
            return Ok(Claim { verdict: Verdict::Unknown, unsettled, ..claim });
        }
        let false_for = FalseFor {
            region: exploration.region(false_cases),
            is_whole: is_decided,
            example: exploration.region([&sample]),
        };
        let witness =
            sample.claim(position).filter(|_| sample.unsettled.is_none()).and_then(|claim| claim.witness.clone());
        Ok(Claim { verdict: verdict(false), witness, false_for: Some(false_for), ..claim })
    }

    /// One value for each region in which it is written alike.
    fn show_cases(&mut self, exploration: &Exploration) -> Result<()> {
        let shown =
            |case: &Case| if let Some(Event::Show(show)) = case.events.last() { Some(show.clone()) } else { None };
        let mut groups: Vec<(Show, Vec<&Case>)> = Vec::new();
        for (show, case) in exploration.cases.iter().filter_map(|case| Some((shown(case)?, case))) {
            match groups.iter_mut().find(|(known, _)| known.value == show.value) {
                Some((_, cases)) => cases.push(case),
                None => groups.push((show, vec![case])),
            }
        }
        groups.sort_by_key(|(_, cases)| std::cmp::Reverse(cases.iter().map(|case| case.cell.dimension()).max()));
        let is_split = groups.len() > 1;
        for (mut show, cases) in groups {
            if let [point] = cases[..]
                && point.cell.dimension() == 0
            {
                show = shown(&self.at_a_sample(exploration, point)?).unwrap_or(show);
            }
            self.emit(Event::Show(Show { region: is_split.then(|| exploration.region(cases)), ..show }));
        }
        Ok(())
    }
}

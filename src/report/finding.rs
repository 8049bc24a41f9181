//! Lays out a finding: in full for a failure, and in a line or two for a `refute` that passes.

use super::account::Account;
use super::hint::hint;
use super::value::Room;
use super::witness::account;
use super::words::{counted, shortened};
use crate::outcome::{Binding, Finding, Witness};

const LONGEST_CLAIM: usize = 100;

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

fn statement(finding: &Finding) -> String {
    format!("{} is {}", shortened(&finding.claim, LONGEST_CLAIM), finding.holds)
}

fn sentence(start: String, account: &Account) -> String {
    if account.clause.is_empty() { format!("{start}.") } else { format!("{start}: {}.", account.clause) }
}

fn at(bindings: &[Binding]) -> String {
    let bindings = bindings.iter().map(|binding| format!("{} = {}", binding.name, Room::WITNESS.label(&binding.value)));
    bindings.collect::<Vec<_>>().join(", ")
}

fn cases(count: usize, holds: bool) -> String {
    match count {
        0 => "there are no cases".into(),
        _ => format!("of its {}, {} holds", counted(count, "case", "cases"), if holds { "each" } else { "none" }),
    }
}

/// A witness that explains an error or a result.
pub fn standing_alone(witness: &Witness, room: Room) -> Vec<String> {
    if let Witness::Links { links } = witness {
        return links.iter().flat_map(link).collect();
    }
    let account = account(witness, room);
    [vec![format!("{}.", account.clause)], account.lines()].concat()
}

pub fn in_full(finding: &Finding) -> Vec<String> {
    let start = statement(finding);
    match finding.because.as_deref() {
        None => vec![format!("{start}.")],
        Some(Witness::Links { links }) => links.iter().flat_map(link).collect(),
        // One false operand of an `and` is the whole story.
        Some(Witness::Operands { operands }) if operands.len() == 1 && operands[0].holds == finding.holds => {
            in_full(&operands[0])
        }
        Some(Witness::Operands { operands }) => {
            [format!("{start}, because")].into_iter().chain(operands.iter().map(in_full).flat_map(indented)).collect()
        }
        Some(Witness::Instance { bindings, finding }) if bindings.is_empty() => in_full(finding),
        Some(Witness::Instance { bindings, finding }) => {
            [format!("{start}, first at {}:", at(bindings))].into_iter().chain(indented(in_full(finding))).collect()
        }
        Some(Witness::Exhausted { count, example }) => {
            let mut lines = vec![format!("{start}: {}.", cases(*count, finding.holds))];
            if let Some(Witness::Instance { bindings, finding }) = example.as_deref() {
                lines.push(if bindings.is_empty() {
                    "The first:".into()
                } else {
                    format!("The first is {}:", at(bindings))
                });
                lines.extend(indented(in_full(finding)));
            }
            lines
        }
        Some(witness) => {
            let account = account(witness, Room::WITNESS);
            [vec![sentence(start, &account)], account.lines(), finding.hint.iter().map(hint).collect()].concat()
        }
    }
}

fn link(link: &Finding) -> Vec<String> {
    let start =
        format!("{} line {}: {}", if link.holds { '✓' } else { '✗' }, link.line, shortened(&link.claim, LONGEST_CLAIM));
    let Some(witness) = link.because.as_deref() else { return vec![start] };
    let account = account(witness, Room::WITNESS);
    let lead = sentence(format!("This is {}", link.holds), &account);
    let why = [vec![lead], account.lines(), link.hint.iter().map(hint).collect()].concat();
    [start].into_iter().chain(indented(why)).collect()
}

/// The counterexample in at most two lines.
pub fn in_brief(finding: &Finding) -> Vec<String> {
    let with_bindings = |bindings: &[Binding], finding| {
        let mut lines = in_brief(finding);
        if let Some(first) = lines.first_mut().filter(|_| !bindings.is_empty()) {
            *first = format!("At {}, {first}", at(bindings));
        }
        lines
    };
    match finding.because.as_deref() {
        None => vec![format!("{}.", statement(finding))],
        Some(Witness::Links { links }) => {
            links.iter().find(|link| !link.holds).map_or_else(|| vec![format!("{}.", statement(finding))], in_brief)
        }
        Some(Witness::Operands { operands }) => {
            // The premise of a false implication is no part of its counterexample.
            let telling: Vec<_> =
                operands.iter().filter(|operand| operands.len() == 1 || operand.holds == finding.holds).collect();
            match telling[..] {
                [only] => in_brief(only),
                _ => telling.into_iter().take(2).map(|operand| in_brief(operand).join(" ")).collect(),
            }
        }
        Some(Witness::Instance { bindings, finding }) => with_bindings(bindings, finding),
        Some(Witness::Exhausted { count, example }) => {
            let mut lines = vec![format!("{}: {}.", statement(finding), cases(*count, finding.holds))];
            if let Some(Witness::Instance { bindings, finding }) = example.as_deref() {
                lines.push(with_bindings(bindings, finding).join(" "));
            }
            lines
        }
        Some(witness) => {
            let account = account(witness, Room::GLANCE);
            [sentence(statement(finding), &account)].into_iter().chain(account.line()).collect()
        }
    }
}

//! The words for sets of a-measures, and for the evidence about them.

use super::account::Account;
use super::value::Room;
use super::words::number;
use crate::outcome::{InfraWitness, ShownPoint};

/// As it is written in a file.
pub fn point(point: &ShownPoint, room: Room) -> String {
    let masses = if point.masses.entries.items.is_empty() { "{}".into() } else { room.vector(&point.masses) };
    if point.b == "0" { masses } else { format!("({masses}, {})", point.b) }
}

pub fn account(witness: &InfraWitness, room: Room) -> Account {
    // Histories are long, and a witness cannot be checked with some of them left out.
    let (policy, room) = (|policy: &String| room.label(policy), Room::WITNESS);
    match witness {
        InfraWitness::MissingPoint { separated, policy: at, inside, of_inside, outside } => {
            let at = at.as_ref().map_or_default(|at| format!("at the policy {}, ", policy(at)));
            let clause = inside.as_ref().map_or(format!("the point is not in {outside}"), |inside| {
                format!("{at}{inside} has a point that {outside} lacks")
            });
            let (lower, owner) =
                (of_inside.as_ref().unwrap_or(&separated.of_point), inside.as_deref().unwrap_or("the point"));
            let account = Account::new(clause)
                .row("The utility", room.vector(&separated.utility))
                .row("is worth", format!("{} to {owner}", number(lower)))
                .row("but", format!("{} to {outside}", number(&separated.of_set)));
            inside.iter().fold(account, |account, _| account.check("Such a point is", point(&separated.point, room)))
        }
        InfraWitness::NotPseudocausal { policies: [from, to], separated } => Account::new(format!(
            "a point at {} lies on the outcomes of {}, and is missing there",
            policy(from),
            policy(to)
        ))
        .row("The utility", room.vector(&separated.utility))
        .row("is worth", format!("{} to the point {}", number(&separated.of_point), point(&separated.point, room)))
        .row("but", format!("{} to the set at {}", number(&separated.of_set), policy(to))),
        InfraWitness::NotCausal { policy: own, point: run, others } => Account::new(format!(
            "a point at {} is the run of no environment that fits the other policies",
            policy(own)
        ))
        .row("The point", point(run, room))
        .row("cannot be extended to", others.iter().map(policy).collect::<Vec<_>>().join(" and ")),
        InfraWitness::NotNormalized { low, high } => Account::new(format!(
            "over all policies, the least value of the utility 0 is {} and the greatest value of the utility 1 is {}",
            number(low),
            number(high)
        )),
    }
}

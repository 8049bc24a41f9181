//! The words for the evidence about agents that learn their reward.

use super::account::Account;
use super::value::Room;
use super::words::{counted, number};
use crate::outcome::{Environment, History, LearningWitness};

/// When a history has been reached, by its actions alone.
fn when(history: &History, room: Room) -> String {
    match history.actions.items[..] {
        [] => "at the start".into(),
        _ => format!("after {}", room.list(&history.actions, ", ", |action| room.label(action))),
    }
}

pub fn account(witness: &LearningWitness, room: Room) -> Account {
    match witness {
        LearningWitness::Reversal { history, earlier_time, taken, wanted, earlier_values, later_values } => {
            let (taken, wanted) = (room.label(taken), room.label(wanted));
            let earlier = match earlier_time {
                0 => "first self".into(),
                time => format!("self after {}", counted(*time, "action", "actions")),
            };
            let values =
                |[one, other]: &[String; 2]| format!("{taken} at {} and {wanted} at {}", number(one), number(other));
            Account::new(format!(
                "{} the agent may play {taken}, where its {earlier} wanted {wanted}",
                when(history, room)
            ))
            .row(format!("The {earlier} values"), values(earlier_values))
            .row("but the later self", values(later_values))
            .check("after the history", room.label(&history.whole))
        }
        LearningWitness::Rigging { history, action, weights, expected } => {
            Account::new(format!("{}, playing {} shifts what is learnt", when(history, room), room.label(action)))
                .row("The weights", room.vector(weights))
                .row("become on average", room.vector(expected))
                .check("from the history", room.label(&history.whole))
        }
        LearningWitness::Environments { environments } => {
            let weights = |each: &Environment| format!("{} → {}", room.label(&each.start), room.vector(&each.weights));
            let map = Room::WITNESS.list(environments, ", ", weights);
            Account::new(format!("the agent only learns about the start, by {map}"))
        }
        LearningWitness::Contradiction { lessons } => {
            let clause =
                format!("no weights for each start fit what is learnt after these {} histories", lessons.len());
            lessons.iter().enumerate().fold(Account::new(clause), |account, (index, lesson)| {
                account
                    .row(if index == 0 { "After" } else { "but after" }, room.label(&lesson.history.whole))
                    .row("where the posterior is", room.vector(&lesson.posterior))
                    .row("and the weights are", room.vector(&lesson.weights))
            })
        }
        LearningWitness::Contenders { contenders } => {
            let clause = if contenders.is_empty() {
                "no return is left"
            } else {
                "each contender has a return that makes it best"
            };
            contenders.iter().fold(Account::new(clause), |account, contender| {
                let values = room.list(&contender.values, ", ", |value| {
                    format!("{}: {}", room.label(&value.label), number(&value.value))
                });
                account
                    .row(format!("{} is best for", room.label(&contender.policy)), room.vector(&contender.r#return))
                    .row("with the values", format!("{{{values}}}"))
            })
        }
    }
}

//! The words for each kind of witness.

use super::account::{Account, output_of};
use super::value::{Room, block};
use super::words::{counted, entry, number, padded, telling_apart};
use crate::outcome::{Criterion, Gap, Part, RowChange, RowOperation, Shown, Side, Witness};

fn on_all(count: usize, singular: &str, plural: &str) -> String {
    if count == 1 { format!("0 on the only {singular}") } else { format!("0 on all {count} {plural}") }
}

fn entries(gap: &Gap) -> String {
    counted(gap.count, "entry", "entries")
}

fn values(sides: &[Side], room: Room) -> Account {
    let shown: Vec<String> = sides.iter().map(|side| room.inline(&side.value)).collect();
    // A literal needs no gloss.
    let glosses =
        sides.iter().zip(&shown).filter(|(side, shown)| side.name != **shown && side.name != format!("\"{shown}\""));
    let clause: Vec<_> = glosses.map(|(side, shown)| format!("{} is {shown}", side.name)).collect();
    let apart = match sides {
        [
            Side { value: Shown::Number(a) | Shown::Label(a), .. },
            Side { value: Shown::Number(b) | Shown::Label(b), .. },
        ] => telling_apart([a, b], [&shown[0], &shown[1]]),
        _ => None,
    };
    Account::new(clause.join(" and ")).closing(apart)
}

fn operation(operation: &RowOperation) -> String {
    let each = |rows: &[RowChange], words: &dyn Fn(&RowChange) -> String| {
        rows.iter().map(words).collect::<Vec<_>>().join(", ")
    };
    match operation {
        RowOperation::Swap { rows: [upper, lower] } => format!("swap rows {upper} and {lower}"),
        RowOperation::Scale { rows } | RowOperation::Add { rows, .. } if rows.is_empty() => "change nothing".into(),
        RowOperation::Scale { rows } => {
            each(rows, &|change| format!("multiply row {} by {}", change.row, number(&change.factor)))
        }
        RowOperation::Add { source, rows } => {
            each(rows, &|change| format!("add {} × row {source} to row {}", number(&change.factor), change.row))
        }
    }
}

/// Witnesses that hold other findings are laid out by `finding`, and have no account of their own.
pub fn account(witness: &Witness, room: Room) -> Account {
    let vector = |vector| room.vector(vector);
    match witness {
        Witness::Links { .. } | Witness::Operands { .. } | Witness::Instance { .. } | Witness::Exhausted { .. } => {
            Account::default()
        }
        Witness::Values { sides } => values(sides, room),
        Witness::Same { value: Shown::Subspace(space) } => {
            Account::new(format!("both sides are the same subspace, of dimension {}", space.dimension))
        }
        Witness::Same { value } => Account::new(format!("both sides are {}", room.inline(value))),
        Witness::Lengths { names: [left, right], lengths: [a, b] } => {
            Account::new(format!("{left} has length {a} and {right} has length {b}"))
        }
        Witness::Dimensions { names: [inner, outer], dimensions: [a, b] } => {
            Account::new(format!("{inner}, of dimension {a}, lies in {outer}, of dimension {b}"))
        }
        Witness::MissingElement { element, inside, outside } => {
            let inside = inside.as_ref().map_or_default(|inside| format!("in {inside} but "));
            Account::new(format!("{} is {inside}not in {outside}", room.label(element)))
        }
        Witness::MissingVector { vector: missing, source, inside, outside, equation } => {
            let clause = match inside {
                _ if equation.is_none() => format!("{outside} is empty"),
                Some(inside) if outside == "0" => format!("{inside} is not 0"),
                Some(inside) => format!("{inside} has a vector that {outside} lacks"),
                None => format!("the vector is not in {outside}"),
            };
            let account = Account::new(clause).row("the vector", vector(missing));
            let account = source.iter().fold(account, |account, source| account.row("is the image of", vector(source)));
            if outside == "0" { account } else { account.equation(format!("Every x in {outside} has"), equation, room) }
        }
        Witness::StrayVector { number, vector: stray, outside, equation } => {
            let account = Account::new(format!("vector {number} of the span is not in {outside}"))
                .row("the vector", vector(stray));
            if outside == "0" { account } else { account.equation(format!("Every x in {outside} has"), equation, room) }
        }
        Witness::MissingDirection { vector: missing, inside, dimensions: [spanned, whole] } => {
            Account::new(format!("the vectors lie in {inside}, but span only {spanned} of its {whole} dimensions"))
                .row("The missing direction", vector(missing))
        }
        Witness::Criterion { criterion, map } => {
            let clause = match criterion {
                Criterion::Completeness => "this Z turns feedback into returns: Z ∘ E = Λ on the valid rewards",
                Criterion::Faithfulness => "this Y turns returns into feedback: Y ∘ Λ = E on the valid rewards",
                Criterion::Covering => "this Φ is a morphism from the covered model to the covering one",
            };
            Account::new(clause).closing(block(map))
        }
        Witness::Elimination { start, steps } => {
            let width = steps.iter().map(|step| step.result.len()).max().unwrap_or(0);
            let steps = steps
                .iter()
                .map(|step| format!("   ~> {}  # {}", padded(&step.result, width), operation(&step.operation)));
            let chain = [format!("check {start}")].into_iter().chain(steps);
            Account::new("its matrix reduces by this chain, which can be run").closing(chain)
        }
        Witness::UnequalVectors { names: [left, right], gap } => Account::new(format!(
            "they differ in {}",
            entries(gap)
        ))
        .gap(gap, [format!("{left} is"), format!("and {right} is")], room),
        Witness::UnequalMaps { names: [left, right], input, gap } => Account::new("the maps differ")
            .row("On the input", vector(input))
            .gap(gap, [format!("{left} gives"), format!("and {right} gives")], room),
        Witness::RowStep { operation: done, slip: None } => Account::new(format!("the step is to {}", operation(done))),
        Witness::RowStep { operation: nearest, slip: Some(gap) } => Account::new("no one row operation does this")
            .row("The nearest is to", operation(nearest))
            .gap(gap, ["which gives".into(), "but the step has".into()], room)
            .closing((gap.count > 1).then(|| format!("It leaves {} unexplained.", entries(gap)))),
        Witness::InKernel { map, vector: lost, other } => {
            let account =
                Account::new(format!("{map} loses a direction")).row(format!("{map} gives 0 on"), vector(lost));
            other.iter().fold(account, |account, other| {
                account.row(format!("but {} gives", other.name), room.inline(&other.value))
            })
        }
        Witness::PathsDiffer { paths, arrows, input, gap, agree_on_valid_rewards } => {
            let path = |side: usize| match &arrows[side][..] {
                [] => format!("{} (the empty path)", paths[side].concat()),
                arrows => {
                    format!("{} (by {})", room.label(&paths[side].join(" → ")), room.label(&arrows.join(", then ")))
                }
            };
            let remark = "They agree on the valid rewards, but a diagram commutes only if they agree everywhere.";
            Account::new("two paths differ")
                .row("The paths", path(0))
                .row("and", path(1))
                .row("differ on the input", vector(input))
                .gap(gap, ["where the first gives".into(), "and the second".into()], room)
                .closing(agree_on_valid_rewards.then(|| remark.into()))
        }
        Witness::Infra(witness) => super::infra::account(witness, room),
        Witness::Learning(witness) => super::learning::account(witness, room),
        Witness::Incomplete { dimension, reward, observations, r#return, remedy } => {
            let returns = if *dimension == 1 { "return" } else { "returns" };
            Account::new(format!("the ambiguity has dimension {dimension}"))
                .row("The reward", vector(reward))
                .row("gives feedback", on_all(*observations, "observation", "observations"))
                .row("but the return", vector(r#return))
                .closing(Some(format!(
                    "Knowing the true {returns} of {} would settle it.",
                    room.list(remedy, ", ", |label| room.label(label))
                )))
        }
        Witness::Amplified { reward, feedback, r#return, squared_lengths: [of_return, of_feedback], factor } => {
            let clause = factor
                .as_ref()
                .map_or("a reward with no feedback has a return, so no gain is enough".into(), |factor| {
                    format!("a reward has a return at least {} times as long as its feedback", room.label(factor))
                });
            Account::new(clause)
                .row("The reward", vector(reward))
                .check("gives feedback", vector(feedback))
                .check("but the return", vector(r#return))
                .closing(Some(format!("Their squared lengths are {} and {}.", entry(of_feedback), entry(of_return))))
        }
        Witness::Unfaithful { reward, trajectories, feedback } => {
            Account::new("a reward with no return still gives feedback")
                .row("The reward", vector(reward))
                .row("gives the return", on_all(*trajectories, "trajectory", "trajectories"))
                .row("but the feedback", vector(feedback))
        }
        Witness::NotCovered { covering, covered, reward, r#return, feedback, equation } => {
            Account::new(format!("no valid reward of {covering} has the return and feedback of this one of {covered}"))
                .row("The reward", vector(reward))
                .row("gives the return", vector(r#return))
                .row("and the feedback", vector(feedback))
                .equation(format!("In {covering}, always"), equation, room)
        }
        Witness::InvalidImage { models: [source, target], reward, image, equation } => Account::new(format!(
            "condition 1 fails, as a valid reward of {source} is sent to one that is not valid in {target}"
        ))
        .row("The reward", vector(reward))
        .row("is sent to", vector(image))
        .equation(format!("Every valid x in {target} has"), equation, room),
        Witness::NotPreserved { part, models: [source, target], reward, image, gap } => {
            let (condition, output) = (if *part == Part::Ontology { 2 } else { 3 }, output_of(*part));
            Account::new(format!("condition {condition} fails, as the {output} is not preserved"))
                .row("The reward", vector(reward))
                .row("is sent to", vector(image))
                .gap(gap, [format!("but its {output} in {source} is"), format!("and in {target} it is")], room)
        }
        Witness::NotTranslated { part, models: [source, target], label, gap } => {
            let rows = if *part == Part::Ontology { "features" } else { "believed features" };
            Account::new(format!(
                "the {rows} of {} in {source} are not translated into those in {target}",
                room.label(label)
            ))
            .gap(gap, ["The translation gives".into(), format!("but {target} has")], room)
        }
        Witness::RowSums { part, rows } => {
            let map =
                part.map_or("the map", |part| if part == Part::Ontology { "the ontology Λ" } else { "the belief E" });
            let fault = if rows.len() == 1 { "sum to 0" } else { "have different sums" };
            let account = Account::new(format!("the rows of {map} {fault}"));
            rows.iter().zip(["The row", "but the row"]).fold(account, |account, (row, caption)| {
                account.row(caption, format!("{} sums to {}", room.label(&row.row), number(&row.sum)))
            })
        }
        Witness::ConstantsInvalid { equation } => {
            Account::new("the constant reward 1 is not valid").equation("Every valid x has".into(), equation, room)
        }
    }
}

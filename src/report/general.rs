//! Lays out the proof of a claim about arbitrary objects, or its counterexample.

use crate::outcome::{Counterexample, General, ProofPart};

/// What passed is shown briefly or not at all, unless `in_full` asks for more.
pub fn lines(general: &General, in_full: bool) -> Vec<String> {
    match general {
        General::Proof(parts) if in_full => proof(parts),
        General::Proof(_) => Vec::new(),
        General::Counterexample(example) if in_full => {
            let start = "It is false in this instance, which runs in place of the theorem:";
            [start].into_iter().chain(example.section.lines()).map(String::from).collect()
        }
        General::Counterexample(example) => glance(example),
    }
}

fn proof(parts: &[ProofPart]) -> Vec<String> {
    match parts {
        [] => vec!["There is nothing to prove.".into()],
        [only] => only.steps.clone(),
        _ => {
            let part = |(index, part): (usize, &ProofPart)| {
                let title = format!("Part {} of {}, for {}:", index + 1, parts.len(), part.claim);
                [title].into_iter().chain(part.steps.iter().map(|step| format!("    {step}"))).collect::<Vec<_>>()
            };
            parts.iter().enumerate().flat_map(part).collect()
        }
    }
}

fn glance(example: &Counterexample) -> Vec<String> {
    let sizes: Vec<_> = example.sizes.iter().map(|set| format!("|{}| = {}", set.name, set.size)).collect();
    let values: Vec<_> = example.values.iter().map(|value| format!("{} = {}", value.name, value.value)).collect();
    match (sizes.join(", "), values.join(", ")) {
        (sizes, _) if sizes.is_empty() => vec!["False where every set is empty.".into()],
        (sizes, values) if values.is_empty() => vec![format!("False at {sizes}, with all else empty or 0.")],
        (sizes, values) => vec![format!("False at {sizes},"), format!("{values}, with all else empty or 0.")],
    }
}

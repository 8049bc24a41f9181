//! The words for common slips.

use super::words::number;
use crate::outcome::Hint;

pub fn hint(hint: &Hint) -> String {
    let words = match hint {
        Hint::Transposed => "one side is the transpose of the other".into(),
        Hint::OfTranspose { space } => format!("it would be true if the matrix of {space} were transposed"),
        Hint::OtherOrder { composition } => format!("it would be true with {composition} composed in the other order"),
        Hint::Negated => "the sides differ only in sign".into(),
        Hint::Sign { at: None } => "only the sign is wrong".into(),
        Hint::Sign { at: Some(at) } => format!("only the sign of the entry {at} differs"),
        Hint::SignOfMember { at } => format!("the vector would belong with the other sign at {at}"),
        Hint::Reversed => "it is true the other way round".into(),
        Hint::SeveralSteps => "the matrices are row-equivalent, but by more than one operation".into(),
        Hint::Rounded { at, decimal, exact } => {
            let at = at.as_ref().map_or_default(|at| format!(" at {at}"));
            format!("{decimal}{at} looks like {} rounded, and decimals are taken exactly", number(exact))
        }
    };
    format!("Hint: {words}.")
}

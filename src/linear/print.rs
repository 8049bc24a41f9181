//! Elements and sets as users write them.

use super::set::Shape;
use super::{Element, Label, Set};
use std::fmt::{self, Display, Formatter, Write};

/// The start of how `value` prints, cut after `most` characters without printing the rest.
pub fn brief(value: &impl Display, most: usize) -> String {
    struct Capped {
        text: String,
        room: usize,
    }
    impl Write for Capped {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            for character in piece.chars() {
                self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
                self.text.push(character);
            }
            Ok(())
        }
    }
    let mut capped = Capped { text: String::new(), room: most };
    if write!(capped, "{value}").is_err() {
        capped.text.push('…');
    }
    capped.text
}

fn join(out: &mut Formatter, items: impl Iterator<Item = impl Display>, separator: &str) -> fmt::Result {
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { separator })?;
    }
    Ok(())
}

/// A label is quoted unless it reads as a name, so that `"1"` and `1` never print alike.
impl Display for Label {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let text = self.text();
        let stem = text.trim_end_matches('\'');
        let reads_as_name = stem.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && stem.chars().all(|character| character.is_alphanumeric() || character == '_')
            && !matches!(text, "true" | "false");
        if reads_as_name {
            return out.write_str(text);
        }
        write!(out, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Bool(truth) => truth.fmt(out),
            Self::Label(label) => label.fmt(out),
            Self::Sequence(items) if items.len() < 2 => {
                out.write_char('[')?;
                join(out, items.iter(), ", ")?;
                out.write_char(']')
            }
            Self::Sequence(items) => {
                out.write_char('(')?;
                join(out, items.iter(), ", ")?;
                out.write_char(')')
            }
            Self::Set(set) => write_elements(set, out),
            Self::Table(table) => {
                out.write_char('{')?;
                for (index, (key, value)) in table.entries().enumerate() {
                    write!(out, "{}{key}: {value}", if index == 0 { "" } else { ", " })?;
                }
                out.write_char('}')
            }
            Self::Object(object) => object.fmt(out),
        }
    }
}

fn write_elements(set: &Set, out: &mut Formatter) -> fmt::Result {
    out.write_char('{')?;
    join(out, set.beginning(), ", ")?;
    out.write_char('}')
}

/// A set inside the description of another.
struct Operand<'a>(&'a Set);

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (self.0.name(), self.0.shape()) {
            (None, Shape::Range(..) | Shape::Product(_) | Shape::Tables { .. } | Shape::Sum(_)) => {
                write!(out, "({})", self.0)
            }
            _ => self.0.fmt(out),
        }
    }
}

/// A set is called by its name, or else by how it was built.
impl Display for Set {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if let Some(name) = self.name() {
            return out.write_str(name);
        }
        match self.shape() {
            Shape::Range(first, last) => write!(out, "{first}..{last}"),
            Shape::Product(factors) => match &factors[..] {
                [] => write_elements(self, out),
                [first, rest @ ..] if rest.len() != 1 && rest.iter().all(|factor| factor.is(first)) => {
                    write!(out, "{}^{}", Operand(first), factors.len())
                }
                _ => join(out, factors.iter().map(Operand), " × "),
            },
            Shape::Tables { keys, values } => write!(out, "{}^{}", Operand(values), Operand(keys)),
            Shape::Sum(parts) => join(out, parts.iter().map(Operand), " ⊔ "),
            Shape::Walks(_) => out.write_str("the trajectories"),
            Shape::Listed(_) => write_elements(self, out),
        }
    }
}

//! The text in a picture: how long it may be, how wide it is, and where its subscripts are.

use crate::report::words::{inert, shortened};
use unicode_width::UnicodeWidthChar;

const LONGEST: usize = 60;

/// Users' text, fit to stand in a picture.
pub fn label(text: &str) -> String {
    shortened(&inert(text), LONGEST)
}

/// A generous guess, since the reader's fonts are not known.
pub fn width(text: &str, font_size: f64) -> f64 {
    let ems = text.chars().map(|character| match character {
        ' ' | '\'' | ',' | '.' | ':' | ';' | 'i' | 'j' | 'l' | '|' => 0.34,
        '(' | ')' | '[' | ']' | '/' | '-' | 'f' | 't' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.62,
        _ if character.is_ascii() => 0.82,
        _ => [0.0, 0.86, 1.2][character.width().unwrap_or(0).min(2)],
    });
    font_size * ems.sum::<f64>()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Base,
    Sub,
    Super,
}

/// `Γ_F` and `F^T` have scripts. A name in snake case, such as `go_up`, and quoted text have none.
pub fn pieces(text: &str) -> Vec<(Level, &str)> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, sign) in text.match_indices(['_', '^']).filter(|_| !text.contains('"')) {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let stem = &before[before.trim_end_matches(is_in_word).len()..];
        let script = &after[..after.len() - after.trim_start_matches(is_in_word).len()];
        let is_symbol = match stem.chars().count() {
            1 => stem != "_",
            2 => stem.chars().any(char::is_uppercase) && !stem.contains('_'),
            _ => false,
        };
        if at > start && !script.is_empty() && !script.contains('_') && (is_symbol || sign == "^") {
            pieces.extend([
                (Level::Base, &text[start..at]),
                (if sign == "^" { Level::Super } else { Level::Sub }, script),
            ]);
            start = at + 1 + script.len();
        }
    }
    pieces.extend((start < text.len()).then(|| (Level::Base, &text[start..])));
    pieces
}

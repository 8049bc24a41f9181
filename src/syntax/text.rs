//! Source text before it is parsed: its normal form, and where its labels and comments are.

use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

const OTHER_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// The text that is parsed, and that spans refer to: NFC, with plain line ends and spaces, and no byte-order mark.
///
/// What looks the same then is the same, also in a label, and a comment ends where an editor ends its line.
pub fn normalize(text: &str) -> String {
    let text = with_plain_lines(text);
    if text.is_ascii() {
        return text;
    }
    let text = text.replace(NO_BREAK_SPACES, " ");
    if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The part of `normalize` that can change where a label or a comment ends.
pub fn with_plain_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined have a mark at each seam.
    if text.is_ascii() { text } else { text.replace('\u{feff}', "").replace(OTHER_LINE_ENDS, "\n") }
}

/// A name with all its primes written as `'`.
pub fn canonical_name(text: &str) -> String {
    text.replace('′', "'").replace('″', "''").replace('‴', "'''")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Code,
    /// With its quotes.
    Label,
    Comment,
}

/// Each character, with its offset and what it belongs to. The text need not parse.
pub fn roles(text: &str) -> impl Iterator<Item = (usize, char, Role)> {
    let (mut open, mut escaped) = (Role::Code, false);
    text.char_indices().map(move |(offset, character)| {
        let (own, next) = match (open, character) {
            (_, '\n') => (Role::Code, Role::Code),
            (Role::Code, '#') => (Role::Comment, Role::Comment),
            (Role::Code, '"') => (Role::Label, Role::Label),
            (Role::Label, '"') if !escaped => (Role::Label, Role::Code),
            _ => (open, open),
        };
        (open, escaped) = (next, character == '\\' && !escaped);
        (offset, character, own)
    })
}

/// Where each label in quotes stands, and what it says.
pub fn labels(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    let mut roles = roles(text);
    std::iter::from_fn(move || {
        let (start, ..) = roles.find(|&(.., role)| role == Role::Label)?;
        let end = roles.find(|&(.., role)| role != Role::Label).map_or(text.len(), |(end, ..)| end);
        Some((start..end, unquote(&text[start..end])))
    })
}

pub(super) fn unquote(quoted: &str) -> String {
    let mut characters = quoted.chars().skip(1);
    let next = || match characters.next()? {
        '"' => None,
        '\\' => characters.next(),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}

//! Small pieces of wording that every report shares.

use unicode_width::UnicodeWidthStr;

/// `1 arrow`, `2 arrows`.
pub fn counted(count: usize, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}

fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Source text with a stand-in of the same length for each control character, so that spans still fit.
/// The renderer sees to those of ASCII.
pub fn inert_in_place(text: &str) -> String {
    let stand_in = |character: char| if character.len_utf8() == 2 { '¿' } else { char::REPLACEMENT_CHARACTER };
    text.chars()
        .map(|character| if steers(character) && !character.is_ascii() { stand_in(character) } else { character })
        .collect()
}

/// Users' text with its control characters spelled out, so that it cannot steer a terminal.
pub fn inert(text: &str) -> String {
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// Users' text as the content of an element or an attribute, in HTML and in SVG.
pub fn markup(text: &str) -> String {
    let escaped = inert(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    // XML has no way to hold these two.
    escaped.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The text with its middle left out, if it is longer than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= most {
        return text.into();
    }
    let (front, back) = (&characters[..most * 2 / 3], &characters[characters.len() - most / 4..]);
    format!("{} … {}", String::from_iter(front).trim_end(), String::from_iter(back).trim_start())
}

/// Whether the text of a number has a parameter in it.
pub fn is_formula(number: &str) -> bool {
    !number.chars().all(|character| matches!(character, '0'..='9' | '-' | '/' | '.'))
}

/// A number in a witness. A long one keeps its ends and says how long it is.
pub fn number(digits: &str) -> String {
    if is_formula(digits) {
        return shortened(digits, 200);
    }
    let part = |part: &str| match part.trim_start_matches('-').len() {
        ..=30 => part.to_owned(),
        len => format!("{}…{} ({len} digits)", &part[..8], &part[part.len() - 6..]),
    };
    digits.split('/').map(part).collect::<Vec<_>>().join("/")
}

/// An entry of a vector in a witness. A fraction that only measured data gives is cut to a few digits.
pub fn entry(fraction: &str) -> String {
    let approximate = || {
        let (numerator, denominator) =
            fraction.split_once('/').filter(|(_, denominator)| denominator.len() > 6 && !is_formula(fraction))?;
        let (sign, numerator) = numerator.strip_prefix('-').map_or(("", numerator), |rest| ("-", rest));
        let leading = |digits: &str| format!("{digits:0<18}")[..18].parse::<u128>().ok();
        let digits = (leading(numerator)? * 1_000_000 / leading(denominator)?).to_string();
        let exponent = (numerator.len() + digits.len()) as i64 - denominator.len() as i64 - 7;
        Some(match exponent {
            0..=3 => format!("≈{sign}{}.{}", &digits[..=exponent as usize], &digits[exponent as usize + 1..5]),
            -3..0 => format!("≈{sign}0.{}{}", "0".repeat((-exponent - 1) as usize), &digits[..4]),
            _ => format!("≈{sign}{}.{}e{exponent}", &digits[..1], &digits[1..4]),
        })
    };
    approximate().unwrap_or_else(|| number(fraction))
}

/// Where two texts part, for those that would otherwise look the same to a reader.
pub fn telling_apart(full: [&str; 2], shown: [&str; 2]) -> Option<String> {
    let pairs = || full[0].chars().zip(full[1].chars()).enumerate();
    let (position, (left, right)) = pairs().find(|(_, (left, right))| left != right)?;
    if shown[0] == shown[1] {
        return Some(format!("They first differ at character {}: {left} against {right}.", position + 1));
    }
    let may_look_alike = full[0].chars().count() == full[1].chars().count()
        && pairs().all(|(_, (left, right))| left == right || !left.is_ascii() || !right.is_ascii());
    may_look_alike.then(|| {
        format!(
            "Character {} is U+{:04X} in one and U+{:04X} in the other.",
            position + 1,
            u32::from(left),
            u32::from(right)
        )
    })
}

pub fn capitalized(phrase: &str) -> String {
    // Only our own words: a user's name keeps its case.
    match phrase.split_once(' ') {
        Some(("the", rest)) => format!("The {rest}"),
        _ => phrase.into(),
    }
}

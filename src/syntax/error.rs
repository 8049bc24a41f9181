//! Syntax errors in the user's words, with a hint for the slips that people make most.

use super::{Grammar, Role, Rule, Span, roles};
use crate::limits::{Limit, NESTING};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

#[derive(Debug)]
pub struct Error {
    pub problem: Problem,
    pub span: Span,
    pub hint: Option<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Problem {
    #[error("expected {expected}, found {found}")]
    Unexpected { expected: String, found: String },
    #[error("`{0}` is ambiguous: some authors mean it strictly, and some do not")]
    Ambiguous(char),
    #[error("this statement is incomplete")]
    Incomplete,
    #[error("only names, `_` and sequences of them can stand before `=>`")]
    NotAPattern,
    #[error("only a name can stand before `where`, as in `{{r where r[a] = 0}}`")]
    UnknownMustBeAName,
    #[error("only the name of an argument can stand before `:` in a call")]
    ArgumentMustBeAName,
    #[error("a comprehension needs its brackets when it is a named argument")]
    NamedComprehension,
    #[error("`on` must follow an equation of maps, as in `A = B on V`")]
    OnWithoutEquation,
    #[error("a chain ends with its `on V`")]
    AfterOn,
    #[error("`not` needs brackets around it here, as in `a = (not b)`")]
    LooseNot,
    #[error(transparent)]
    TooLarge(#[from] Limit),
}

impl Problem {
    pub(super) fn at(self, span: Span) -> Error {
        Error { problem: self, span, hint: None }
    }
}

const STRAIGHT_QUOTES: &str = "a label goes in straight quotes, as in `\"no error\"`";

/// What people type, and what to write instead.
const SLIPS: &[(&[&str], &str)] = &[
    (&["=="], "equality is written `=`"),
    (&["//", "/*", "%"], "a comment starts with `#`"),
    (&["⊂"], "write `⊆` for inclusion, or `⊊` for strict inclusion"),
    (&["⊃"], "write `⊇` for inclusion, or `⊋` for strict inclusion"),
    (&["“", "”", "„", "«", "»"], STRAIGHT_QUOTES),
    (&["’", "‘", "‚", "`", "´"], "a prime is written `'` or `′`, and a label goes in straight double quotes"),
    (&["'"], "a label goes in double quotes, and a prime only ends a name; for Aᵀ write `transpose(A)`"),
    (&["\""], "a label ends on its own line, and its only escapes are `\\\"` and `\\\\`"),
    (&["&", "∧"], "claims are joined by `and`"),
    (&["|", "∨"], "claims are joined by `or`; a comprehension is `{x for x in X if c}`"),
    (&["!", "¬", "~"], "a claim is negated by `not`"),
    (&["⇒", "⟹"], "an implication is written `implies`"),
    (&["↦", "->", "→"], "a function is written `x => e`"),
    (&["*"], "a power is written `^`"),
    (&["·", "⋅"], "a product is written `*`"),
    (&["–", "—"], "this is a dash: a minus sign is `-` or `−`"),
    (&["²", "³", "⁻"], "a power is written `^`, as in `x^2`"),
    (&["∅"], "the empty set is written `{}`"),
    (&["\\", "∖"], "a difference of sets is written `-`"),
    (&[":="], "a definition is written `let x = e`"),
    (&[";"], "statements need no separator, and a matrix is a list of rows, as in `[[1, 2], [3, 4]]`"),
    (&["."], "a decimal has digits on both sides of its point, as in `0.5`"),
    (&["\u{ad}", "\u{200b}", "\u{200e}", "\u{200f}", "\u{2060}"], "this character is invisible: delete it"),
    (&["{\\rtf"], "this is rich text: save the file as plain text"),
    (&["?"], "a blank stands alone, as in `let x = ?`"),
];

const STATEMENT_WORDS: [&str; 16] = [
    "let", "set", "vector", "map", "space", "model", "morphism", "diagram", "param", "check", "refute", "show",
    "section", "theorem", "assume", "include",
];

fn in_words(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        statement | file => "a statement",
        expression | sets | signature | number | prefix | lone_expression => "an expression",
        name | pattern | binder | diagram_item => "a name",
        string => "text in double quotes",
        interval => "a range such as `(0, 1]`",
        relation | arithmetic | connective => "an operator",
        equals => "`=`",
        arrow => "`->`",
        comma => "`,`",
        colon => "`:`",
        semicolon => "`;`",
        open_brace => "`{`",
        close_round => "`)`",
        close_square => "`]`",
        close_brace => "`}`",
        in_word => "`in`",
        then_word => "`then`",
        else_word => "`else`",
        _ => return None,
    })
}

fn expectation(rules: &[Rule]) -> Vec<&'static str> {
    let mut words: Vec<_> = rules.iter().filter_map(|&rule| in_words(rule)).collect();
    // Names and labels are expressions, and need no mention beside them.
    if words.contains(&"an expression") {
        words.retain(|&word| !["a name", "text in double quotes", "`{`"].contains(&word));
    }
    words.sort_by_key(|word| (word.starts_with('a'), *word));
    words.dedup();
    words
}

/// The word or the one symbol at the start of `rest`.
fn first_token(rest: &str) -> &str {
    let word = rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len());
    let symbol = if rest.starts_with("==") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
    &rest[..word.max(symbol)]
}

/// The last bracket of `before` that is still open, with its line.
fn open_bracket(before: &str) -> Option<(char, usize)> {
    let (mut open, mut line) = (Vec::new(), 1);
    for (_, character, _) in roles(before).filter(|&(.., role)| role == Role::Code) {
        match character {
            '\n' => line += 1,
            '(' | '[' | '{' => open.push((character, line)),
            ')' | ']' | '}' => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

/// The parser takes the first character of these as an operator, and stops at the second.
fn comparison_slip(before: &str, rest: &str) -> Option<&'static str> {
    match (before.chars().next_back()?, rest.chars().next()?) {
        ('<', '>') | ('/', '=') => Some("inequality is written `!=` or `≠`"),
        ('=', '<') => Some("write `<=` or `≤`"),
        _ => None,
    }
}

fn hint(before: &str, rest: &str, expected: &[&str]) -> Option<String> {
    let token = first_token(rest);
    let wants = |word| expected.contains(&word);
    let starts_statement = STATEMENT_WORDS.contains(&token);
    let begins_line = before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| last == '\n');
    let is_word = token.starts_with(char::is_alphanumeric);
    // An editor that curls quotes may have curled only the closing one.
    if token == "\"" && rest.lines().next().is_some_and(|line| line.contains(['“', '”']) && !line[1..].contains('"'))
    {
        return Some(STRAIGHT_QUOTES.into());
    }
    if let Some(advice) = comparison_slip(before, rest) {
        return Some(advice.into());
    }
    if let Some((_, advice)) = SLIPS.iter().find(|(starts, _)| starts.iter().any(|start| rest.starts_with(start))) {
        return Some((*advice).into());
    }
    if Grammar::parse(Rule::keyword, token).is_ok() && !begins_line && (wants("a name") || wants("an expression")) {
        return Some(format!("`{token}` is a reserved word; as a label, write \"{token}\""));
    }
    let closer_is_due = ["`)`", "`]`", "`}`"].into_iter().any(wants);
    if closer_is_due && (starts_statement || rest.is_empty() || rest.starts_with([')', ']', '}'])) {
        return open_bracket(before).map(|(bracket, line)| format!("the `{bracket}` on line {line} is still open"));
    }
    if is_word && wants("a statement") && begins_line {
        let distance = |word: &&str| strsim::osa_distance(word, &token.to_lowercase());
        return Some(
            match STATEMENT_WORDS.into_iter().min_by_key(distance).filter(|word| distance(word) * 3 <= word.len()) {
                Some(word) => format!("did you mean `{word}`?"),
                None => "each statement starts with its keyword, such as `let`, `set`, `map` or `check`".into(),
            },
        );
    }
    if is_word && wants("an operator") && before.ends_with(|last: char| last.is_ascii_digit()) {
        return Some("a product needs its `*`, as in `2 * x`".into());
    }
    if token.starts_with(|first: char| first.is_ascii_digit()) && wants("`]`") {
        return Some("items are separated by `,`, and a matrix is a list of rows, as in `[[1, 2], [3, 4]]`".into());
    }
    if is_word && wants("an operator") && before.trim_end().ends_with('"') && !wants("`,`") {
        return Some("a claim's label is followed by `:`".into());
    }
    None
}

impl Error {
    pub(super) fn from_parser(error: &pest::error::Error<Rule>, text: &str, source: usize) -> Self {
        let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
        let (before, rest) = text.split_at_checked(start).unwrap_or((text, ""));
        let token = first_token(rest);
        let span = match token {
            "" => Span { source, start: before.trim_end().len(), end: before.trim_end().len() },
            _ => Span { source, start, end: start + token.len() },
        };
        // The parser's only other error is that its stack ran out.
        let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
            return Problem::from(NESTING).at(span);
        };
        if let Some(symbol) = token.chars().next().filter(|symbol| matches!(symbol, '⊂' | '⊃')) {
            return Self { problem: Problem::Ambiguous(symbol), span, hint: hint(before, rest, &[]) };
        }
        let words = expectation(positives);
        let expected = match words.split_last() {
            None => "something else".into(),
            Some((only, [])) => (*only).into(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        };
        let found = match token.chars().next() {
            None => "the end of the text".into(),
            Some(first) if !first.is_ascii_graphic() && !first.is_alphanumeric() => {
                format!("`{token}` (U+{:04X})", u32::from(first))
            }
            Some(_) => format!("`{}`", token.chars().take(40).collect::<String>()),
        };
        Self { problem: Problem::Unexpected { expected, found }, span, hint: hint(before, rest, &words) }
    }
}

//! The findings of an audit, for a terminal.

use super::item::title;
use super::text::{BOLD, DIM, TITLE_WIDTH};
use super::words::{inert, padded};
use crate::audit::{Audit, Finding};
use crate::certificate::Support;
use anstyle::AnsiColor;

pub fn audit(Audit { certificate, findings }: &Audit) -> String {
    let mut text = String::new();
    for source in &certificate.sources {
        text += &format!("{DIM}{}  {}{DIM:#}\n", inert(&source.sha256), inert(&source.path));
    }
    text.extend(certificate.settings.iter().map(|setting| format!("with --set {}\n", inert(setting))));
    text.push('\n');
    for (claim, finding) in certificate.claims.iter().zip(findings) {
        let (mark, colour, lead) = match (finding, claim.refute) {
            (Finding::Passes, false) => ('✓', AnsiColor::Green, ""),
            (Finding::Passes, true) => ('✓', AnsiColor::Green, "refuted: "),
            (Finding::Fails, false) => ('✗', AnsiColor::Red, "false: "),
            (Finding::Fails, true) => ('✗', AnsiColor::Red, "not refuted: "),
            (Finding::Uncovered, _) => ('?', AnsiColor::Yellow, ""),
        };
        let title = title(claim.label.as_deref(), &claim.text);
        let (style, title) = (colour.on_default().bold(), padded(&inert(&format!("{lead}{title}")), TITLE_WIDTH));
        text += &format!("{style}{mark}{style:#} {title}  {DIM}{}:{}{DIM:#}\n", inert(&claim.file), claim.line);
        if let Support::Uncovered(why) = &claim.support {
            text += &format!("    Not covered: {}.\n", inert(why));
        }
    }
    let kinds =
        [(Finding::Passes, "confirmed"), (Finding::Fails, "confirmed to fail"), (Finding::Uncovered, "not covered")];
    let counts = kinds.map(|(kind, words)| (findings.iter().filter(|finding| **finding == kind).count(), words));
    let counts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}")).collect();
    let summary = if counts.is_empty() { "no claims".into() } else { counts.join(", ") };
    format!("{text}\n{BOLD}{summary}{BOLD:#}\n")
}

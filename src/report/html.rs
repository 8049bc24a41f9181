//! The report as one page for a browser.

pub fn html(_: &crate::outcome::Outcome) -> String {
    String::new()
}

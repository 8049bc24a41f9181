//! Any text as TeX for math mode. The result is ASCII, and no character of the text keeps a meaning to TeX.

use super::label::{Level, pieces};
use unicode_normalization::UnicodeNormalization;

const SYMBOLS: &str = r"
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu
    µ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
    Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda
    Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X} Ψ\Psi
    Ω\Omega ℓ\ell ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℝ\mathbb{R} ℂ\mathbb{C} ∘\circ ×\times ·\cdot →\to ←\leftarrow
    ↦\mapsto ∩\cap ∪\cup ⊆\subseteq ⊇\supseteq ⊊\subsetneq ⊕\oplus ⊗\otimes ⊥\perp ∈\in ∉\notin ∅\emptyset ≤\leq ≥\geq
    ≠\neq ≈\approx ∞\infty …\ldots −- ✗{\boldsymbol\times} ✓\checkmark \\backslash ~{\sim} {\{ }\} [{[} ]{]}
    ß\text{\ss} æ\text{\ae} Æ\text{\AE} ø\text{\o} Ø\text{\O} œ\text{\oe} ł\text{\l} Ł\text{\L}";

const ACCENTS: [(char, &str); 12] = [
    ('\u{300}', "grave"),
    ('\u{301}', "acute"),
    ('\u{302}', "hat"),
    ('\u{303}', "tilde"),
    ('\u{304}', "bar"),
    ('\u{305}', "bar"),
    ('\u{306}', "breve"),
    ('\u{307}', "dot"),
    ('\u{308}', "ddot"),
    ('\u{30a}', "mathring"),
    ('\u{30c}', "check"),
    ('\u{20d7}', "vec"),
];

fn symbol(character: char) -> Option<String> {
    let command = SYMBOLS.split_whitespace().find_map(|entry| entry.strip_prefix(character))?;
    Some(if command.ends_with(char::is_alphabetic) { format!("{command} ") } else { command.into() })
}

fn character(character: char) -> String {
    match character {
        ' ' => r"\ ".into(),
        '\u{2009}' => r"\,".into(),
        '"' | '#' | '$' | '%' | '&' | '^' | '_' | '`' => format!(r"\texttt{{\char{}}}", character as u32),
        // What the standard fonts lack is named by its code point.
        _ => symbol(character).unwrap_or_else(|| match character.is_ascii_graphic() {
            true => character.into(),
            false => format!(r"\texttt{{[U+{:04X}]}}", character as u32),
        }),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Run {
    Letters,
    Primes,
    /// Characters that Unicode has as scripts.
    Script(Level),
    Other,
}

fn run_of(character: char) -> Run {
    match character {
        'a'..='z' | 'A'..='Z' => Run::Letters,
        '\'' | '′' | '″' | '‴' => Run::Primes,
        '₀'..='₎' | 'ₐ'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ' => Run::Script(Level::Sub),
        '⁰' | 'ⁱ' | '⁴'..='ⁿ' | '¹' | '²' | '³' | 'ᵀ' => Run::Script(Level::Super),
        _ => Run::Other,
    }
}

/// How words are set: slanted as the name of an object, or upright as a label.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Name,
    Words,
}

/// Atoms, of which a script may follow only one that has none.
#[derive(Default)]
struct Formula {
    atoms: Vec<String>,
    ends_in_script: bool,
}

impl Formula {
    fn push(&mut self, atom: String) {
        self.atoms.push(atom);
        self.ends_in_script = false;
    }

    fn script(&mut self, level: Level, script: &str) {
        let base = if self.ends_in_script || self.atoms.is_empty() { "{}" } else { "" };
        self.atoms.push(format!("{base}{}{{{script}}}", if level == Level::Sub { '_' } else { '^' }));
        self.ends_in_script = true;
    }

    fn write(&mut self, text: &str, face: Face) {
        let characters: Vec<char> = text.nfd().collect();
        let is_accent = |character: char| ACCENTS.iter().find(|(accent, _)| *accent == character);
        let mut rest = &characters[..];
        while let [first, ..] = *rest {
            let run = run_of(first);
            let mut length =
                if run == Run::Other { 1 } else { rest.iter().take_while(|&&next| run_of(next) == run).count() };
            // An accent belongs to the last letter alone.
            length -= usize::from(length > 1 && rest.get(length).is_some_and(|&next| is_accent(next).is_some()));
            let taken = String::from_iter(&rest[..length]);
            rest = &rest[length..];
            match run {
                Run::Letters if face == Face::Words || taken == "id" => self.push(format!(r"\mathrm{{{taken}}}")),
                Run::Letters if length > 1 => self.push(format!(r"\mathit{{{taken}}}")),
                Run::Primes => self.script(Level::Super, &r"\prime".repeat(taken.nfkd().count())),
                Run::Script(level) => self.script(level, &taken.nfkd().map(character).collect::<String>()),
                // A stroke through a relation, as in ≠ and ∉, which decomposing has split off.
                Run::Other if rest.first() == Some(&'\u{338}') => {
                    self.push(format!(r"\not{{{}}}", character(first)));
                    rest = &rest[1..];
                }
                _ => match is_accent(first).filter(|_| !self.ends_in_script && !self.atoms.is_empty()) {
                    Some((_, accent)) => {
                        let base = self.atoms.pop().unwrap_or_default();
                        self.push(format!(r"\{accent}{{{base}}}"));
                    }
                    None => self.push(character(first)),
                },
            }
        }
    }
}

pub fn math(text: &str, face: Face) -> String {
    // Math mode puts its own space around these.
    let tight =
        [(", ", ",\u{2009}"), (" = ", "="), (" ∘ ", "∘"), (" + ", "+"), (" - ", "-"), (" × ", "×"), (" → ", "→")];
    let text = tight.iter().fold(text.to_owned(), |text, (loose, tight)| text.replace(loose, tight));
    let mut formula = Formula::default();
    for (level, piece) in pieces(&text) {
        match level {
            Level::Base => formula.write(piece, face),
            _ => formula.script(level, &math(piece, face)),
        }
    }
    formula.atoms.concat()
}

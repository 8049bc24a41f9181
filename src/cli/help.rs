//! What `--help` prints below the options. The examples need no checkout.

pub const CHECK: &str = "\
Examples:
  echo 'check rank([[1, 2], [2, 4]]) = 1' | verify -
  verify example appendix_c > c.bm
  verify c.bm --set γ=9/10
  verify c.bm --report c.html --certificate c.json
  verify c.bm --watch

Exit codes:
  0  everything passed
  1  a claim did not pass
  2  bad input or usage, a passed limit, or an output that cannot be written
  3  a claim is unknown";

pub const DRAW: &str = "\
Examples:
  verify example appendix_c > c.bm
  verify draw c.bm C4 > diagram.svg
  verify draw c.bm 'lattice(C4)' --format tex > lattice.tex";

pub const AUDIT: &str = "\
Examples:
  echo 'check rank([[1, 2], [2, 4]]) = 1' | verify - --certificate rank.json
  verify audit rank.json

Exit codes:
  0  every claim is confirmed to pass
  1  a claim fails, or the evidence is wrong
  2  the file is no certificate, or a limit was passed
  3  the certificate does not cover every claim, or has none";

pub const EXAMPLE: &str = "\
Examples:
  verify example
  verify example appendix_c | verify -
  verify example newcomb > mine.bm";

pub const COMPLETIONS: &str = "\
Examples:
  source <(verify completions bash)    # in ~/.bashrc
  source <(verify completions zsh)     # in ~/.zshrc, after compinit
  verify completions fish | source     # in ~/.config/fish/config.fish";

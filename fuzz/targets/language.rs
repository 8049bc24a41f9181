//! Any text as a program, with its reports. A text of odd length is also explained, certified and audited.

#![no_main]

use belief_verify::outcome::Outcome;
use belief_verify::{Input, NoFiles, Options, Pictures, audit, report, run, verify};

fn word(outcome: &Outcome, explains: bool) {
    let mut text = report::Text::new(1).explaining(explains);
    outcome.events.iter().for_each(|event| drop(text.event(event)));
    report::json(outcome).unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if bytes.len() % 2 == 0 {
        return word(&verify(&text), false);
    }
    let input = Input::Text { name: "input.bm".into(), bytes: text.as_bytes().into() };
    let options = Options { explain: true, certify: true, pictures: Pictures::ForReport, ..Options::default() };
    let outcome = run(&[input], &options, &NoFiles, &mut |_| ());
    word(&outcome, true);
    report::html(&outcome);
    if let Some(certificate) = outcome.certificate.as_ref().filter(|_| outcome.exit_code() != 2) {
        // The auditor shares no code with the solver, so this also finds wrong verdicts.
        match audit::audit(&serde_json::to_vec(certificate).unwrap()) {
            Ok(_) | Err(audit::Error::TooLarge(_)) => {}
            Err(error) => panic!("{error}"),
        }
    }
});

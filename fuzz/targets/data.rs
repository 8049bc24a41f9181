//! Any bytes as a data file. The length chooses the options, so that a seed is a plain file.

#![no_main]

use belief_verify::data::{self, Floats, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let floats = [None, Some(Floats::Exact), Some(Floats::Simplest)][bytes.len() % 3];
    for expected in [None, Some(Shape { height: 1 + bytes.len() % 4, width: 1 + bytes.len() % 5 })] {
        match data::read(bytes, floats, expected) {
            Ok(data) => {
                assert!(data.row_labels.is_none_or(|labels| labels.len() == data.matrix.height()));
                assert!(data.column_labels.is_none_or(|labels| labels.len() == data.matrix.width()));
            }
            Err(error) => assert!(!error.problem.to_string().is_empty()),
        }
    }
});

//! Any bytes as a certificate.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(audit) = belief_verify::audit::audit(bytes) {
        assert_eq!(audit.findings.len(), audit.certificate.claims.len());
    }
});

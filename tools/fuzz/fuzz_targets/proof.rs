#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| plyforge_fuzz::verify_proof(data));

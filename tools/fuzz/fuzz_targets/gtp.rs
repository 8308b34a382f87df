#![no_main]

use plyforge_protocols::Protocol::Gtp;

libfuzzer_sys::fuzz_target!(|data: &[u8]| plyforge_fuzz::answer(Gtp, "reversi", data));

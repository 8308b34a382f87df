#![no_main]

use plyforge_protocols::Protocol::Nboard;

libfuzzer_sys::fuzz_target!(|data: &[u8]| plyforge_fuzz::answer(Nboard, "reversi", data));

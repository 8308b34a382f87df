#![no_main]

use plyforge_protocols::Protocol::Gomocup;

libfuzzer_sys::fuzz_target!(|data: &[u8]| plyforge_fuzz::answer(Gomocup, "gomoku", data));

#![no_main]

use plyforge_protocols::Protocol::Ugi;

libfuzzer_sys::fuzz_target!(|data: &[u8]| plyforge_fuzz::answer(Ugi, "kalah", data));

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    plyforge_fuzz::read_and_write_named("game.pos", &[data.len() as u8], data);
});

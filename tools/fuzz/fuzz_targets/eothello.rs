#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| plyforge_fuzz::read_and_write(
    b"winner,game_moves\n",
    data
));

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    plyforge_fuzz::read_and_write(
        b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff",
        data,
    );
});

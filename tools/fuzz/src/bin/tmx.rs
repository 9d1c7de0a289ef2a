#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if !fuzz::is_json(input) {
        fuzz::tiled(input);
    }
});

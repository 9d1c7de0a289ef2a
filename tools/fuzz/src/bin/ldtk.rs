#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| fuzz::load_world("t.ldtk", input));

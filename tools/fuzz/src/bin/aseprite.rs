#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A blank canvas of up to 1 GiB is valid, and would take all the time.
    let frames_width_height = input.get(6..12).unwrap_or_default().as_chunks().0;
    let pixels: u64 = frames_width_height.iter().map(|&word| u64::from(u16::from_le_bytes(word))).product();
    if !(1 << 16..=1 << 28).contains(&pixels) {
        fuzz::sheet("t.aseprite", input);
    }
});

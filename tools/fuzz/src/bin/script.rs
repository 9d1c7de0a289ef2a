#![no_main]

use engine::input::{Cue, Input, Recorder, Script};

/// The recording of a script's first ticks.
fn replay(mut script: Script) -> String {
    let (mut input, mut recorder) = (Input::new(), Recorder::new(Vec::new()));
    while let Some(cue) = script.advance(&mut input).filter(|_| input.ticks() < 500) {
        if cue == Cue::Tick {
            input.tick(engine::ms(16));
            recorder.record(&input).unwrap();
        }
    }
    String::from_utf8(recorder.finish().unwrap()).unwrap()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(script) = String::from_utf8_lossy(input).parse() {
        let recording = replay(script);
        assert_eq!(replay(recording.parse().unwrap()), recording);
    }
});

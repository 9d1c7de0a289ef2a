#![no_main]

use engine::{Assets, Audio, Music, Sound, SoundOptions, ms};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (assets, audio) = (Assets::from_iter([("t", input.to_vec())]), Audio::new());
    let options = SoundOptions::new().with_looping().with_pitch(8.0);
    if let Ok(sound) = Sound::load(&assets, "t") {
        audio.start_sound(&sound, options);
    }
    if let Ok(music) = Music::load(&assets, "t") {
        let handle = audio.start_stream(&music, options);
        audio.render(ms(5));
        handle.seek_to(music.get_duration().saturating_sub(ms(10)));
    }
    assert!(audio.render(ms(5)).frames().as_flattened().iter().all(|sample| sample.abs() < 1.0));
});

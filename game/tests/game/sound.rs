//! The mix, rendered to a file and read back.

use crate::support::*;
use engine::{Assets, Audio, Music, Saves, Sound, ms};

fn peak(frames: &[[f32; 2]]) -> f32 {
    frames.iter().flatten().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The sharpest bend in the wave: a click is one far beyond the music's own.
fn sharpest(frames: &[[f32; 2]]) -> f32 {
    frames.windows(3).fold(0.0, |most, w| most.max((w[0][0] - 2.0 * w[1][0] + w[2][0]).abs()))
}

#[test]
fn the_mix_of_the_tour_at_full_volume_is_neither_silent_nor_clipped() {
    let mut game = title(Saves::in_memory());
    let settings = &mut game.shared_mut().settings;
    (settings.music, settings.effects) = (100, 100);
    let mut frames = Vec::new();
    let tour = script("tour");
    for part in tour.split_inclusive('\n').collect::<Vec<_>>().split_inclusive(|line| line.starts_with("wait")) {
        let before = game.input().time();
        let elapsed = game.play(&part.concat()).input().time() - before;
        frames.extend_from_slice(game.audio().render(elapsed).frames());
    }
    assert_eq!(game.state()["completed"][0], "first-light");
    let folder = tempfile::tempdir().unwrap();
    Sound::new(48_000, frames).save(folder.path().join("mix.wav")).unwrap();
    let mix = Sound::load(&Assets::folder(folder.path()), "mix.wav").unwrap();
    assert!(mix.frames().chunks_exact(48_000).all(|second| peak(second) > 0.05));
    assert!(peak(mix.frames()) < 0.999);
}

#[test]
fn no_music_clicks_where_it_loops() {
    for name in ["dawn", "meadow", "canyon", "peaks"] {
        let (file, audio) = (format!("music/{name}.ogg"), Audio::new());
        let length = Sound::load(&game::get_embedded_assets(), &file).unwrap().duration();
        audio.play_music(&Music::load(&game::get_embedded_assets(), &file).unwrap(), ms(0));
        let (before, seam) = (audio.render(length - ms(10)), audio.render(ms(20)));
        let last_seconds = &before.frames()[before.frames().len() - 4 * 48_000..];
        assert!(peak(seam.frames()) > 0.01, "{name} has no gap");
        assert!(sharpest(seam.frames()) < sharpest(last_seconds), "{name}");
    }
}

#[test]
fn music_and_effects_have_volumes_of_their_own() {
    let loudest = |music, effects| {
        let mut game = title(Saves::in_memory());
        let settings = &mut game.shared_mut().settings;
        (settings.music, settings.effects) = (music, effects);
        game.play("tap Return\nwait 5\ntap Return\nwait 30").audio().render(ms(2000));
        peak(game.tap(engine::Key::Space).audio().render(ms(200)).frames())
    };
    assert_eq!(loudest(0, 0), 0.0);
    assert!(loudest(100, 0) > 0.05 && loudest(0, 100) > 0.05);
}

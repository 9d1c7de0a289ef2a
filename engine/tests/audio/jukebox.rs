use crate::encode_wav;
use engine::{Assets, Audio, Jukebox, Playback, Sound, ms};
use std::fs;
use tempfile::TempDir;

struct Fixture {
    directory: TempDir,
    jukebox: Jukebox,
    audio: Audio,
}

impl Fixture {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        Self { jukebox: Jukebox::new(&Assets::folder(directory.path())), directory, audio: Audio::new() }
    }

    /// Writes a file that holds each level for 100 ms.
    fn write_file(&self, name: &str, levels: &[f32]) {
        let sound = Sound::new(48_000, levels.iter().flat_map(|&level| vec![[level; 2]; 4_800]));
        fs::write(self.directory.path().join(name), encode_wav(&sound)).unwrap();
    }

    /// Returns the sample in the middle of the next 100 ms.
    fn render_level(&self) -> f32 {
        self.audio.render(ms(100)).frames()[2_400][0]
    }

    fn play_effect(&mut self, name: &str) -> engine::Result<f32> {
        self.jukebox.play(&self.audio, name, Playback { volume: 0.5, ..Playback::default() })?;
        Ok(self.render_level())
    }

    fn play_music(&mut self, name: &str) -> engine::Result<f32> {
        self.jukebox.play_music(&self.audio, name, ms(0))?;
        Ok(self.render_level())
    }
}

#[test]
fn an_effect_is_loaded_when_first_played_and_again_when_its_file_changes_to_a_valid_one() {
    let mut fixture = Fixture::new();
    assert!(fixture.play_effect("hop.wav").unwrap_err().to_string().contains("hop.wav"));
    fixture.write_file("hop.wav", &[0.5]);
    assert_eq!(fixture.play_effect("hop.wav").unwrap(), 0.25);

    fs::write(fixture.directory.path().join("hop.wav"), "half").unwrap();
    fixture.jukebox.update(&fixture.audio, ms(200));
    assert_eq!(fixture.play_effect("hop.wav").unwrap(), 0.25);

    fixture.write_file("hop.wav", &[0.25, 0.0]);
    fixture.jukebox.update(&fixture.audio, ms(200));
    assert_eq!(fixture.play_effect("hop.wav").unwrap(), 0.125);
}

#[test]
fn music_continues_when_it_is_requested_again_and_when_another_track_is_missing() {
    let mut fixture = Fixture::new();
    fixture.write_file("day.wav", &[0.5, 0.25, 0.125]);
    fixture.write_file("night.wav", &[-0.5]);
    assert_eq!([fixture.play_music("day.wav").unwrap(), fixture.play_music("day.wav").unwrap()], [0.5, 0.25]);
    assert!(fixture.play_music("gone.ogg").is_err());
    assert_eq!([fixture.play_music("day.wav").unwrap(), fixture.play_music("night.wav").unwrap()], [0.125, -0.5]);
}

#[test]
fn changed_music_replaces_the_track_unless_it_was_stopped() {
    let mut fixture = Fixture::new();
    fixture.write_file("day.wav", &[0.5]);
    fixture.play_music("day.wav").unwrap();
    fixture.write_file("day.wav", &[0.25; 2]);
    fixture.jukebox.update(&fixture.audio, ms(200));
    fixture.audio.render(ms(300));
    assert_eq!(fixture.render_level(), 0.25);

    fixture.audio.stop_music(ms(0));
    fixture.write_file("day.wav", &[0.125; 3]);
    fixture.jukebox.update(&fixture.audio, ms(200));
    assert_eq!(fixture.render_level(), 0.0);
    assert_eq!(fixture.play_music("day.wav").unwrap(), 0.125);
}

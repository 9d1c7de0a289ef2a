use super::{Audio, Music, Playback, Sound, SoundHandle, SoundOptions};
use crate::{Assets, Live, Result};
use std::{collections::HashMap, time::Duration};

/// Plays effects and music by their paths. Each file is loaded when it is first played, and again when it changes.
///
/// In a browser, a file that the assets lack is downloaded from that path relative to the page. Until it arrives, music
/// waits and an effect is silent. A failed download is only logged.
#[doc(alias = "AudioCache")]
pub struct Jukebox {
    assets: Assets,
    sounds: HashMap<String, Live<Sound>>,
    music: Option<(String, Live<Music>)>,
    #[cfg(web)]
    downloads: super::download::Downloads,
    /// The path and fade duration of the music to start when its download ends.
    #[cfg(web)]
    pending_music: Option<(String, Duration)>,
}

impl Jukebox {
    /// Creates one for the files of `assets`.
    pub fn new(assets: &Assets) -> Self {
        Self {
            assets: assets.clone(),
            sounds: HashMap::new(),
            music: None,
            #[cfg(web)]
            downloads: Default::default(),
            #[cfg(web)]
            pending_music: None,
        }
    }

    /// In a browser, starts the download of `path`, so that it is ready when first played. Elsewhere it does nothing.
    pub fn prefetch_file(&self, path: &str) {
        self.locate_file(path);
    }

    /// As [`Audio::play_with`].
    ///
    /// # Errors
    /// As [`Sound::load`].
    pub fn play(&mut self, audio: &Audio, path: &str, playback: Playback) -> Result<()> {
        self.start_sound(audio, path, playback.into()).map(drop)
    }

    /// As [`Audio::start_sound`]. In a browser, it returns `None` until the file has been downloaded.
    ///
    /// # Errors
    /// As [`Sound::load`].
    pub fn start_sound(&mut self, audio: &Audio, path: &str, options: SoundOptions) -> Result<Option<SoundHandle>> {
        if !self.sounds.contains_key(path) {
            let (Some(assets), file) = (self.locate_file(path), path.to_owned()) else { return Ok(None) };
            self.sounds.insert(path.into(), Live::new(&assets, move |assets| Sound::load(assets, &file))?);
        }
        Ok(Some(audio.start_sound(&self.sounds[path], options)))
    }

    /// As [`Audio::play_music`].
    ///
    /// # Errors
    /// As [`Music::load`].
    pub fn play_music(&mut self, audio: &Audio, path: &str, fade: Duration) -> Result<()> {
        #[cfg(web)]
        {
            self.pending_music = self.locate_file(path).is_none().then(|| (path.into(), fade));
        }
        if self.music.as_ref().is_none_or(|(playing, _)| playing != path) {
            let (Some(assets), file) = (self.locate_file(path), path.to_owned()) else { return Ok(()) };
            self.music = Some((path.into(), Live::new(&assets, move |assets| Music::load(assets, &file))?));
        }
        self.music.iter().for_each(|(_, music)| audio.play_music(music, fade));
        Ok(())
    }

    /// Call it each tick to reload files that have changed. Changed music restarts, unless it was stopped.
    pub fn update(&mut self, audio: &Audio, dt: Duration) {
        #[cfg(web)]
        if let Some((path, fade)) = self.pending_music.take_if(|(path, _)| !self.downloads.is_pending(path))
            && self.downloads.get_file(&path).is_some()
        {
            self.play_music(audio, &path, fade).unwrap_or_else(|error| log::warn!("{error}"));
        }
        self.sounds.values_mut().for_each(|sound| _ = sound.update(dt));
        let Some((_, music)) = &mut self.music else { return };
        let previous = Music::clone(music);
        if music.update(dt) && audio.lock_controller().is_current_music(&previous) {
            audio.play_music(music, common::ms(300));
        }
    }

    /// Returns the assets to load `path` from, or `None` while it is being downloaded.
    fn locate_file(&self, #[cfg_attr(not(web), expect(unused_variables))] path: &str) -> Option<Assets> {
        #[cfg(web)]
        if !self.assets.contains(path) {
            self.downloads.start_download(path);
            return self.downloads.get_file(path);
        }
        Some(self.assets.clone())
    }
}

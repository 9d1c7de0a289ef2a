use super::{Assets, watch::WatchedFile};
use crate::{Error, Result};
use display::ShaderHistory;
use std::{ops, time::Duration};

type Loader<T> = Box<dyn FnMut(&Assets) -> Result<T>>;

/// A loaded value that loads again when a file that it read changes. It dereferences to the value.
///
/// If the new files are broken or half written, the last good value stays and [`error`](Self::error) returns the cause.
/// Embedded files never change, so with them it costs nothing.
///
/// ```no_run
/// use engine::{Assets, Live, ms};
///
/// let mut story = Live::new(&Assets::folder("assets"), |assets| assets.text("story.txt"))?;
/// // Each tick:
/// if story.update(ms(16)) {
///     println!("{}", *story);
/// }
/// # Ok::<(), engine::Error>(())
/// ```
pub struct Live<T> {
    value: T,
    error: Option<Error>,
    shaders: ShaderHistory,
    assets: Assets,
    load: Loader<T>,
    /// The files of the last attempt. After a failure, only a change in one of them can give another outcome.
    files: Vec<WatchedFile>,
    time_since_check: Duration,
}

impl<T> Live<T> {
    const CHECK_INTERVAL: Duration = Duration::from_millis(200);

    /// Runs `load` now, and again whenever a file that it read through its argument changes.
    ///
    /// # Errors
    /// The error of `load`, since there is no previous value to keep.
    pub fn new(assets: &Assets, mut load: impl FnMut(&Assets) -> Result<T> + 'static) -> Result<Self> {
        let mut shaders = ShaderHistory::default();
        let (value, files) = assets.record_reads(|assets| shaders.reload(|| load(assets)));
        let (assets, load) = (assets.clone(), Box::new(load));
        Ok(Self { value: value?, error: None, shaders, assets, load, files, time_since_check: Duration::ZERO })
    }

    /// Advances by `elapsed`, polls the files five times a second, and returns whether the value was replaced.
    pub fn update(&mut self, elapsed: Duration) -> bool {
        self.time_since_check = self.time_since_check.saturating_add(elapsed);
        if self.time_since_check < Self::CHECK_INTERVAL {
            return false;
        }
        self.time_since_check = Duration::ZERO;
        if !self.files.iter().any(WatchedFile::has_changed) {
            // A shader's error appears only when it is drawn, and the renderer then keeps its last working version.
            self.error = self.error.take().or_else(|| self.shaders.get_error().map(Error::from));
            return false;
        }
        let (loaded, files) = self.assets.record_reads(|assets| self.shaders.reload(|| (self.load)(assets)));
        self.files = files;
        self.error = loaded.map(|value| self.value = value).inspect_err(|error| log::warn!("{error}")).err();
        self.error.is_none()
    }

    /// Returns the error of the last reload, if it failed. Show it to the person who is editing the files.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }
}

impl<T> ops::Deref for Live<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> ops::DerefMut for Live<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

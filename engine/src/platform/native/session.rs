//! The files of [`RunOptions`]: replay, recording, screenshots and the final state.

use super::timings::Timings;
use crate::{
    Error, Result, RunOptions, Runner,
    platform::screenshot::{Capture, create_parent_directory, save_image},
};
use input::{Cue, Recorder, Script};
use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
    time::Instant,
};

pub(super) struct Session<'a> {
    options: &'a RunOptions,
    script: Option<Script>,
    /// Created at the first tick, so a run that cannot start does not truncate an older recording.
    recorder: Option<Recorder<BufWriter<File>>>,
    /// `None` unless `options.timings` is set.
    pub timings: Option<Timings>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a RunOptions) -> Result<Self> {
        let script = options.replay.as_ref().map(Script::load).transpose()?;
        Ok(Self { options, script, recorder: None, timings: options.timings.then(Timings::default) })
    }

    pub fn is_replaying(&self) -> bool {
        self.script.is_some()
    }

    /// Queues the script's input for the next tick, and saves the screenshots before it. Returns `false` at its end.
    pub fn advance_script<S: 'static>(&mut self, runner: &mut Runner<S>, capture: Capture) -> Result<bool> {
        while let Some(cue) = self.script.as_mut().and_then(|script| script.advance(runner.get_input_mut())) {
            match (cue, &self.options.shots) {
                (Cue::Tick, _) => return Ok(true),
                (Cue::Shot(name), Some(directory)) => {
                    let path = directory.join(format!("{}.png", name.strip_suffix(".png").unwrap_or(&name)));
                    save_image(&capture(runner.draw_last_tick())?, &path)?;
                }
                (Cue::Shot(_), None) => {}
            }
        }
        self.script = None;
        Ok(false)
    }

    pub fn run_tick<S: 'static>(&mut self, runner: &mut Runner<S>) -> Result<()> {
        let start = self.timings.is_some().then(Instant::now);
        runner.run_observed_tick(|input| {
            let Some(path) = &self.options.record else { return Ok(()) };
            let recorder = match &mut self.recorder {
                Some(recorder) => recorder,
                None => {
                    let file = create_parent_directory(path).and_then(|()| File::create(path));
                    self.recorder.insert(Recorder::new(BufWriter::new(file.map_err(attach_path(path))?)))
                }
            };
            recorder.record(input).map_err(attach_path(path))
        })?;
        if let Some(timings) = &mut self.timings {
            timings.ticks.extend(start.map(|start| start.elapsed()));
        }
        Ok(())
    }

    pub fn finish<S: 'static>(mut self, runner: &mut Runner<S>, capture: Capture) -> Result<()> {
        self.finish_recording()?;
        runner.exit_scenes()?;
        if let Some(timings) = &self.timings {
            write!(io::stderr(), "{timings}").map_err(attach_path(Path::new("standard error")))?;
        }
        if self.options.state {
            writeln!(io::stdout(), "{}", runner.get_state()).map_err(attach_path(Path::new("standard output")))?;
        }
        let Some(path) = &self.options.screenshot else { return Ok(()) };
        save_image(&capture(runner.draw_last_tick())?, path)
    }

    fn finish_recording(&mut self) -> Result<()> {
        let recording = self.recorder.take().zip(self.options.record.as_ref());
        recording.map_or(Ok(()), |(recorder, path)| recorder.finish().map(drop).map_err(attach_path(path)))
    }
}

/// Completes the recording after an error or a panic, so that it reproduces the failure.
impl Drop for Session<'_> {
    fn drop(&mut self) {
        if let Err(error) = self.finish_recording() {
            log::warn!("{error}");
        }
    }
}

fn attach_path(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error::Io { file: path.into(), cause }
}

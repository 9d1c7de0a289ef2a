//! The game's side of an `Audio`: the timeline that it observes, and the commands that the mixer has yet to apply.

use super::{
    Audio, AudioTransition, Bus, Music, PlaybackState, SoundOptions, convert_to_frames,
    mixer::Command,
    ramp::MIN_RAMP_DURATION,
    timeline::{Timeline, TimelineEdit, VoiceSelector},
    voice::{Source, Voice, VoiceEdit, VoiceId},
};
use std::time::Duration;

/// The queue length at which the caller applies the commands itself.
const MAX_PENDING_COMMAND_COUNT: usize = 256;

pub(super) struct Controller {
    pub timeline: Timeline<()>,
    pub pending_commands: Vec<Command>,
    next_id: VoiceId,
    /// The total time of all ticks, or `None` while the timeline follows the mixed samples.
    tick_time: Option<Duration>,
}

impl Default for Controller {
    fn default() -> Self {
        Self { timeline: Timeline::default(), pending_commands: create_command_queue(), next_id: 0, tick_time: None }
    }
}

/// Returns a queue with room for the few commands that one call can add past the limit.
pub(super) fn create_command_queue() -> Vec<Command> {
    Vec::with_capacity(MAX_PENDING_COMMAND_COUNT + 16)
}

impl Controller {
    pub fn send_command(&mut self, command: Command) {
        // The mixer's timeline differs a little, so its own limits might select another voice.
        if let Command::EditTimeline(edit) = &command
            && let Some(displaced_id) = self.timeline.apply_edit(edit.clone())
        {
            if matches!(edit, TimelineEdit::Start(voice) if voice.id == displaced_id) {
                return;
            }
            self.edit_voices(VoiceSelector::Id(displaced_id), VoiceEdit::Stop(AudioTransition::default()));
        }
        self.pending_commands.push(command);
    }

    pub fn is_queue_full(&self) -> bool {
        self.pending_commands.len() >= MAX_PENDING_COMMAND_COUNT
    }

    pub fn start_voice(&mut self, source: Source, options: SoundOptions, is_music_track: bool) -> VoiceId {
        self.next_id += 1;
        let voice = Voice::new(self.next_id, source, options, is_music_track);
        self.send_command(Command::EditTimeline(TimelineEdit::Start(voice)));
        self.next_id
    }

    #[cfg(sdl)]
    pub fn has_started_voice(&self) -> bool {
        self.next_id > 0
    }

    pub fn edit_voices(&mut self, selector: VoiceSelector, edit: VoiceEdit) {
        let VoiceSelector::Id(id) = selector else {
            return self.send_command(Command::EditTimeline(TimelineEdit::EditVoices(selector, edit)));
        };
        let extends_voice = matches!(edit, VoiceEdit::Seek(_) | VoiceEdit::SetLooping(true) | VoiceEdit::CancelStop(_));
        // The mixer may lag: a voice that has ended here must not start to loop there.
        if extends_voice && self.timeline.find_voice(id).is_none() {
            return;
        }
        self.send_command(Command::EditTimeline(TimelineEdit::EditVoices(selector, edit)));
        // The mixer may also lead, and have ended a voice that continues here.
        if let Some(voice) = self.timeline.find_voice(id).filter(|_| extends_voice) {
            self.pending_commands.push(Command::EditTimeline(TimelineEdit::Start(voice.clone())));
        }
    }

    /// Returns the current track of `set_music`.
    pub fn find_music_voice(&self) -> Option<&Voice> {
        self.timeline.iter_voices().find(|voice| voice.is_music_track && voice.state != PlaybackState::Stopping)
    }

    /// Whether `music` is the current track.
    pub fn is_current_music(&self, music: &Music) -> bool {
        self.find_music_voice().is_some_and(|voice| is_track_of(voice, music))
    }

    pub fn set_music(&mut self, music: Option<&Music>, fade: Duration) {
        if music.is_some_and(|music| self.is_current_music(music)) {
            return;
        }
        let fade = AudioTransition::from(fade.max(MIN_RAMP_DURATION));
        if let Some(id) = self.find_music_voice().map(|voice| voice.id) {
            self.edit_voices(VoiceSelector::Id(id), VoiceEdit::Stop(fade));
        }
        let Some(music) = music else { return };
        let fading_id = self.timeline.iter_voices().find(|voice| is_track_of(voice, music)).map(|voice| voice.id);
        if let Some(id) = fading_id {
            self.edit_voices(VoiceSelector::Id(id), VoiceEdit::CancelStop(fade));
        } else {
            let options = SoundOptions::new().with_looping().with_bus(Bus::Music).with_fade_in(fade);
            self.start_voice(Source::Music(music.clone()), options, true);
        }
    }

    pub fn advance_tick_clock(&mut self, elapsed: Duration) {
        let start = self.tick_time.unwrap_or_default();
        let end = *self.tick_time.insert(start.saturating_add(elapsed));
        // Rounding the totals keeps the error from accumulating at any tick rate.
        let [start, end] = [start, end].map(|time| convert_to_frames(time, Audio::SAMPLE_RATE));
        self.advance_timeline(end - start);
    }

    pub fn advance_sample_clock(&mut self, frame_count: u64) {
        if self.tick_time.is_none() {
            self.advance_timeline(frame_count);
        }
    }

    fn advance_timeline(&mut self, frame_count: u64) {
        self.timeline.voices.iter_mut().for_each(|(voice, ())| voice.advance(frame_count));
        self.timeline.remove_ended_voices();
    }
}

fn is_track_of(voice: &Voice, music: &Music) -> bool {
    voice.is_music_track && matches!(&voice.source, Source::Music(source) if source == music)
}

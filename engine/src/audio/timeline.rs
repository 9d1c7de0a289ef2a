//! The set of playing sounds, and the limits on it.

use super::{
    AudioTransition, Bus, PlaybackState,
    voice::{Voice, VoiceEdit, VoiceId},
};
use common::Vec2;
use smallvec::{SmallVec, smallvec};

/// The most one-shot sounds that play at once. Loops do not count, because a displaced loop would never return.
const MAX_ONE_SHOT_COUNT: usize = 32;
/// The most voices of any kind.
const MAX_VOICE_COUNT: usize = 1024;

pub(super) type Listeners = SmallVec<[Vec2; 4]>;

#[derive(Clone, Copy)]
pub(super) enum VoiceSelector {
    Id(VoiceId),
    Bus(Bus),
}

#[derive(Clone)]
pub(super) enum TimelineEdit {
    /// Adds the voice unless its id is present.
    Start(Voice),
    EditVoices(VoiceSelector, VoiceEdit),
    SetListeners(Listeners),
}

/// Voices in order of id, each with its owner's data `T`.
pub(super) struct Timeline<T> {
    pub voices: Vec<(Voice, T)>,
    pub listeners: Listeners,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { voices: Vec::with_capacity(2 * MAX_ONE_SHOT_COUNT), listeners: smallvec![Vec2::zeros()] }
    }
}

impl<T: Default> Timeline<T> {
    /// Applies `edit`, and returns the id of a voice that the limits stopped or refused.
    pub fn apply_edit(&mut self, edit: TimelineEdit) -> Option<VoiceId> {
        match edit {
            TimelineEdit::Start(voice) => return self.start_voice(voice),
            TimelineEdit::EditVoices(VoiceSelector::Id(id), edit) => self.edit_voice(id, edit),
            TimelineEdit::EditVoices(VoiceSelector::Bus(bus), edit) => {
                let voices = self.voices.iter_mut().filter(|(voice, _)| voice.bus == bus);
                voices.for_each(|(voice, _)| voice.apply_edit(edit));
                self.remove_ended_voices();
            }
            TimelineEdit::SetListeners(listeners) => self.listeners = listeners,
        }
        None
    }

    pub fn iter_voices(&self) -> impl Iterator<Item = &Voice> {
        self.voices.iter().map(|(voice, _)| voice)
    }

    pub fn find_voice(&self, id: VoiceId) -> Option<&Voice> {
        self.search_index(id).ok().map(|index| &self.voices[index].0)
    }

    pub fn remove_ended_voices(&mut self) {
        self.voices.retain(|(voice, _)| !voice.has_ended());
    }

    fn search_index(&self, id: VoiceId) -> Result<usize, usize> {
        self.voices.binary_search_by_key(&id, |(voice, _)| voice.id)
    }

    fn edit_voice(&mut self, id: VoiceId, edit: VoiceEdit) {
        let Ok(index) = self.search_index(id) else { return };
        self.voices[index].0.apply_edit(edit);
        if self.voices[index].0.has_ended() {
            self.voices.remove(index);
        }
    }

    fn start_voice(&mut self, voice: Voice) -> Option<VoiceId> {
        if voice.has_ended() || self.search_index(voice.id).is_ok() {
            return None;
        }
        let displaced_id = self.select_displaced_voice(&voice);
        match displaced_id {
            Some(id) if id == voice.id => return displaced_id,
            Some(id) => self.edit_voice(id, VoiceEdit::Stop(AudioTransition::default())),
            None => {}
        }
        if self.voices.len() >= MAX_VOICE_COUNT {
            let stopping_index = self.iter_voices().position(|voice| voice.state == PlaybackState::Stopping);
            let Some(index) = stopping_index else { return Some(voice.id) };
            self.voices.remove(index);
        }
        let (Ok(index) | Err(index)) = self.search_index(voice.id);
        self.voices.insert(index, (voice, T::default()));
        displaced_id
    }

    /// If `new_voice` exceeds the one-shot limit, returns the voice with the lowest priority; among equals the
    /// quietest; and among those the one nearest to its end. That can be `new_voice` only if it ranks strictly lower.
    fn select_displaced_voice(&self, new_voice: &Voice) -> Option<VoiceId> {
        let is_one_shot = |voice: &&Voice| !voice.is_looping && voice.state == PlaybackState::Playing;
        if !is_one_shot(&new_voice) || self.iter_voices().filter(is_one_shot).count() < MAX_ONE_SHOT_COUNT {
            return None;
        }
        let compute_rank = |voice: &Voice| {
            let remaining_seconds = if voice.id == new_voice.id { f64::MAX } else { voice.get_remaining_seconds() };
            // The bits of non-negative floats have the order of their values.
            let audibility = voice.compute_audibility(&self.listeners).abs();
            (voice.priority, audibility.to_bits(), remaining_seconds.to_bits())
        };
        let candidates = self.iter_voices().filter(is_one_shot).chain([new_voice]);
        candidates.min_by_key(|voice| compute_rank(voice)).map(|voice| voice.id)
    }
}

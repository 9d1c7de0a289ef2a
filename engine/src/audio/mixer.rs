//! Sums the voices through their buses and a limiter.

use super::{
    Audio, AudioTransition, Bus, Frame,
    bus::{BusEdit, BusProcessor},
    controller::create_command_queue,
    ramp::Ramp,
    timeline::{Timeline, TimelineEdit},
    voice::{BLOCK_FRAME_COUNT, Source, Voice},
    voice_renderer::{VoiceRenderer, accumulate_frames},
};
use std::mem;

/// The highest magnitude of an output sample.
const LIMITER_CEILING: f32 = 0.98;
/// The fraction of its gain reduction that the limiter releases in a frame: a time constant of 250 ms.
const LIMITER_RELEASE: f32 = 4.0 / Audio::SAMPLE_RATE as f32;
/// A mixer that lags the tick clock may still be fading out this many tracks.
const MAX_STALE_TRACK_COUNT: usize = 4;

/// One of the player's volumes.
#[derive(Clone, Copy)]
pub(super) enum VolumeControl {
    Master,
    Effects,
    Music,
}

pub(super) enum Command {
    EditTimeline(TimelineEdit),
    EditBus(Bus, BusEdit),
    SetVolume(VolumeControl, f32),
}

pub(super) struct Mixer {
    timeline: Timeline<VoiceRenderer>,
    /// The buses that have been used.
    buses: Vec<BusProcessor>,
    /// Indexed by `VolumeControl`.
    volumes: [Ramp; 3],
    /// From 0 to 1.
    gain_reduction: f32,
    commands: Vec<Command>,
    /// Scratch space for the source frames of one block.
    source_frames: Vec<Frame>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            timeline: Timeline::default(),
            buses: Vec::with_capacity(8),
            volumes: [Ramp::new(1.0); 3],
            gain_reduction: 0.0,
            commands: create_command_queue(),
            source_frames: Vec::new(),
        }
    }
}

impl Mixer {
    /// Exchanges `queue` for an empty one, so that the caller holds its lock only for a moment.
    pub fn take_commands(&mut self, queue: &mut Vec<Command>) {
        mem::swap(&mut self.commands, queue);
    }

    pub fn apply_commands(&mut self) {
        for command in self.commands.drain(..) {
            match command {
                Command::EditTimeline(edit) => {
                    if let TimelineEdit::Start(voice) = &edit {
                        get_or_insert_bus(&mut self.buses, voice.bus);
                    }
                    self.timeline.apply_edit(edit);
                }
                Command::EditBus(bus, edit) => get_or_insert_bus(&mut self.buses, bus).apply_edit(edit),
                Command::SetVolume(control, volume) => {
                    self.volumes[control as usize].set_target(volume, AudioTransition::default());
                }
            }
        }
    }

    #[cfg(web)]
    pub fn is_idle(&self) -> bool {
        self.timeline.iter_voices().all(Voice::is_faded_out)
    }

    /// Replaces the voices with those of `timeline`.
    #[cfg(any(sdl, web))]
    pub fn restart_from(&mut self, timeline: &Timeline<()>) {
        self.timeline.voices = timeline.iter_voices().map(|voice| (voice.clone(), VoiceRenderer::default())).collect();
        self.volumes.iter_mut().for_each(Ramp::finish);
        self.buses.iter_mut().for_each(BusProcessor::finish_ramps);
    }

    /// Removes all but the latest few streamed voices that have already ended in `timeline`.
    pub fn remove_stale_tracks(&mut self, timeline: &Timeline<()>) {
        let is_stale =
            |voice: &Voice| matches!(voice.source, Source::Music(_)) && timeline.find_voice(voice.id).is_none();
        let stale_count = self.timeline.iter_voices().filter(|voice| is_stale(voice)).count();
        let excess_count = stale_count.saturating_sub(MAX_STALE_TRACK_COUNT);
        self.timeline.voices.extract_if(.., |(voice, _)| is_stale(voice)).take(excess_count).for_each(drop);
    }

    /// Overwrites `output` with the next frames.
    pub fn mix(&mut self, output: &mut [Frame]) {
        for block in output.chunks_mut(BLOCK_FRAME_COUNT) {
            block.fill([0.0; 2]);
            self.mix_block(block);
            self.limit_block(block);
            self.timeline.remove_ended_voices();
        }
    }

    fn mix_block(&mut self, output: &mut [Frame]) {
        let frame_count = output.len() as u64;
        let [master, effects, music] = self.volumes.each_mut().map(|volume| volume.advance(frame_count));
        let Timeline { voices, listeners } = &mut self.timeline;
        for processor in &mut self.buses {
            let bus_gains = processor.advance_gain(frame_count, |trigger| {
                let mut voices = voices.iter().map(|(voice, _)| voice).filter(|voice| voice.bus == trigger);
                voices.any(|voice| voice.is_playing() && voice.compute_audibility(listeners) > 0.0)
            });
            let player_gains = if processor.bus == Bus::Music { music } else { effects };
            let gains = [0, 1].map(|index| [bus_gains[index] * player_gains[index] * master[index]; 2]);
            let is_muted = gains == [[0.0; 2]; 2];
            let bus_frames = &mut [[0.0; 2]; BLOCK_FRAME_COUNT][..output.len()];
            for (voice, renderer) in voices.iter_mut().filter(|(voice, _)| voice.bus == processor.bus) {
                renderer.render_block(voice, listeners, is_muted, &mut self.source_frames, bus_frames);
            }
            processor.filter_block(bus_frames);
            accumulate_frames(output, bus_frames, gains);
        }
    }

    /// Reduces the gain at once where a sample would pass the ceiling, and restores it slowly, to keep the waveform.
    fn limit_block(&mut self, frames: &mut [Frame]) {
        if self.gain_reduction < 1e-5 && frames.as_flattened().iter().all(|sample| sample.abs() <= LIMITER_CEILING) {
            return;
        }
        for frame in frames {
            let required = 1.0 - LIMITER_CEILING / frame[0].abs().max(frame[1].abs()).max(LIMITER_CEILING);
            self.gain_reduction = (self.gain_reduction * (1.0 - LIMITER_RELEASE)).max(required);
            *frame = frame.map(|sample| sample * (1.0 - self.gain_reduction));
        }
    }
}

fn get_or_insert_bus(buses: &mut Vec<BusProcessor>, bus: Bus) -> &mut BusProcessor {
    let index = buses.iter().position(|processor| processor.bus == bus).unwrap_or(buses.len());
    if index == buses.len() {
        buses.push(BusProcessor::new(bus));
    }
    &mut buses[index]
}

/// Something that happened in a tick, which gets visual, audio and haptic feedback.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The hero jumped from the ground or a wall.
    Jump,
    /// The hero spent the flame's charge on a mid-air jump.
    Flare,
    /// The hero landed with this impact speed.
    Land(f32),
    /// The hero triggered the entity with this index.
    Trigger(usize),
    /// The hero was hurt, or fell into a pit.
    Die,
    /// The hero is back at the checkpoint.
    Respawn,
}

//! Timed messages that are drawn over a game.

use crate::{Live, menu::Theme};
use common::vec2;
use display::Canvas;
use std::time::Duration;

const DISPLAY_DURATION: Duration = Duration::from_secs(9);
const MAX_VISIBLE_COUNT: usize = 4;
/// A burst of messages must not cover the screen for minutes.
const MAX_QUEUE_LENGTH: usize = 12;

/// Messages for the player, such as a save error. Each is logged, and shows for nine seconds. Four show at
/// once, and the latest eight of any others are queued.
///
/// A scene has them as [`Tick::notices`](crate::Tick::notices). Only a loop of your own updates and draws them.
///
/// ```
/// let mut notices = engine::menu::Notices::default();
/// notices.tell("The disk is full");
/// notices.tell("The disk is full");
/// assert_eq!(notices.iter().count(), 1);
/// notices.update(engine::ms(9000));
/// assert_eq!(notices.iter().count(), 0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notices {
    /// Their font and colours. With none, the first message brings the default theme.
    pub theme: Option<Theme>,
    /// Each message with its remaining display time.
    queue: Vec<(String, Duration)>,
}

impl Notices {
    /// Shows a message. One that is already showing starts its time again.
    #[doc(alias = "show_message")]
    pub fn tell(&mut self, message: impl ToString) {
        let message = message.to_string();
        match self.queue.iter_mut().find(|(text, _)| *text == message) {
            Some((_, remaining)) => *remaining = DISPLAY_DURATION,
            None => {
                log::warn!("{message}");
                self.theme.get_or_insert_default();
                if self.queue.len() == MAX_QUEUE_LENGTH {
                    self.queue.remove(MAX_VISIBLE_COUNT);
                }
                self.queue.push((message, DISPLAY_DURATION));
            }
        }
    }

    /// Calls [`Live::update`] and returns what it does. While the files are broken, it shows why.
    pub fn watch<T>(&mut self, live: &mut Live<T>, dt: Duration) -> bool {
        let old_error = live.error().map(ToString::to_string);
        let changed = live.update(dt);
        let error = live.error().map(ToString::to_string);
        if error != old_error {
            self.queue.retain(|(text, _)| Some(text) != old_error.as_ref());
        }
        error.into_iter().for_each(|error| self.tell(error));
        changed
    }

    /// Advances the visible messages' timers by `dt`.
    pub fn update(&mut self, dt: Duration) {
        self.queue
            .iter_mut()
            .take(MAX_VISIBLE_COUNT)
            .for_each(|(_, remaining)| *remaining = remaining.saturating_sub(dt));
        self.queue.retain(|(_, remaining)| !remaining.is_zero());
    }

    /// The messages that show, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().take(MAX_VISIBLE_COUNT).map(|(text, _)| text.as_str())
    }

    /// Draws them at the top of the view, over all else.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(theme) = &self.theme else { return };
        canvas.cover();
        let size = canvas.size().min() / 36.0;
        let mut at = vec2(canvas.size().x / 2.0, 0.7 * size);
        for text in self.iter() {
            at.y += theme.draw_badge(canvas, text, size, at, [0.5, 0.0]).h + 0.3 * size;
        }
    }
}

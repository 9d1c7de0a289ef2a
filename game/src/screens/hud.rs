//! What is drawn over a playfield: the ember counter, the clock, splits, banners and signs.

use crate::graphics::{self, CREAM, FIRELIGHT, GOLD, INK};
use crate::rules::Caption;
use crate::shared::{Action, Game};
use engine::{Bezier, Canvas, Color, Ease, Frame, Rect, Text, Vec2, tr, vec2};

/// More embers than this are shown as a number.
const MAX_ROW_LENGTH: usize = 12;
const EMBER_SPACING: f32 = 34.0;
const FIRST_EMBER_POSITION: [f32; 2] = [48.0, 41.0];
const EMBER_FLIGHT_SECONDS: f32 = 0.7;
const BANNER_SECONDS: f32 = 3.5;
const SPLIT_SECONDS: f32 = 3.0;

/// The transient parts of a level's HUD. Times are in seconds, by the playfield's animation clock.
#[derive(Default)]
pub struct Hud {
    /// The text and its start time.
    pub banner: Option<(Text, f32)>,
    /// The run's ticks at a lantern, the best run's, and the start time.
    pub split: Option<(u32, Option<u32>, f32)>,
    /// Each ember's index in the counter, its screen position when it was collected, and the start time.
    pub ember_flights: Vec<(usize, Vec2, f32)>,
}

impl Hud {
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        game: &Game,
        ember_states: impl Iterator<Item = bool> + Clone,
        ticks: u32,
        seconds: f32,
    ) {
        self.draw_ember_counter(canvas, game, ember_states, seconds);
        // Hundredths cannot be read while they run.
        let time = graphics::format_time(ticks);
        let clock = game.theme.draw_badge(
            canvas,
            &time[..time.len() - 1],
            24.0,
            vec2(canvas.size().x - 24.0, 20.0),
            [1.0, 0.0],
        );
        if let Some((ticks, best_ticks, _)) = self.split.filter(|split| seconds - split.2 < SPLIT_SECONDS) {
            let text = match best_ticks {
                Some(best) => {
                    format!("{}{}", if ticks <= best { "−" } else { "+" }, graphics::format_time(ticks.abs_diff(best)))
                }
                None => graphics::format_time(ticks),
            };
            let badge = game.theme.draw_badge(canvas, &text, 24.0, vec2(clock.x - 10.0, clock.y), [1.0, 0.0]);
            if let Some(best) = best_ticks {
                let color = Color::hex(if ticks <= best { 0x8cf0b0 } else { 0xffa090 });
                canvas.rect(badge, color).rounded(badge.h / 2.0).stroke(3.0);
            }
        }
        if let Some((text, start)) = &self.banner {
            draw_banner(canvas, game, text, seconds - start);
        }
    }

    fn draw_ember_counter(
        &self,
        canvas: &mut Canvas,
        game: &Game,
        states: impl Iterator<Item = bool> + Clone,
        seconds: f32,
    ) {
        let flights = self
            .ember_flights
            .iter()
            .map(|&(index, from, start)| (index, from, (seconds - start) / EMBER_FLIGHT_SECONDS));
        let is_in_flight = |index| flights.clone().any(|flight| flight.0 == index && flight.2 < 1.0);
        let (total, first) = (states.clone().count(), Vec2::from(FIRST_EMBER_POSITION));
        let arrived_states = states.enumerate().map(|(index, is_collected)| is_collected && !is_in_flight(index));
        match total {
            0 => {}
            1..=MAX_ROW_LENGTH => {
                canvas
                    .rect(Rect::new(24.0, 20.0, EMBER_SPACING * total as f32 + 14.0, 42.0), INK.faded(0.82))
                    .rounded(21.0);
                graphics::draw_ember_row(canvas, &game.sprites.ember, arrived_states, first, EMBER_SPACING);
            }
            _ => {
                let text = tr!(
                    game.translations,
                    "ember-count",
                    count = arrived_states.filter(|&state| state).count(),
                    total = total
                );
                game.theme.draw_badge(canvas, &text, 24.0, vec2(24.0, 20.0), [0.0, 0.0]);
            }
        }
        for (index, from, progress) in flights.clone().filter(|flight| flight.2 < 1.5) {
            let to = first + vec2(if total <= MAX_ROW_LENGTH { EMBER_SPACING * index as f32 } else { 0.0 }, 0.0);
            let curve = Bezier::quadratic(from, vec2(from.x + 140.0, to.y + 40.0), to);
            for trail in 0..5 {
                let position = curve.at(Ease::InOut.at(progress - 0.04 * trail as f32));
                game.sprites.draw_glow(
                    canvas,
                    position,
                    44.0 - 7.0 * trail as f32,
                    FIRELIGHT.faded((1.5 - progress).min(0.5)),
                );
            }
            if progress < 1.0 {
                let mut ember = game.sprites.ember.clone();
                ember.scale *= 1.0 - 0.38 * progress;
                ember.draw_at(canvas, curve.at(Ease::InOut.at(progress)));
            }
        }
    }
}

/// Draws `text` at the top, sliding in and out. `age` is in seconds.
pub fn draw_banner(canvas: &mut Canvas, game: &Game, text: &str, age: f32) {
    let visibility = Ease::Out.at((age * 2.0).min((BANNER_SECONDS - age) * 2.0));
    if visibility > 0.0 {
        game.theme.draw_badge(canvas, text, 30.0, vec2(canvas.size().x / 2.0, 110.0 * visibility - 90.0), [0.5, 0.0]);
    }
}

pub fn resolve_caption(game: &Game, caption: &Caption) -> Text {
    match caption {
        Caption::Message(id) => tr!(game.translations, id),
        Caption::Literal(text) => text.into(),
    }
}

/// Returns `caption` with the names of the player's own controls filled in.
pub fn format_instruction(frame: &Frame<Game>, caption: &Caption) -> String {
    let game = frame.shared;
    let actions = [
        ("left", Action::Left),
        ("right", Action::Right),
        ("jump", Action::Jump),
        ("drop", Action::Drop),
        ("restart", Action::Restart),
    ];
    let controls = actions.map(|(name, action)| {
        let prompt = game.actions.bindings.prompt(action, frame.input).unwrap_or_default();
        (name, format!("[{}]", if frame.is_touch_active { super::touch::get_label(action) } else { &prompt }))
    });
    match caption {
        Caption::Message(id) => {
            game.translations.format_message(id, &controls.map(|(name, label)| (name, label.into()))).to_string()
        }
        Caption::Literal(text) => {
            controls.iter().fold(text.clone(), |text, (name, label)| text.replace(&format!("{{{name}}}"), label))
        }
    }
}

/// Draws a sign's `caption` along the bottom of the screen, or along the top while the hero is low on it.
pub fn draw_sign(canvas: &mut Canvas, frame: &Frame<Game>, caption: &Caption, hero_position: Vec2) {
    let size = canvas.size();
    let (y, anchor_y) = if hero_position.y < size.y - 90.0 - 80.0 * frame.shared.theme.text_scale {
        (size.y - 44.0, 1.0)
    } else {
        (110.0, 0.0)
    };
    let badge = frame.shared.theme.draw_badge(
        canvas,
        &format_instruction(frame, caption),
        24.0,
        vec2(size.x / 2.0, y),
        [0.5, anchor_y],
    );
    canvas.rect(badge, GOLD.lerp(CREAM, 0.3)).rounded(21.0 * frame.shared.theme.text_scale).stroke(1.5);
}

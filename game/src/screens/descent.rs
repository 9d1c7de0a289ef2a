//! Descent: one life on endless mountains, ahead of an avalanche.

use super::{Destination, endless_field::EndlessField, hud, level::BEST_GHOST_COLOR};
use crate::rules::Caption;
use crate::save_data::DescentGhost;
use crate::shared::{Action, Game, GameTick};
use engine::menu::{EditBox, Menu, Page};
use engine::{Canvas, Frame, Ghost, Report, Result, Scene, Tick, tr, vec2};

const MAX_SEED_LENGTH: usize = 24;
const GHOST_SAVE_NAME: &str = "descent-ghost";
/// Ten minutes. Saving a longer ghost would stall a frame.
const MAX_GHOST_TICK: u32 = 36_000;
/// How long the hero's burst is shown before the results.
const DEATH_TICK_COUNT: u32 = 36;
const SEED_BOX_ID: &str = "descent-seed";

/// What the player chose on a page that has a seed box.
#[derive(Clone)]
pub(super) enum SeedRequest {
    Start,
    Randomize,
    Share,
}

/// A run of the endless mode.
pub struct DescentRun {
    seed: String,
    field: EndlessField,
    previous_best: u32,
    best_ghost: Ghost,
    ghost: Ghost,
    distance: u32,
    ticks_since_death: u32,
    results: Option<Menu<Option<SeedRequest>>>,
}

impl DescentRun {
    /// Creates a run on the mountains of `seed`, which may be any text.
    ///
    /// # Errors
    /// If the art does not load.
    pub fn new(game: &mut Game, seed: &str) -> Result<Self> {
        let seed = normalize_seed(seed);
        let saved: DescentGhost = game.profiles.load_own(GHOST_SAVE_NAME);
        Ok(Self {
            field: EndlessField::new(game, &seed, true)?,
            previous_best: game.profiles.progress.descents.get(&seed).copied().unwrap_or(0),
            best_ghost: if saved.seed == seed { saved.ghost } else { Ghost::default() },
            ghost: Ghost::default(),
            distance: 0,
            ticks_since_death: 0,
            results: None,
            seed,
        })
    }

    /// Saves the distance and the ghost, if they are an unassisted best.
    fn save_best(&mut self, game: &mut Game) {
        let saved_best = game.profiles.progress.descents.get(&self.seed).copied().unwrap_or(0);
        if self.distance > saved_best && !self.field.playfield.is_assisted {
            game.profiles.progress.descents.insert(self.seed.clone(), self.distance);
            game.profiles.save_progress();
            game.profiles
                .save_own(GHOST_SAVE_NAME, &DescentGhost { seed: self.seed.clone(), ghost: self.ghost.clone() });
        }
    }

    fn open_results(&mut self, game: &Game) {
        let id = match self.distance > self.previous_best {
            _ if self.field.playfield.is_assisted => "descent-assisted",
            true => "descent-new-best",
            false => "descent-shorter",
        };
        let title = tr!(game.translations, "descent-distance", metres = self.distance);
        let page = Page::dialog(title).label(tr!(game.translations, id, metres = self.previous_best));
        let page = add_seed_items(page, game, &self.seed, Some).button(tr!(game.translations, "back-to-title"), None);
        self.results = Some(game.create_results_menu(page.on_back(None).anchor([0.96, 0.5])));
    }
}

impl Scene<Game> for DescentRun {
    fn enter(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        if !std::mem::take(&mut self.field.playfield.is_paused) {
            tick.open_screen("peaks");
            self.field.update_presentation(tick);
        }
        Ok(())
    }

    fn exit(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        self.save_best(tick.shared);
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.update_shared_state();
        let is_typing =
            self.results.as_ref().is_some_and(|menu| menu.focus() == Some(&tr!(tick.shared.translations, SEED_BOX_ID)));
        if tick.shared.actions.pressed(Action::Restart) && !is_typing {
            self.save_best(tick.shared);
            Destination::Descent(self.seed.clone()).open_scene(tick);
        } else if let Some(menu) = &mut self.results {
            self.field.update_presentation(tick);
            for request in tick.update_menu(menu) {
                request
                    .map_or(Some(Destination::Title), |request| request.apply(tick, menu))
                    .into_iter()
                    .for_each(|next| next.open_scene(tick));
            }
        } else if self.field.playfield.world.death_count > 0 {
            self.field.update(tick, false)?;
            self.ticks_since_death += 1;
            if self.ticks_since_death == DEATH_TICK_COUNT {
                self.save_best(tick.shared);
                self.open_results(tick.shared);
            }
        } else if self.field.playfield.pause_on_request(
            tick,
            || Destination::Descent(self.seed.clone()),
            Destination::Title,
        ) {
            // The pause page can restart, which reads the best before this scene exits.
            self.save_best(tick.shared);
        } else {
            self.field.playfield.world.is_invincible = tick.shared.settings.invincible;
            self.field.update(tick, true)?;
            self.distance = self.distance.max(self.field.compute_distance());
            if self.field.playfield.world.get_run_ticks() <= MAX_GHOST_TICK {
                self.ghost.record(self.field.playfield.world.get_run_ticks(), self.field.compute_absolute_position());
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        let (game, size) = (frame.shared, canvas.size());
        self.field.draw(canvas, frame, &[(&self.best_ghost, BEST_GHOST_COLOR)]);
        if let Some(menu) = &self.results {
            menu.draw(canvas);
        } else {
            let distance = tr!(game.translations, "descent-distance", metres = self.distance);
            game.theme.draw_badge(canvas, &distance, 28.0, vec2(size.x - 24.0, 20.0), [1.0, 0.0]);
            let status = tr!(game.translations, "descent-status", seed = &self.seed, metres = self.previous_best);
            game.theme.draw_badge(canvas, &status, 20.0, vec2(24.0, 20.0), [0.0, 0.0]);
        }
        if !self.field.playfield.world.has_started {
            let instruction = hud::format_instruction(frame, &Caption::Message("descent-instruction".into()));
            game.theme.draw_badge(canvas, &instruction, 24.0, vec2(size.x / 2.0, size.y - 44.0), [0.5, 1.0]);
        }
        if !self.field.playfield.is_paused {
            game.draw_cursor(canvas);
        }
    }

    fn report(&self, game: &Game, report: &mut Report) {
        game.report_screen(if self.results.is_some() { "results" } else { "descent" }, report);
        report.field("seed", &self.seed);
        self.field.report(report);
        self.results.iter().for_each(|menu| menu.report(report));
    }
}

fn normalize_seed(seed: &str) -> String {
    let seed: String =
        seed.trim().to_lowercase().chars().filter(|character| !character.is_control()).take(MAX_SEED_LENGTH).collect();
    seed.trim_end().into()
}

/// Returns six digits that depend only on the tick count, so that a replay gets the same.
pub(super) fn create_random_seed(tick: &Tick<Game>) -> String {
    fastrand::Rng::with_seed(tick.input.ticks()).u32(100_000..1_000_000).to_string()
}

/// Returns the title's page for choosing a seed. It offers the seed of the best distance, if there is one.
pub(super) fn create_seed_page<M: Clone + 'static>(tick: &Tick<Game>, wrap: fn(SeedRequest) -> M) -> Page<M> {
    let game = &*tick.shared;
    let best = game.profiles.progress.descents.iter().max_by_key(|(_, distance)| **distance);
    let seed = best.map_or_else(|| create_random_seed(tick), |(seed, _)| seed.clone());
    let summary = tr!(game.translations, "descent-summary", metres = best.map_or(0, |(_, distance)| *distance));
    add_seed_items(Page::dialog(tr!(game.translations, "descent")).label(summary), game, &seed, wrap)
        .back(tr!(game.translations, "back"))
}

fn add_seed_items<M: Clone + 'static>(page: Page<M>, game: &Game, seed: &str, wrap: fn(SeedRequest) -> M) -> Page<M> {
    let text = &game.translations;
    let seed_box = EditBox::new(tr!(text, SEED_BOX_ID)).limit(MAX_SEED_LENGTH).with_text(seed);
    let share_id = if engine::format_link("seed", seed).is_some() { "descent-copy-link" } else { "descent-copy-seed" };
    page.button(tr!(text, "descent-start"), wrap(SeedRequest::Start))
        .item(seed_box.on_submit(move |_| wrap(SeedRequest::Start)))
        .row(|row| {
            row.button(tr!(text, "descent-new-seed"), wrap(SeedRequest::Randomize))
                .button(tr!(text, share_id), wrap(SeedRequest::Share))
        })
}

impl SeedRequest {
    /// Acts on the seed in `menu`, and returns the scene to open, if any.
    pub(super) fn apply<M: 'static>(self, tick: &mut Tick<Game>, menu: &mut Menu<M>) -> Option<Destination> {
        let seed_box = menu.get_mut::<EditBox<M>>(SEED_BOX_ID).ok()?;
        if matches!(self, Self::Randomize) || seed_box.text().trim().is_empty() {
            seed_box.set_text(&create_random_seed(tick));
        }
        let seed = normalize_seed(seed_box.text());
        if matches!(self, Self::Share) {
            let text = engine::format_link("seed", &seed).unwrap_or(seed.clone());
            tick.notices.tell(tr!(tick.shared.translations, "descent-copied", text = &text));
            tick.input.copy(text);
        }
        matches!(self, Self::Start).then_some(Destination::Descent(seed))
    }
}

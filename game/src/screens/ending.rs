//! The credits, over a playable descent with no hazards.

use super::{Destination, descent::create_random_seed, endless_field::EndlessField, hud};
use crate::graphics::{self, CREAM, GOLD, INK};
use crate::rules::Caption;
use crate::shared::{Action, Game, GameTick};
use engine::menu::{Menu, Page};
use engine::{
    Align, Canvas, Ease, Frame, Key, MouseButton, PadButton, Rect, Report, Result, Scene, Text, Tick, tr, vec2,
};

const CARD_SECONDS: f32 = 6.0;
const SEED: &str = "daybreak";

pub struct Ending {
    field: EndlessField,
    /// Each heading and its text.
    cards: Vec<(Text, Text)>,
    card_index: usize,
    card_age: f32,
    /// Jump advances the cards until the player starts to run.
    has_steered: bool,
    /// It opens after the last card.
    menu: Option<Menu<Destination>>,
}

impl Ending {
    pub fn new(game: &Game) -> Result<Self> {
        let (text, progress) = (&game.translations, &game.profiles.progress);
        let ids = (1..).map(|number| format!("credits-{number}")).take_while(|id| text.has_message(id));
        let mut cards: Vec<_> = ids.map(|id| (tr!(text, &id), tr!(text, &format!("{id}.text")))).collect();
        let ticks = progress
            .levels
            .values()
            .filter_map(|record| record.best_ticks.or(record.assisted_ticks))
            .fold(0, u32::saturating_add);
        let (beacons, embers) = (progress.list_completed_levels().count(), progress.count_embers());
        let summary =
            tr!(text, "credits-thanks.text", beacons = beacons, embers = embers, time = graphics::format_time(ticks));
        cards.push((tr!(text, "credits-thanks", name = game.profiles.name()), summary));
        let mut field = EndlessField::new(game, SEED, false)?;
        field.playfield.world.is_invincible = true;
        Ok(Self { field, cards, card_index: 0, card_age: 0.0, has_steered: false, menu: None })
    }

    fn advance_card(&mut self, tick: &Tick<Game>) {
        if self.card_index + 1 < self.cards.len() {
            (self.card_index, self.card_age) = (self.card_index + 1, 0.0);
            return;
        }
        let text = &tick.shared.translations;
        let page = Page::new(tr!(text, "ending-title"))
            .label(tr!(text, "ending-text"))
            .button(tr!(text, "descent"), Destination::Descent(create_random_seed(tick)))
            .button(tr!(text, "back-to-title"), Destination::Title);
        self.menu = Some(tick.shared.create_menu(page.on_back(Destination::Title)));
    }

    fn draw_card(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        let (theme, size, (heading, text)) = (&frame.shared.theme, canvas.size(), &self.cards[self.card_index]);
        // Each card rolls up through its position.
        let visibility = Ease::Out.at((self.card_age + 0.1).min(CARD_SECONDS - self.card_age) * 2.0);
        let (scale, roll) =
            (theme.text_scale.min(1.3), (1.0 - visibility) * (CARD_SECONDS / 2.0 - self.card_age).signum() * 40.0);
        let card = Rect::centered([size.x - 330.0 * scale, 110.0 * scale + roll], vec2(600.0, 160.0) * scale);
        canvas.rect(card, INK.faded(0.72 * visibility)).rounded(20.0);
        for (text, y, text_size, color) in [(heading, -48.0, 22.0, GOLD), (text, 16.0, 27.0, CREAM)] {
            let line = canvas.text(&theme.font, text, card.center() + vec2(0.0, y * scale)).size(text_size * scale);
            line.align(Align::Center).wrap(card.w - 30.0).anchor([0.5, 0.5]).color(color.faded(visibility));
        }
        if !self.has_steered {
            let instruction = hud::format_instruction(frame, &Caption::Message("ending-instruction".into()));
            theme.draw_badge(canvas, &instruction, 24.0, vec2(size.x / 2.0, size.y - 44.0), [0.5, 1.0]);
        }
    }
}

impl Scene<Game> for Ending {
    fn enter(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.open_screen("dawn");
        self.field.update_presentation(tick);
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.update_shared_state();
        self.field.update(tick, self.menu.is_none())?;
        if let Some(menu) = &mut self.menu {
            tick.update_menu(menu).into_iter().for_each(|destination| destination.open_scene(tick));
            return Ok(());
        }
        let (actions, input) = (&tick.shared.actions, &*tick.input);
        self.has_steered |= actions.axis(Action::Left, Action::Right) != 0.0;
        self.card_age += tick.seconds();
        let is_skip_pressed = input.pressed(Key::Return) || input.pressed(MouseButton::Left) && !self.has_steered;
        if input.pressed(Key::Escape) || input.pressed(PadButton::B) || actions.pressed(Action::Pause) {
            self.card_index = self.cards.len() - 1;
            self.advance_card(tick);
        } else if self.card_age >= CARD_SECONDS
            || is_skip_pressed
            || (actions.pressed(Action::Jump) && !self.has_steered)
        {
            self.advance_card(tick);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        self.field.draw(canvas, frame, &[]);
        match &self.menu {
            Some(menu) => menu.draw(canvas),
            None => self.draw_card(canvas, frame),
        }
        frame.shared.draw_cursor(canvas);
    }

    fn report(&self, game: &Game, report: &mut Report) {
        game.report_screen("ending", report);
        report.field("card", self.card_index + 1);
        self.field.report(report);
        self.menu.iter().for_each(|menu| menu.report(report));
    }
}

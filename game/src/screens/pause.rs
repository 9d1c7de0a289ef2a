use super::{Destination, options};
use crate::shared::{Action, Game, GameTick};
use engine::menu::{Menu, Page};
use engine::{Canvas, Control, Frame, Key, PadButton, Report, Result, Scene, Tick, tr};

/// The menu itself uses these, even if the player has bound them to Pause.
const MENU_CONTROLS: [Control; 5] = [
    Control::Key(Key::Escape),
    Control::Key(Key::Return),
    Control::Key(Key::Space),
    Control::Pad(PadButton::A),
    Control::Mouse(engine::MouseButton::Left),
];

#[derive(Clone)]
enum Message {
    Resume,
    Open(Destination),
    OpenOptions,
    Change(options::Change),
}

/// The overlay of a suspended playfield.
pub struct Pause {
    menu: Menu<Message>,
}

impl Pause {
    /// `exit` is the map or the title.
    pub fn new(game: &Game, restart: Destination, exit: Destination) -> Self {
        let text = &game.translations;
        let [restart_id, exit_id] = if exit == Destination::Map {
            ["pause-restart", "back-to-map"]
        } else {
            ["action-restart", "back-to-title"]
        };
        let page = Page::new(tr!(text, "pause-title"))
            .button(tr!(text, "pause-resume"), Message::Resume)
            .button(tr!(text, restart_id), Message::Open(restart))
            .button(tr!(text, "options"), Message::OpenOptions)
            .button(tr!(text, exit_id), Message::Open(exit))
            .button(tr!(text, "quit"), Message::Open(Destination::Quit))
            .on_back(Message::Resume);
        Self { menu: game.create_menu(page) }
    }
}

impl Scene<Game> for Pause {
    fn update(&mut self, tick: &mut Tick<Game>) -> Result<()> {
        tick.update_shared_state();
        tick.set_speed(1.0);
        let is_toggled = tick.shared.actions.pressed(Action::Pause)
            && !MENU_CONTROLS.iter().any(|&control| tick.input.pressed(control));
        if self.menu.depth() == 1 && (is_toggled || tick.input.pressed(PadButton::Start)) {
            tick.pop();
            return Ok(());
        }
        for message in tick.update_menu(&mut self.menu) {
            match message {
                // A later message would act on the level.
                Message::Resume => {
                    tick.pop();
                    break;
                }
                Message::Open(destination) => {
                    destination.open_scene(tick);
                    break;
                }
                Message::OpenOptions => self.menu.open(options::create_page(tick.shared, Message::Change)),
                Message::Change(change) => change.apply(tick),
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame<Game>) {
        canvas.rect(canvas.visible(), frame.shared.theme.colors.shade.faded(0.7));
        self.menu.draw(canvas);
        frame.shared.draw_cursor(canvas);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn report(&self, game: &Game, report: &mut Report) {
        game.report_screen(if self.menu.depth() == 1 { "pause" } else { "options" }, report);
        self.menu.report(report);
    }
}

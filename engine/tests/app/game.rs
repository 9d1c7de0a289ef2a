use engine::{
    App, Camera, Canvas, Color, Frame, Key, MouseButton, PadButton, Rect, Report, ReportedItem, Result, Scene, Tick,
    Vec2, vec2,
};

pub const SKY: Color = Color::hex(0x0000ff);
pub const HERO: Color = Color::hex(0xff0000);
pub const HUD: Color = Color::hex(0x00ff00);
pub const PANEL: Color = Color::hex(0xffff00);

const PLAY: Rect = Rect::new(10.0, 10.0, 40.0, 20.0);

#[derive(Default)]
pub struct Shared {
    pub entered: Vec<&'static str>,
    pub name: String,
}

pub fn app() -> App {
    App::new("Test", [160, 90]).window_size([160, 90])
}

pub struct Title;

impl Scene<Shared> for Title {
    fn enter(&mut self, tick: &mut Tick<Shared>) -> Result<()> {
        tick.shared.entered.push("title");
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Shared>) -> Result<()> {
        tick.shared.name.extend(tick.input.text());
        let clicked =
            tick.input.released(MouseButton::Left) && tick.input.pointer().is_some_and(|at| PLAY.contains(at));
        if clicked || tick.input.pressed(Key::Return) || tick.input.pressed(PadButton::A) {
            tick.push(Level { hero: vec2(0.0, 0.0) });
        } else if tick.input.pressed(Key::Escape) {
            tick.pop();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame<Shared>) {
        canvas.rect(PLAY, Color::WHITE);
    }

    fn report(&self, shared: &Shared, report: &mut Report) {
        report.field("screen", "title");
        report.field("name", &shared.name);
        report.item(ReportedItem { label: "Play".into(), rect: PLAY, focused: true, enabled: true });
    }
}

pub struct Level {
    pub hero: Vec2,
}

impl Scene<Shared> for Level {
    fn enter(&mut self, tick: &mut Tick<Shared>) -> Result<()> {
        tick.shared.entered.push("level");
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick<Shared>) -> Result<()> {
        self.hero.x += 2.0 * f32::from(tick.input.held(Key::Right));
        if tick.input.pressed(Key::Escape) {
            tick.push(Pause);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame<Shared>) {
        canvas.rect(Rect::at([0.0, 0.0], canvas.size()), SKY);
        canvas.with_camera(&Camera::new(self.hero), |world| {
            world.rect(Rect::centered(self.hero, [20.0, 20.0]), HERO).layer(100);
        });
        canvas.rect([0.0, 0.0, 8.0, 8.0], HUD);
    }

    fn report(&self, _: &Shared, report: &mut Report) {
        report.field("screen", "level");
        report.point("player", self.hero);
    }
}

pub struct Pause;

impl Scene<Shared> for Pause {
    fn update(&mut self, tick: &mut Tick<Shared>) -> Result<()> {
        match tick.input.first_press() {
            Some(engine::Control::Key(Key::Escape)) => tick.pop(),
            Some(engine::Control::Key(Key::T)) => tick.reset(Title),
            Some(engine::Control::Key(Key::R)) => {
                tick.pop();
                tick.replace(Level { hero: vec2(0.0, 0.0) });
            }
            Some(engine::Control::Key(Key::F)) => return Err(engine::Error::other("the level is broken")),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame<Shared>) {
        canvas.rect([80.0, 0.0, 80.0, 90.0], PANEL);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn report(&self, _: &Shared, report: &mut Report) {
        report.field("screen", "pause");
    }
}

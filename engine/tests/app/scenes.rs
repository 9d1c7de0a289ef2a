use crate::game::{HERO, HUD, Level, PANEL, SKY, Shared, Title, app};
use engine::{
    Canvas, Color, Frame, Harness, Key, PadButton, Resolution, Result, Scene, Tick, Vec2, input::Event, vec2,
};
use serde_json::json;
use std::time::Duration;

fn game() -> Harness<Shared> {
    app().harness_with(Shared::default(), Title)
}

#[test]
fn only_the_top_scene_runs_and_a_press_reaches_one_scene() {
    let mut game = game();
    game.tap(Key::Return).down(Key::Right).step(4).tap(Key::Escape).step(10);
    let paused = json!({"screen": "pause", "ticks": 19, "focus": null, "name": "", "backend": "cpu", "player": {"x": 12.0, "y": 0.0}});
    assert_eq!(game.state(), paused);
    game.tap(Key::Escape);
    assert_eq!(game.scene::<Level>().unwrap().hero.x, 14.0);
    assert_eq!(game.shared().entered, ["title", "level", "level"]);
}

#[test]
fn requests_change_the_stack_in_order() {
    let mut game = game();
    game.tap(PadButton::A).tap(Key::Right).tap(Key::Escape).tap(Key::R);
    assert_eq!(game.state()["player"]["x"], 0.0);
    assert_eq!(game.shared().entered, ["title", "level", "level"], "the old level never came to the top");
    game.tap(Key::Escape).tap(Key::T);
    assert!(game.scene::<Level>().is_none() && !game.has_quit());
    game.down(Key::Escape).step(100);
    assert!(game.has_quit());
    assert_eq!((&game.state()["screen"], &game.state()["ticks"]), (&json!("title"), &json!(13)));
}

struct Teller;

impl Scene for Teller {
    fn enter(&mut self, tick: &mut Tick) -> Result<()> {
        tick.notices.tell("The disk is full");
        tick.fade_in(Color::BLACK, Duration::from_secs(1));
        Ok(())
    }

    fn update(&mut self, _: &mut Tick) -> Result<()> {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.rect(canvas.visible(), Color::WHITE).layer(9);
    }
}

#[test]
fn a_fade_clears_evenly() {
    let mut game = app().harness(Teller);
    for (ticks, grey) in [(0, 0), (15, 64), (30, 191), (16, 255)] {
        let picture = game.step(ticks).screenshot();
        assert!(picture.pixel(0, picture.height() - 1).r.abs_diff(grey) <= 1, "{grey}");
    }
}

#[test]
fn a_notice_covers_the_scene_for_nine_seconds() {
    let mut game = app().harness(Teller);
    let is_blank = |game: &mut Harness| game.screenshot().rgba().iter().all(|&channel| channel == 255);
    assert_eq!(game.step(9 * 60 - 2).state()["notices"], json!(["The disk is full"]));
    assert!(!is_blank(&mut game));
    assert_eq!(game.step(4).state()["notices"], json!(null));
    assert!(is_blank(&mut game));
}

#[test]
fn an_error_that_main_returns_reads_as_a_message_with_the_whole_path() {
    let (error, folder) =
        (engine::Assets::folder("art").read("none.png").unwrap_err(), std::env::current_dir().unwrap());
    assert!(format!("{error:?}").starts_with(&format!("{}: ", folder.join("art").join("none.png").display())));
}

#[test]
fn items_are_found_and_clicked_by_label() {
    let mut game = game();
    assert_eq!(game.focus().as_deref(), Some("Play"));
    game.type_text("Zoë").play("text !").click("Play");
    assert_eq!((game.shared().name.as_str(), game.items().len()), ("Zoë!", 0));
    game.down(Key::Right).step_until(10, |game| game.state()["player"]["x"] == 20.0);
}

#[test]
#[should_panic(expected = "no item is labelled \"Quit\"; there are [\"Play\"]")]
fn a_missing_label_lists_the_others() {
    game().click("Quit");
}

#[test]
fn a_pause_page_covers_the_level_and_a_hud_ignores_the_camera() {
    let picture = game().tap(Key::Return).down(Key::Right).step(50).tap(Key::Escape).screenshot();
    let colors = [(4, 4), (30, 20), (75, 45), (85, 45)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(colors, [HUD, SKY, HERO, PANEL]);
}

#[derive(Default)]
struct Probe {
    time: Duration,
    size: Vec2,
}

impl Scene for Probe {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        if tick.input.pressed(Key::E) {
            tick.set_resolution(Resolution::Expand([160, 90]));
        }
        self.time += tick.dt;
        self.size = tick.size();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.clear(Color::WHITE);
    }
}

#[test]
fn ticks_add_up_exactly() {
    for rate in [60, 144] {
        let mut game = app().tick_rate(rate).harness(Probe::default());
        assert_eq!(game.step(10 * u64::from(rate)).scene::<Probe>().unwrap().time, Duration::from_secs(10));
    }
}

#[test]
fn the_view_follows_the_window_and_the_resolution() {
    let mut game = app().harness(Probe::default());
    assert_eq!(game.send(Event::WindowSize([320, 320])).scene::<Probe>().unwrap().size, vec2(160.0, 90.0));
    assert_eq!(game.screenshot().pixel(0, 0), Color::BLACK);
    assert_eq!(game.tap(Key::E).scene::<Probe>().unwrap().size, vec2(160.0, 160.0));
    assert_eq!(game.screenshot().pixel(0, 0), Color::WHITE);
}

#[test]
#[should_panic(expected = "scenes changed 100 times in one tick")]
fn scenes_that_never_settle_are_an_error() {
    struct Restless;

    impl Scene for Restless {
        fn enter(&mut self, tick: &mut Tick) -> Result<()> {
            tick.replace(Restless);
            Ok(())
        }

        fn update(&mut self, _: &mut Tick) -> Result<()> {
            Ok(())
        }

        fn draw(&self, _: &mut Canvas, _: &Frame) {}
    }

    app().harness(Restless);
}

//! A menu in a loop that is not `App`'s.

use crate::{Msg, buttons, properties::every_item};
use engine::input::Event;
use engine::menu::{EditBox, ListBox, Menu, Page};
use engine::{Canvas, Input, Key, MouseButton, ms};

struct Host {
    menu: Menu<Msg>,
    input: Input,
}

impl Host {
    fn new(page: Page<Msg>) -> Self {
        Self { menu: Menu::new(page), input: Input::new() }
    }

    fn tick(&mut self, events: &[Event]) -> Vec<Msg> {
        events.iter().for_each(|event| self.input.push(event.clone()));
        self.input.tick(ms(16));
        self.menu.update_with(&mut self.input, ms(16), [640.0, 360.0])
    }

    fn uses(&mut self, events: &[Event]) -> bool {
        self.tick(events);
        self.menu.used_input()
    }
}

fn click(x: f32, y: f32) -> [Event; 3] {
    [Event::PointerMove([x, y].into()), Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left)]
}

#[test]
fn it_says_which_input_it_has_used() {
    let mut host = Host::new(buttons(&["A", "B"]).item(EditBox::new("Name")));
    assert!(!host.uses(&[]) && !host.uses(&click(5.0, 5.0)) && !host.uses(&[Event::Wheel([0.0, 1.0].into())]));
    assert!(!host.uses(&[Event::KeyDown(Key::Escape), Event::KeyDown(Key::W), Event::KeyUp(Key::W)]));
    assert!(host.uses(&[Event::KeyDown(Key::Up)]) && host.uses(&[]) && host.uses(&[Event::KeyUp(Key::Up)]));
    assert!(!host.uses(&[]));
    assert!(host.uses(&[Event::KeyDown(Key::W), Event::Text("w".into())]), "typed into the box");
    assert!(host.uses(&[]), "and still held");
    assert!(host.uses(&[Event::KeyUp(Key::W)]) && !host.uses(&[]));
    assert!(host.uses(&click(320.0, 120.0)), "on the panel");
}

#[test]
fn a_second_update_in_one_tick_repeats_nothing() {
    let mut host = Host::new(buttons(&["A"]));
    assert_eq!(host.tick(&[Event::KeyDown(Key::Return), Event::KeyUp(Key::Return)]), [Msg::Fired("A")]);
    assert_eq!(host.menu.update_with(&mut host.input, ms(16), [640.0, 360.0]), []);
}

#[test]
fn a_press_from_before_the_menu_was_put_away_is_forgotten() {
    let mut host = Host::new(buttons(&["A"]));
    host.tick(&[Event::KeyDown(Key::Return)]);
    host.input.tick(ms(16));
    assert_eq!(host.tick(&[Event::KeyUp(Key::Return)]), []);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut host, mut canvas) = (Host::new(every_item()), Canvas::new((640, 360)));
    let rows = (0..100_000).map(|index| index.to_string());
    host.menu.get_mut::<ListBox<_>>("List").unwrap().set_rows(rows);
    for focus in ["Button", "Name", "List", "Jump (Gamepad)"] {
        host.menu.set_focus(focus).unwrap();
        let mut frames = || {
            for _ in 0..80 {
                host.tick(&[]);
                canvas.begin((640, 360));
                host.menu.draw(&mut canvas);
            }
        };
        frames();
        assert_eq!(allocation_counter::measure(frames).count_total, 0, "with the focus on {focus}");
    }
}

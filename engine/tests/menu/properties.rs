//! Whatever happens, a menu stays usable.

use crate::{Game, Msg, Playing, bindings, start_in};
use engine::input::{Composition, Event, PadAxis, PadEvent};
use engine::menu::{EditBox, Inventory, KeyBinding, ListBox, Menu, Page, Theme, Words};
use engine::{Canvas, Key, MouseButton, PadButton};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use unicode_segmentation::UnicodeSegmentation;

const NAMES: &[&str] =
    &["Button", "Toggle", "Slider", "Choice", "Name", "List", "Photo", "More", "Ask", "Inner", "Last"];
#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::Up, Key::Down, Key::Left, Key::Right, Key::Tab, Key::Return, Key::Space, Key::Escape, Key::Home, Key::End,
    Key::PageUp, Key::PageDown, Key::Backspace, Key::Delete, Key::LeftCtrl, Key::LeftShift, Key::A, Key::X, Key::V,
    Key::Z, Key::Y,
];

pub fn every_item() -> Page<Msg> {
    let inner = Page::new("Inner").button("Inner", Msg::Fired("Inner")).item(EditBox::new("Note")).back("Back");
    Page::new("Everything")
        .button("Button", Msg::Fired("Button"))
        .help("Some help, which is long enough to need a second line when the text is large")
        .row(|row| row.toggle("Toggle", true, Msg::On).choice("Choice", ["A", "B"], 0, Msg::Index))
        .slider("Slider", 0.5, Msg::Value)
        .item(EditBox::new("Name").with_text("Ada").limit(8).on_change(Msg::Changed))
        .item(ListBox::new("List", (0..50).map(|index| format!("Row {index}")), Msg::Index))
        .item(KeyBinding::new("Photo", Key::P, Msg::Control))
        .grid(2, |grid| grid.link("More", inner).link("Ask", Page::confirm("?", "Sure?", ["Yes", "No"], Msg::Index(0))))
        .rebinding(&bindings(), &Words::default(), |action| format!("{action:?}"), Msg::Bindings)
        .button("Last", Msg::Fired("Last"))
}

#[derive(Clone, Debug)]
enum Step {
    Events(Vec<Event>),
    Wait(u64),
    Enable(&'static str, bool),
    Show(&'static str, bool),
    Focus(&'static str),
    Scale(f32),
    Close,
}

/// A press, a release, or more often both.
fn strokes(down: Event, up: Event) -> impl Strategy<Value = Vec<Event>> {
    prop_oneof![1 => Just(vec![down.clone()]), 1 => Just(vec![up.clone()]), 4 => Just(vec![down, up])]
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let text =
        || select(&["a", "R", " ", "é", "\u{301}", "\u{200d}", "🇫", "שלום", "\r\n", ""][..]).prop_map(String::from);
    let point = (-20.0f32..660.0, -20.0f32..380.0).prop_map(|(x, y)| engine::vec2(x, y));
    let mouse = prop_oneof![4 => Just(MouseButton::Left), 1 => select(MouseButton::ALL)];
    let pad = prop_oneof![Just(PadButton::A), select(PadButton::ALL)];
    let on_pad = |event| Event::Pad(1, event);
    let single = prop_oneof![
        4 => point.prop_map(Event::PointerMove),
        3 => text().prop_map(Event::Text),
        1 => (text(), 0..9usize).prop_map(|(text, cursor)| Event::Compose(Composition { text, cursor })),
        1 => select(&[-1e30f32, -1.0, 0.3, 2.0, 3e38][..]).prop_map(|y| Event::Wheel(engine::vec2(0.0, y))),
        1 => (select(PadAxis::ALL), -1.0f32..1.0).prop_map(move |(axis, value)| on_pad(PadEvent::Axis(axis, value))),
        1 => select(vec![Event::Focus(false), Event::Focus(true), Event::PointerLeave, on_pad(PadEvent::Disconnect)]),
    ];
    prop_oneof![
        3 => select(KEYS).prop_flat_map(|key| strokes(Event::KeyDown(key), Event::KeyUp(key))),
        1 => mouse.prop_flat_map(|it| strokes(Event::MouseDown(it), Event::MouseUp(it))),
        2 => pad.prop_flat_map(move |it| strokes(on_pad(PadEvent::Down(it)), on_pad(PadEvent::Up(it)))),
        3 => single.prop_map(|event| vec![event]),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        30 => prop::collection::vec(events(), 1..4).prop_map(|events| Step::Events(events.concat())),
        2 => (1..40u64).prop_map(Step::Wait),
        2 => (select(NAMES), any::<bool>()).prop_map(|(name, on)| Step::Enable(name, on)),
        2 => (select(NAMES), any::<bool>()).prop_map(|(name, on)| Step::Show(name, on)),
        3 => select(NAMES).prop_map(Step::Focus),
        1 => select(&[0.0f32, 1.0, 2.0, 9.0][..]).prop_map(Step::Scale),
        1 => Just(Step::Close),
    ]
}

fn take(game: &mut Game, step: Step) {
    match step {
        Step::Events(events) => {
            events.into_iter().for_each(|event| game.input().push(event));
            game.step(1);
        }
        Step::Wait(ticks) => drop(game.step(ticks)),
        Step::Enable(name, on) => game.menu().set_enabled(name, on).unwrap(),
        Step::Show(name, on) => game.menu().set_visible(name, on).unwrap(),
        Step::Focus(name) => game.menu().set_focus(name).unwrap(),
        Step::Scale(scale) => game.menu().theme_mut().text_scale = scale,
        Step::Close => drop(game.menu().close()),
    }
}

#[test]
fn after_any_events_the_focus_is_on_a_usable_item_and_nothing_is_stuck() {
    let config = Config { cases: 150, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() };
    let (views, theme) = (select(&[[640, 360], [640, 360], [333, 901], [1, 1]][..]), Theme::default());
    let check = |(view, steps): ([u32; 2], Vec<Step>)| {
        let mut game = start_in(view, Menu::themed(every_item(), theme.clone()));
        let mut canvas = Canvas::new((view[0], view[1]));
        for step in steps {
            take(&mut game, step);
            canvas.begin((view[0], view[1]));
            game.menu().draw(&mut canvas);
            // Only visible items are reported, and every page here has one that is never disabled.
            let focused: Vec<_> = game.items().into_iter().filter(|item| item.focused).collect();
            prop_assert!(!focused.is_empty() && focused.iter().all(|item| item.enabled), "{focused:?}");
            prop_assert_eq!(Some(&*focused[0].label), game.menu().focus());
            prop_assert!(game.menu().get::<EditBox<_>>("Name").unwrap().text().graphemes(true).count() <= 8);
        }
        game.send(Event::Focus(false)).send(Event::Focus(true)).step(1).sent();
        game.heard();
        prop_assert_eq!(game.input().held_controls().count(), 0);
        prop_assert_eq!((game.step(60).sent(), game.heard()), (vec![], vec![]));
        prop_assert_eq!(game.tap(Key::Escape).tap(Key::Escape).tap(Key::Escape).menu().depth(), 1);
        prop_assert!(!game.step(1).menu().used_input());
        Ok(())
    };
    TestRunner::new(config).run(&(views, prop::collection::vec(step(), 0..80)), check).unwrap();
}

#[test]
fn after_any_events_an_inventory_matches_the_moves_that_it_sent() {
    let config = Config { cases: 120, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let themes = select(vec![Theme::default(), Theme::pixel_art()]);
    let sizes = prop_oneof![3 => Just(None), 1 => select(&[f32::NAN, f32::INFINITY, 0.0, -3.0][..]).prop_map(Some)];
    let check = |(mut theme, size, ticks): (Theme, Option<f32>, Vec<Vec<Event>>)| {
        if let Some(size) = size {
            let metrics = &mut theme.metrics;
            *[&mut metrics.slot, &mut metrics.text, &mut metrics.small_text, &mut metrics.gap][ticks.len() % 4] = size;
        }
        let page = Page::new("")
            .tab("Items", |tab| tab.item(crate::inventory::create_inventory(30)))
            .tab("Talk", |tab| tab.link("Hermit", crate::dialogue::create_question()).tooltip("He looks friendly"));
        let (mut game, mut canvas) = (start_in([640, 360], Menu::themed(page, theme)), Canvas::new((640, 360)));
        let mut expected_names = [None; 30];
        expected_names[..2].copy_from_slice(&[Some("Sword"), Some("Potion")]);
        for events in ticks {
            take(&mut game, Step::Events(events));
            for message in game.sent() {
                match message {
                    Msg::Moved(from, to) if from != to && expected_names[from].is_some() => {
                        expected_names.swap(from, to)
                    }
                    Msg::Index(index) => prop_assert!(expected_names[index].is_some()),
                    other => prop_assert!(matches!(other, Msg::Fired(_)), "{other:?}"),
                }
            }
            canvas.begin((640, 360));
            game.menu().draw(&mut canvas);
            prop_assert!(game.focus().is_some());
            let slots = game.menu().get::<Inventory<Msg>>("Pack").unwrap().get_slots();
            prop_assert!(slots.iter().map(|slot| slot.as_ref().map(|stack| stack.get_name())).eq(expected_names));
        }
        Ok(())
    };
    let accept = Just(vec![Event::KeyDown(Key::Return), Event::KeyUp(Key::Return)]);
    let ticks = prop::collection::vec(prop_oneof![3 => events(), 1 => accept], 0..150);
    TestRunner::new(config).run(&(themes, sizes, ticks), check).unwrap();
}

//! The dialogue box.

use crate::{Game, Msg, Playing, buttons, inventory::create_icon, start, start_in};
use engine::menu::{Dialogue, Feedback, Menu, Page, Theme};
use engine::{Key, MouseButton, PadButton, tr};

pub fn create_question() -> Page<Msg> {
    let dialogue = Dialogue::new("Hermit", "A visitor!").portrait(&create_icon()).then("Hermit", "Will you help?");
    Page::dialogue(dialogue).answer("Yes", Msg::Fired("Yes")).answer("No", Msg::Fired("No"))
}

fn count_text_pixels(game: &mut Game) -> usize {
    let color = game.menu().theme().colors.text;
    game.screenshot().rgba().chunks(4).filter(|pixel| pixel[..3] == [color.r, color.g, color.b]).count()
}

fn start_narration(dialogue: Dialogue<Msg>) -> Game {
    start_in([480, 270], Menu::themed(Page::dialogue(dialogue.on_finish(Msg::Fired("End"))), Theme::pixel_art()))
}

#[test]
fn text_appears_at_its_speed_and_accept_completes_it() {
    // The pixel font's L has 11 pixels.
    let mut game = start_narration(Dialogue::new("", "L".repeat(20)).speed(10.0));
    assert_eq!(count_text_pixels(game.step(33)), 5 * 11);
    assert_eq!(game.heard(), [Feedback::Type; 2]);
    assert_eq!((count_text_pixels(game.tap(Key::Return)), game.sent()), (20 * 11, vec![]));
    assert_eq!(game.tap(Key::Return).tap(Key::Return).sent(), [Msg::Fired("End")]);
}

#[test]
fn a_long_speech_shows_every_letter_once_across_its_screens() {
    let mut game = start_narration(Dialogue::new("", "LLLL LL LLL ".repeat(300)).speed(f32::INFINITY));
    let mut pixel_counts = Vec::new();
    while game.sent().is_empty() {
        pixel_counts.push(count_text_pixels(game.step(1)));
        game.tap(PadButton::A);
    }
    assert!(pixel_counts.len() > 10);
    assert_eq!(pixel_counts.iter().sum::<usize>(), 300 * 9 * 11);
}

#[test]
fn answers_follow_the_last_speech_and_close_the_page() {
    let mut game = start(buttons(&["Other"]).link("Talk", create_question()));
    for answer in ["No", "Yes"] {
        assert_eq!(game.step(40).click("Talk").step(60).items().len(), 1);
        assert_eq!(game.tap(Key::Escape).focused(), "A visitor!");
        assert_eq!(game.click_at([5.0, 5.0]).focused(), "Will you help?");
        assert_eq!(game.step(60).focused(), "Yes");
        assert_eq!((game.click(answer).sent(), game.menu().depth()), (vec![Msg::Fired(answer)], 1));
    }
}

#[test]
fn a_press_that_began_on_the_text_does_not_choose_an_answer() {
    for control in [engine::Control::from(Key::Return), MouseButton::Left.into()] {
        let mut game = start(create_question());
        game.step(60).tap(Key::Return).move_to([320.0, 325.0]).down(control).step(60);
        assert!(game.item("No").rect.contains([320.0, 325.0]));
        assert_eq!(game.up(control).sent(), []);
    }
}

#[test]
fn a_dialogue_follows_the_language_and_keeps_its_position() {
    let lang = crate::translation::load_sample();
    let dialogue = Dialogue::new("", tr!(lang, "title")).then("", tr!(lang, "music"));
    let mut game = start(Page::dialogue(dialogue).answer(tr!(lang, "more"), Msg::Index(0)));
    game.step(60).tap(Key::Return).step(60);
    lang.set_language("pl");
    assert_eq!(game.step(1).items()[0].label, "Muzyka");
    assert_eq!(game.focused(), "Więcej");
}

use crate::{Game, Item, play::Play};
use engine::{Harness, Saves, input::Event, prelude::*};

fn start_game(saves: Saves) -> Harness<Game> {
    let game = Game::load(saves).unwrap();
    let scene = Play::new(&game).unwrap();
    let app = App::new("Test", [480, 270]).resolution(Resolution::PixelGrid([480, 270]));
    app.window_size([480, 270]).harness_with(game, scene)
}

#[test]
fn a_nova_among_500_enemies_matches_the_screenshot() {
    let mut game = start_game(Saves::in_memory());
    game.play(include_str!("nova.replay"));
    assert!(game.state()["enemies"] == 500 && game.state()["bullets"].as_u64() > Some(2000));
    game.assert_screenshot(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dungeon/nova.png"));
}

#[test]
fn a_gift_and_the_language_are_saved_and_closing_asks_first() {
    let directory = tempfile::tempdir().unwrap();
    let mut game = start_game(Saves::in_folder(directory.path()));
    game.click("Two players").down(Key::W).step(15).up(Key::W).tap(Key::E).step(300).tap(Key::Return).step(200);
    assert!(game.audio().is_playing(), "the torches' sound of 2 s loops");
    game.click("Spare me a bomb.").tap(Key::I).tap(Key::Return).tap(Key::Right).tap(Key::Return);
    game.click("Options").tab_to("Language").tap(Key::Right);
    assert!(!game.send(Event::CloseRequest).has_quit() && game.click("Salir").has_quit());
    drop(game);
    let Game { profiles, lang, .. } = Game::load(Saves::in_folder(directory.path())).unwrap();
    assert_eq!((&profiles.progress.inventory[..2], &*lang.get_language()), (&[None, Some((Item::Bomb, 1))][..], "es"));
    assert!(lang.list_untranslated_ids("es").is_empty());
}

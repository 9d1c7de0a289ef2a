//! The menus, the map and the pause page.

use crate::support::*;
use engine::input::{Event, PadEvent, PadStyle};
use engine::{Harness, Key, PadButton, Saves};
use game::save_data::Scale;
use game::{Game, Level};

fn ticks_played(game: &Harness<Game>) -> u32 {
    game.scene::<Level>().unwrap().get_world().tick
}

/// Presses a direction until an item has the focus.
#[track_caller]
fn steer_to(game: &mut Harness<Game>, way: PadButton, label: &str) {
    let found = (0..12)
        .any(|_| game.focus().as_deref() == Some(label) || game.tap(way).step(2).focus().as_deref() == Some(label));
    assert!(found, "{label} is not {way:?} of here");
}

#[test]
fn two_presses_lead_from_the_title_to_the_first_level() {
    for accept in [engine::Control::Key(Key::Return), PadButton::A.into()] {
        let mut game = title(Saves::in_memory());
        assert_eq!((screen(&game).as_str(), game.focus().unwrap().as_str()), ("title", "Play"));
        assert_eq!(screen(game.tap(accept)), "map");
        assert_eq!(screen(game.tap(accept)), "level");
    }
}

#[test]
fn the_mouse_alone_leads_there_too() {
    let mut game = title(Saves::in_memory());
    assert_eq!(screen(game.click("Play").click("The Summit").step(60)), "map");
    assert_eq!(screen(game.click("First Light")), "level");
}

#[test]
fn continue_is_disabled_until_there_is_progress_and_then_starts_the_next_level() {
    let mut game = title(Saves::in_memory());
    assert!(!game.item("Continue").enabled);
    assert_eq!(screen(game.click("Continue")), "title");
    let mut game = title(Saves::in_memory());
    game.play(&script("tour")).tap(Key::Escape).step(20).click("Continue");
    assert_eq!(game.state()["level"], "long-downs");
}

#[test]
fn the_level_pauses_on_escape_and_when_the_focus_or_the_pad_is_lost() {
    for cause in [Event::KeyDown(Key::Escape), Event::Focus(false), Event::Pad(1, PadEvent::Disconnect)] {
        let mut game = level(Saves::in_memory(), "first-light");
        let played = ticks_played(game.send(Event::Pad(1, PadEvent::Connect(PadStyle::Xbox))).tap(Key::Right).step(10));
        game.send(cause).step(30).send(Event::Focus(true)).up(Key::Escape);
        assert_eq!((screen(&game).as_str(), ticks_played(&game)), ("pause", played));
        assert_eq!(screen(game.tap(Key::Escape).step(5)), "level");
        assert!(ticks_played(&game) > played);
    }
}

#[test]
fn options_take_effect_and_last() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = title(Saves::in_folder(folder.path()));
    game.click("Options").step(20).tap(Key::Left).click("Keep 16:9").click("Invincibility").click("Screen shake");
    game.click("Name").tap(Key::End).type_text(" Żółć");
    drop(game);
    let mut game = level(Saves::in_folder(folder.path()), "first-light");
    let (shared, settings) = (game.shared(), &game.shared().settings);
    assert_eq!((settings.music, settings.scale, settings.shake), (65, Scale::Letterbox, false));
    assert_eq!(shared.profiles.name(), "Wanderer Żółć");
    assert!(game.step(1).scene::<Level>().unwrap().get_world().is_invincible);
}

#[test]
fn a_rebound_key_plays_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = title(Saves::in_folder(folder.path()));
    game.click("Options").step(20).click("Controls").step(20).tap(Key::Down).tap(Key::Return).step(2).tap(Key::L);
    drop(game);
    let mut game = level(Saves::in_folder(folder.path()), "first-light");
    let x = |game: &Harness<Game>| game.state()["player"]["x"].as_f64().unwrap();
    let start = x(&game);
    assert_eq!(x(game.down(Key::Right).step(20)), start);
    assert!(x(game.down(Key::L).step(20)) > start + 50.0);
}

#[test]
fn a_gamepad_alone_makes_a_profile_changes_an_option_plays_and_quits() {
    let mut game = title(Saves::in_memory());
    steer_to(&mut game, PadButton::Down, "Profiles");
    game.tap(PadButton::A).step(20).tap(PadButton::Right);
    steer_to(&mut game, PadButton::Down, "New name");
    game.tap(PadButton::A).step(20).tap(PadButton::A).tap(PadButton::Start).step(20);
    assert_eq!((game.shared().profiles.names().len(), game.shared().profiles.current()), (2, 1));
    game.tap(PadButton::B).step(20);
    steer_to(&mut game, PadButton::Up, "Play");
    game.tap(PadButton::A).step(5).tap(PadButton::A).step(5).tap(PadButton::Start).step(20);
    steer_to(&mut game, PadButton::Down, "Options");
    game.tap(PadButton::A).step(20).tap(PadButton::Right).tap(PadButton::B).step(20);
    assert_eq!(game.shared().settings.music, 75);
    steer_to(&mut game, PadButton::Down, "Quit");
    assert!(game.tap(PadButton::A).has_quit());
}

#[test]
fn a_fall_rumbles_the_pad_unless_that_is_turned_off() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pit.tmx");
    std::fs::write(&file, tmx(&["S....", "#...."], "", "")).unwrap();
    for rumble in [true, false] {
        let mut game = level(Saves::in_memory(), &file);
        game.shared_mut().settings.rumble = rumble;
        game.down(PadButton::Right).step_until(120, |game| game.scene::<Level>().unwrap().get_world().death_count == 1);
        assert_eq!(game.input().take_rumble(1).is_some(), rumble);
    }
}

#[test]
fn f11_updates_the_fullscreen_toggle_of_an_open_options_page() {
    let mut paused = level(Saves::in_memory(), "first-light");
    paused.tap(Key::Escape).step(20);
    for mut game in [title(Saves::in_memory()), paused] {
        assert!(game.click("Options").step(20).tap(Key::F11).shared().settings.fullscreen);
        // A toggle that still showed Off would switch fullscreen on again.
        assert!(!game.click("Fullscreen").shared().settings.fullscreen);
    }
}

#[test]
fn rebound_keys_move_the_marker_on_the_map() {
    let mut saves = Saves::in_memory();
    let controls = "Left = J\nRight = L\nJump = I, Space\nDrop = K".into();
    saves.save("settings", &game::save_data::Settings { controls, ..Default::default() }).unwrap();
    let mut game = title(saves);
    let completed = ["first-light", "long-downs"].map(String::from);
    let record = game::save_data::Record { best_ticks: Some(1), ..Default::default() };
    game.shared_mut().profiles.progress.levels.extend(completed.map(|name| (name, record.clone())));
    game.click("Play").step(20).click("The Long Downs").step(120);
    // The fork east of The Long Downs has a road to the north and one to the south.
    for (key, expected_focus) in
        [(Key::L, None), (Key::I, Some("Beetle Wood")), (Key::J, None), (Key::K, Some("Toadstool Leap"))]
    {
        assert_eq!(game.tap(key).step(120).focus().as_deref(), expected_focus, "{key:?}");
    }
    assert_eq!(screen(game.tap(Key::Space)), "level");
}

#[test]
fn the_pause_key_also_resumes() {
    let mut game = level(Saves::in_memory(), "first-light");
    assert_eq!(screen(game.tap(Key::P).step(20)), "pause");
    assert_eq!(screen(game.tap(Key::P).step(20)), "level");
}

#[test]
fn the_fullscreen_key_cannot_be_bound() {
    let mut game = title(Saves::in_memory());
    game.click("Options").step(20).click("Controls").step(20).tap(Key::Return).step(2).tap(Key::F11).step(2);
    assert!(!game.shared().settings.controls.contains("F11"));
    assert!(game.tap(Key::J).step(2).shared().settings.controls.contains("Left = J"));
}

#[test]
fn saved_controls_that_use_the_restart_key_keep_it() {
    let mut saves = Saves::in_memory();
    saves.save("settings", &game::save_data::Settings { controls: "Right = R".into(), ..Default::default() }).unwrap();
    let mut game = level(saves, "first-light");
    assert!(game.down(Key::R).step(30).state()["player"]["x"].as_f64().unwrap() > 360.0);
    assert!(ticks_played(game.up(Key::R).step(1).tap(Key::R)) > 30);
}

#[test]
fn every_title_button_is_in_view_with_the_largest_text() {
    let mut game = title(Saves::in_memory());
    game.shared_mut().profiles.progress.descents.insert("1".into(), 1);
    game.step(40).click("Options").step(20).tab_to("Text size");
    (0..5).for_each(|_| _ = game.tap(Key::Right).step(2));
    assert_eq!(game.tap(Key::Escape).step(30).shared().settings.text_size, 150);
    let view = engine::Rect::new(0.0, 0.0, 1280.0, 720.0);
    assert_eq!(game.items().iter().filter(|item| view.union(item.rect) == view).count(), 6);
}

#[test]
fn the_card_describes_the_level_under_the_pointer() {
    let mut game = title(Saves::in_memory());
    let position = game.tap(Key::Return).step(20).item("The Ropeway").rect.center();
    assert_eq!(game.state()["card"], "First Light: Best time Not yet set");
    assert_eq!(
        game.move_to([9.0, 9.0]).move_to(position).step(2).state()["card"],
        "The Ropeway: Best time Not yet set"
    );
}

#[test]
fn a_fall_out_of_a_level_is_visible_and_the_respawn_is_a_cut() {
    let directory = tempfile::tempdir().unwrap();
    let (path, air) = (directory.path().join("pit.tmx"), ".".repeat(120));
    let (start, floor) = (format!("..S{}", &air[3..]), format!("{}{}", "#".repeat(60), &air[60..]));
    std::fs::write(&path, tmx(&[&start, &floor, &floor, &floor], &point("goal", 4700, 0, ""), "")).unwrap();
    let mut game = level(Saves::in_memory(), &path);
    let count_coat_pixels = |game: &mut Harness<Game>| {
        let is_red = |pixel: &&[u8]| pixel[0] > 215 && (60..110).contains(&pixel[1]) && pixel[2] < 85;
        game.screenshot().rgba().chunks(4).filter(is_red).count()
    };
    game.down(Key::Right).step_until(600, |game| game.scene::<Level>().unwrap().get_world().death_count == 1);
    assert!(count_coat_pixels(game.up(Key::Right).step(8)) > 50);
    game.step_until(120, |game| game.state()["player"]["x"] == 100.0);
    assert!(count_coat_pixels(game.step(14)) > 200);
}

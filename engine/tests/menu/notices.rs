//! Messages over the game.

use engine::display::Window;
use engine::menu::Notices;
use engine::{Assets, Canvas, Color, Error, Live, ms};

fn showing(notices: &Notices) -> Vec<&str> {
    notices.iter().collect()
}

#[test]
fn a_message_shows_for_nine_seconds_from_when_it_was_last_told() {
    let mut notices = Notices::default();
    notices.tell("first");
    notices.tell("second");
    notices.update(ms(8999));
    notices.tell("first");
    assert_eq!(showing(&notices), ["first", "second"]);
    notices.update(ms(8999));
    assert_eq!(showing(&notices), ["first"]);
    notices.update(ms(1));
    assert!(showing(&notices).is_empty());
}

#[test]
fn four_show_at_once_and_the_latest_eight_wait_for_their_turn() {
    let mut notices = Notices::default();
    (1..=20).for_each(|number| notices.tell(number));
    for turn in [&["1", "2", "3", "4"][..], &["13", "14", "15", "16"], &["17", "18", "19", "20"], &[]] {
        assert_eq!(showing(&notices), turn);
        notices.update(ms(9000));
    }
}

#[test]
fn a_watched_file_shows_its_error_for_as_long_as_it_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text| std::fs::write(folder.path().join("lives.txt"), text).unwrap();
    let load = |assets: &Assets| assets.text("lives.txt")?.parse::<u32>().map_err(|_| Error::other("no number"));
    write("3");
    let (mut live, mut notices) = (Live::new(&Assets::folder(folder.path()), load).unwrap(), Notices::default());
    let mut watch_for = |seconds| {
        let mut changes = 0;
        for _ in 0..seconds {
            notices.update(ms(1000));
            changes += u32::from(notices.watch(&mut live, ms(1000)));
        }
        (changes, showing(&notices).join(", "))
    };
    write("three");
    assert_eq!(watch_for(30), (0, "no number".into()));
    write("30");
    assert_eq!(watch_for(4), (1, String::new()));
}

#[test]
fn messages_are_drawn_at_the_top_in_the_middle() {
    let (mut notices, mut canvas) = (Notices::default(), Canvas::new((640, 360)));
    notices.tell("The disk is full");
    canvas.clear(Color::WHITE);
    notices.draw(&mut canvas);
    let image = Window::offscreen([640, 360]).unwrap().capture(&canvas).unwrap();
    // The pill starts 7 px down, and is dark.
    let is_dark = |x, y| image.pixel(x, y).r < 128;
    assert_eq!([is_dark(320, 4), is_dark(320, 8), is_dark(320, 40), is_dark(100, 8)], [false, true, false, false]);
}

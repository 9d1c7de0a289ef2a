use crate::{painted, seeded};
use engine::display::{Canvas, Window};
use engine::{Assets, Color, LevelStatus, RoadMap, RoadMapArt, Sprite, State, ms, vec2};
use proptest::prelude::*;
use std::time::Duration;

const BEND: &str = r#"
[[level]]
name = "A"
at = [0, 0]

[[level]]
name = "B"
title = "Żleb"
at = [100, 60]

[[road]]
from = "A"
to = "B"
via = [[100, 0]]
"#;

/// ```text
///           top ------+
///            |        |
/// start --- fork     join --- end
///            |        |
///           low ------+
/// ```
const DIAMOND: &str = r#"
level = [
    { name = "start", at = [0, 0] },
    { name = "top", at = [100, -50] },
    { name = "low", at = [100, 80] },
    { name = "end", at = [300, 0] },
]
junction = [{ name = "fork", at = [100, 0] }, { name = "join", at = [200, 0] }]
road = [
    { from = "start", to = "fork" },
    { from = "fork", to = "top" },
    { from = "fork", to = "low" },
    { from = "top", to = "join", via = [[200, -50]] },
    { from = "low", to = "join", via = [[200, 80]] },
    { from = "join", to = "end" },
]
"#;

const LONG: Duration = Duration::from_secs(3600);
const RIGHT: [f32; 2] = [1.0, 0.0];

fn map(text: &str, finished: &[&str]) -> RoadMap {
    let mut map = RoadMap::parse(text, "map.toml").unwrap();
    map.speed = 80.0;
    finished.iter().for_each(|name| map.finish(name).unwrap());
    map
}

fn arrives(map: &mut RoadMap) -> Option<&str> {
    map.update(LONG).map(|level| level.name.as_str())
}

#[test]
fn the_marker_walks_round_a_bend() {
    let mut map = map(BEND, &["A"]);
    assert!(!map.walk([0.0, 1.0]) && !map.walk([0.0, 0.0]) && map.walk(RIGHT));
    assert_eq!(map.update(ms(1500)), None);
    assert_eq!((map.marker(), map.heading(), map.current()), (vec2(100.0, 20.0), vec2(0.0, 1.0), None));
    assert_eq!(map.update(ms(500)).unwrap().title, "Żleb");
    assert_eq!(map.marker_at(0.5), vec2(100.0, 40.0));
    assert_eq!(arrives(&mut map), None);
    assert!(map.walk([0.2, -0.9]));
    assert_eq!(arrives(&mut map), Some("A"));
}

#[test]
fn the_marker_does_not_go_to_a_locked_level() {
    let mut map = map(BEND, &[]);
    assert!(!map.walk(RIGHT) && !map.walk_to("B") && map.choose([100.0, 60.0]).is_none());
    assert!(map.place_marker("B").unwrap_err().to_string().contains("locked"));
    map.update(ms(1500));
    assert_eq!(map.marker(), vec2(0.0, 0.0));
    map.open("B").unwrap();
    assert!(map.walk(RIGHT));
}

#[test]
fn the_marker_turns_round_on_a_road() {
    let mut map = map(BEND, &["A"]);
    map.walk(RIGHT);
    map.update(ms(1000));
    assert!(!map.walk([0.0, 1.0]) && map.walk([-1.0, 0.0]));
    map.update(ms(250));
    assert_eq!(map.marker(), vec2(60.0, 0.0));
    assert!(map.walk_to("B"));
    assert_eq!(map.heading(), vec2(1.0, 0.0));
}

#[test]
fn finishing_opens_only_the_levels_beyond() {
    use LevelStatus::{Finished, Locked, Open};
    let statuses = |finished| map(DIAMOND, finished).levels().iter().map(|level| level.status).collect::<Vec<_>>();
    assert_eq!(statuses(&[]), [Open, Locked, Locked, Locked]);
    assert_eq!(statuses(&["start"]), [Finished, Open, Open, Locked]);
    assert_eq!(statuses(&["top"]), [Open, Finished, Locked, Open]);
    assert!(map(DIAMOND, &[]).finish("fork").unwrap_err().to_string().contains("\"fork\""));
}

#[test]
fn the_marker_waits_at_a_choice_and_passes_a_junction_without_one() {
    let mut both = map(DIAMOND, &["start"]);
    both.walk(RIGHT);
    assert_eq!(arrives(&mut both), None);
    assert_eq!(both.marker(), vec2(100.0, 0.0));
    both.walk([0.0, 1.0]);
    assert_eq!(arrives(&mut both), Some("low"));
    assert!(!both.walk(RIGHT));

    let mut one = map(DIAMOND, &[]);
    one.open("top").unwrap();
    one.walk(RIGHT);
    assert_eq!(arrives(&mut one), Some("top"));
}

#[test]
fn pointing_walks_the_shortest_way_and_then_chooses() {
    let mut map = map(DIAMOND, &["start", "low", "top"]);
    assert!(map.level_at([300.0, 21.0]).is_none() && map.choose([305.0, 5.0]).is_none());
    map.update(ms(2500));
    assert_eq!(map.marker(), vec2(150.0, -50.0));
    assert_eq!(arrives(&mut map), Some("end"));
    assert_eq!(map.choose([305.0, 5.0]).unwrap().name, "end");
}

#[test]
fn faults_are_named_with_their_lines() {
    let faults = [
        ("via = [[100, 0]]", "", r#"line 12: the road from "A" to "B" is diagonal from [0, 0] to [100, 60]"#),
        ("to = \"B\"", "to = \"C\"", r#"line 13: the road from "A" to "C" leads nowhere"#),
        ("from = \"A\"\nto = \"B\"", "from = \"B\"\nto = \"A\"", r#"line 7: level "B" cannot be reached"#),
        ("[[level]]\nname = \"B\"", "[[junction]]\nname = \"B\"", r#"line 7: the road to junction "B" leads nowhere"#),
        ("name = \"B\"", "name = \"A\"", r#"line 7: two levels or junctions are named "A""#),
        ("to = \"B\"", "to = \"A\"", "ends where it starts"),
        ("[100, 60]", "[nan, 60]", "line 9: [NaN, 60.0] is not a point"),
        ("[100, 60]", "[100,5, 60]", "line 9: [100.0, 5.0, 60.0] is not a point"),
        ("via =", "bends =", "unknown field `bends`"),
        ("0]]\n", "0]]\n[[road]]\nfrom = 'A'\nto = 'B'\nvia = [[50, 0], [50, 60]]", "on the same side as another road"),
        (BEND, "", "at least one [[level]]"),
        (BEND, &" ".repeat(2_000_000), "limit of 1048576"),
    ];
    for (old, new, expected) in faults {
        let error = RoadMap::parse(&BEND.replace(old, new), "map.toml").unwrap_err().to_string();
        assert!(error.starts_with("map.toml: ") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Mapa ż.TOML"), format!("\u{feff}{}", BEND.replace('\n', "\r\n"))).unwrap();
    let loaded = RoadMap::load(&Assets::folder(folder.path()), "Mapa ż.TOML").unwrap();
    assert_eq!((loaded.levels(), loaded.roads()), (map(BEND, &[]).levels(), map(BEND, &[]).roads()));
}

#[test]
fn roads_are_repeated_and_never_stretched() {
    let plain = |hex| Sprite::from(State::still(&painted(4, 4, |_, _| Color::hex(hex))));
    let road = Sprite::from(State::still(&painted(16, 8, |x, y| Color::rgb(x as u8, y as u8, 255))));
    let art = RoadMapArt { road, closed_road: None, joint: None, locked: plain(1), open: plain(2), finished: plain(3) };
    let mut window = Window::offscreen([128, 96]).unwrap();
    let [before, after] = [map(BEND, &[]), map(BEND, &["A"])].map(|map| {
        let mut canvas = Canvas::new((128, 96));
        canvas.clear(Color::BLACK);
        canvas.with_transform(engine::Transform::translation([10.0, 10.0]), |canvas| map.draw(canvas, &art));
        window.capture(&canvas).unwrap()
    });
    assert_eq!([(10, 10), (60, 10), (110, 70)].map(|(x, y)| before.pixel(x, y)), [2, 0, 1].map(Color::hex));
    assert_eq!([(10, 10), (110, 70)].map(|(x, y)| after.pixel(x, y)), [3, 2].map(Color::hex));
    assert!((0..108).all(|x| after.pixel(6 + x, 6) == Color::rgb(x as u8 % 16, 0, 255)));
    assert!((0..60).all(|y| after.pixel(113, 14 + y) == Color::rgb(y as u8 % 16, 0, 255)));
}

#[test]
fn strange_numbers_keep_the_marker_on_its_roads() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, f32::MAX] {
        let mut map = map(DIAMOND, &["start", "top", "low"]);
        (map.speed, map.pick_radius) = (bad, bad);
        assert!(map.walk_to("end"));
        map.update(Duration::ZERO);
        map.update(Duration::MAX);
        assert_eq!(map.marker(), if bad > 0.0 { vec2(300.0, 0.0) } else { vec2(0.0, 0.0) });
        map.walk([bad, bad]);
        map.choose([bad, 1.0]);
        assert!(map.bounds().grown(1.0).contains(map.marker()));

        let mut piece = Sprite::from(State::still(&painted(4, 4, |_, _| Color::WHITE)));
        piece.scale = vec2(bad, 1.0);
        let [road, locked, open, finished] = [(); 4].map(|()| piece.clone());
        piece.size = Some(vec2(bad, bad));
        let art = RoadMapArt { road, closed_road: Some(piece.clone()), joint: Some(piece), locked, open, finished };
        map.draw(&mut Canvas::new((64, 64)), &art);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn progress_opens_the_same_in_any_order(steps in prop::collection::vec((0..4usize, any::<bool>()), 0..8)) {
        let (mut map, names) = (map(DIAMOND, &[]), ["start", "top", "low", "end"]);
        for &(level, finish) in &steps {
            if finish { map.finish(names[level]) } else { map.open(names[level]) }.unwrap();
        }
        let (finished, told) = (|level| steps.contains(&(level, true)), |level| steps.iter().any(|it| it.0 == level));
        let [top, low] = [1, 2].map(|level| told(level) || finished(0));
        let end = told(3) || finished(1) || finished(2);
        let levels = map.levels().iter().map(|level| level.status >= LevelStatus::Open);
        prop_assert!(levels.eq([true, top, low, end]));
        let roads = map.roads().iter().map(|road| road.open);
        prop_assert!(roads.eq([top || low, top, low, top && end, low && end, (top || low) && end]));
    }

    #[test]
    fn the_marker_keeps_to_open_roads(moves in prop::collection::vec((0..10usize, 0..4usize, 0..900u64), 1..60)) {
        let mut map = map(DIAMOND, &[]);
        for (kind, which, time) in moves {
            match kind {
                0 => map.current().cloned().into_iter().for_each(|level| map.finish(&level.name).unwrap()),
                1 | 2 => drop(map.choose(map.levels()[which].position)),
                _ => drop(map.walk([RIGHT, [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][which])),
            }
            let before = map.marker();
            map.update(ms(time));
            let at = map.marker();
            let mut legs = map.roads().iter().filter(|road| road.open).flat_map(|road| road.line.segments());
            prop_assert!(at == vec2(0.0, 0.0) || legs.any(|leg| (leg.at(leg.nearest(at)) - at).norm() < 1e-3));
            prop_assert!((at - before).abs().sum() <= time as f32 * 0.08 + 1e-3);
            prop_assert!(map.current().is_none_or(|level| level.status != LevelStatus::Locked));
        }
    }

    #[test]
    fn a_cut_or_changed_file_is_a_map_or_an_error(at in 0..DIAMOND.len(), cut in 0..30usize, put in "[-0-9\\[\\]{}\",=e.ż]{0,2}") {
        let text = [&DIAMOND[..at], &put, DIAMOND.get(at + cut..).unwrap_or_default()].concat();
        match RoadMap::parse(&text, "map.toml") {
            Ok(map) => prop_assert_eq!(map.levels()[0].status, LevelStatus::Open),
            Err(error) => prop_assert!(error.to_string().starts_with("map.toml: ")),
        }
    }
}

#[test]
fn keys_and_pads_steer_the_marker() {
    use engine::input::{Event, Input, Key, PadButton, PadEvent};
    for (event, sets_off) in [
        (Event::KeyDown(Key::Right), true),
        (Event::KeyDown(Key::D), true),
        (Event::Pad(1, PadEvent::Down(PadButton::Right)), true),
        (Event::KeyDown(Key::Left), false),
    ] {
        let (mut map, mut input) = (RoadMap::parse(BEND, "map.toml").unwrap(), Input::new());
        map.open("B").unwrap();
        input.push(event);
        input.tick(ms(16));
        assert_eq!(map.steer(&input), sets_off);
        assert_eq!(map.heading(), vec2(f32::from(sets_off), 0.0));
    }
}

#[test]
fn a_bound_control_steers_in_its_new_direction_only() {
    use engine::input::{Event, Input, Key};
    for (key, expected_heading_x) in [(Key::L, 1.0), (Key::A, 1.0), (Key::Right, 1.0), (Key::D, 0.0)] {
        let (mut map, mut input) = (RoadMap::parse(BEND, "map.toml").unwrap(), Input::new());
        map.open("B").unwrap();
        map.bind_controls(engine::Side::Right, [Key::L, Key::A]);
        map.bind_controls(engine::Side::Left, [Key::D]);
        input.push(Event::KeyDown(key));
        input.tick(ms(16));
        map.steer(&input);
        assert_eq!(map.heading(), vec2(expected_heading_x, 0.0), "{key:?}");
    }
}

const CURVE: &str = r#"
level = [{ name = "A", at = [0, 0] }, { name = "B", at = [100, 60] }, { name = "C", at = [100, 200], min_score = 3 }]
road = [{ from = "A", to = "B", via = [[50, 10]], curved = true }, { from = "B", to = "C" }]
"#;

fn create_art(road: Sprite) -> RoadMapArt {
    let create_dot = |rgb| Sprite::from(State::still(&painted(2, 2, |_, _| Color::hex(rgb))));
    RoadMapArt {
        road,
        closed_road: None,
        joint: None,
        locked: create_dot(1),
        open: create_dot(2),
        finished: create_dot(3),
    }
}

fn capture_map(map: &RoadMap, art: &RoadMapArt) -> engine::Image {
    let mut canvas = Canvas::new((128, 96));
    canvas.clear(Color::BLACK);
    canvas.with_transform(engine::Transform::translation([10.0, 10.0]), |canvas| map.draw(canvas, art));
    engine::display::CpuRenderer::new().capture(&canvas).unwrap()
}

#[test]
fn a_level_with_a_minimum_score_needs_both_the_score_and_the_road() {
    let get_status = |finished_names: &[&str], score| {
        let mut map = map(CURVE, finished_names);
        map.set_score(score);
        map.level("C").unwrap().status
    };
    let statuses = [get_status(&["A"], 3), get_status(&["A", "B"], 2), get_status(&["A", "B"], 3)];
    assert_eq!(statuses, [LevelStatus::Locked, LevelStatus::Locked, LevelStatus::Open]);
}

#[test]
fn a_curved_road_repeats_its_sprite_by_arc_length() {
    // Red is the distance into a piece of 16 px.
    let art = create_art(Sprite::from(State::still(&painted(16, 8, |x, _| Color::rgb(x as u8, 0, 255)))));
    let mut map = map(CURVE, &["A"]);
    let image = capture_map(&map, &art);
    map.speed = 4.0;
    assert!(map.walk(RIGHT));
    for distance in (4..112).step_by(4) {
        map.update(ms(1000));
        let pixel = image.pixel((map.marker().x + 10.0) as u32, (map.marker().y + 10.0) as u32);
        let error = (i32::from(pixel.r) - distance).rem_euclid(16);
        assert!(pixel.b == 255 && (error <= 1 || error >= 14), "{distance}: {pixel}");
    }
}

#[test]
fn newly_opened_roads_are_drawn_from_their_start() {
    let art = create_art(Sprite::from(State::still(&painted(4, 4, |_, _| Color::WHITE))));
    let (earlier, mut map) = (map(BEND, &[]), map(BEND, &["A"]));
    map.speed = 80.0;
    map.reveal_roads_since(&earlier);
    let mut sample_after = |milliseconds| {
        map.update(ms(milliseconds));
        let image = capture_map(&map, &art);
        [(60, 10), (110, 40), (110, 70)].map(|(x, y)| image.pixel(x, y))
    };
    assert_eq!(sample_after(500), [Color::BLACK, Color::BLACK, Color::hex(1)]);
    assert_eq!(sample_after(500), [Color::WHITE, Color::BLACK, Color::hex(1)]);
    assert_eq!(sample_after(1100), [Color::WHITE, Color::WHITE, Color::hex(2)]);
}

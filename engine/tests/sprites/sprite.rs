use crate::{assert_near, blank, strip};
use engine::display::Canvas;
use engine::{Corner, Origin, Rect, Segment, Shape, Sprite, SpriteFrame, State, ms, vec2};
use std::f32::consts::FRAC_PI_2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pose {
    Idle,
    Run,
    Swim,
}

fn hero() -> Sprite<Pose> {
    Sprite::new(Pose::Idle, strip(4, 100)).with(Pose::Run, strip(6, 100)).unwrap()
}

fn showing(frame: SpriteFrame) -> Sprite {
    State::from_frames([frame]).unwrap().into()
}

/// 16 pixels at x = 5 of a frame 25 wide.
fn trimmed() -> SpriteFrame {
    SpriteFrame { trim: vec2(5.0, 2.0), size: vec2(25.0, 20.0), ..SpriteFrame::new(&blank(16, 10), ms(100)) }
}

fn road(corner: Corner) -> Sprite {
    let mut road = Sprite::from(State::strip(&blank(128, 64).region(64, 16, 32, 16).unwrap(), 2, ms(100)).unwrap());
    road.size = Some(vec2(2.0, 3.5));
    road.set_repeat_from([0.5, 1.0], corner).unwrap();
    road
}

#[test]
fn a_second_state_with_one_id_is_refused() {
    let mut hero = hero();
    assert!(hero.add_state(Pose::Idle, strip(1, 5)).unwrap_err().to_string().contains("Idle"));
    assert!(hero.states().eq(&[Pose::Idle, Pose::Run]));
    hero.update(ms(350));
    assert_eq!((*hero.state(), hero.frame_index()), (Pose::Idle, 3));
    assert!(Sprite::from_states([(1, strip(1, 5)), (1, strip(1, 5))]).is_err());
}

#[test]
fn a_sprite_needs_a_state() {
    assert!(Sprite::<String>::from_states([]).is_err());
}

#[test]
fn setting_a_state_starts_it_unless_it_is_playing() {
    let mut hero = hero();
    hero.update(ms(250));
    hero.set_state(Pose::Idle).unwrap();
    assert_eq!(hero.frame_index(), 2);
    hero.set_state(Pose::Run).unwrap();
    hero.update(ms(99));
    assert_eq!((*hero.state(), hero.frame_index()), (Pose::Run, 0));
    hero.update(ms(201));
    hero.restart();
    assert_eq!((*hero.state(), hero.frame_index()), (Pose::Run, 0));
}

#[test]
fn an_unknown_id_changes_nothing() {
    let mut hero = hero();
    hero.update(ms(250));
    let error = hero.set_state(Pose::Swim).unwrap_err().to_string();
    assert!(error.contains("Swim") && error.contains("[Idle, Run]"), "{error}");
    assert_eq!((*hero.state(), hero.frame_index()), (Pose::Idle, 2));
}

#[test]
fn owned_string_ids_are_named_by_literals() {
    let mut sprite = Sprite::from_states(["idle", "run"].map(|id| (id.to_owned(), strip(2, 50)))).unwrap();
    sprite.set_state("run").unwrap();
    assert!(sprite.update(ms(100)).ended("run"));
}

#[test]
fn the_top_speed_caps_the_length_of_the_velocity() {
    for (top_speed, expected) in
        [(100.0, vec2(60.0, 80.0)), (f32::INFINITY, vec2(300.0, 400.0)), (-1.0, vec2(0.0, 0.0))]
    {
        let mut hero = hero();
        (hero.velocity, hero.top_speed) = (vec2(300.0, 400.0), top_speed);
        hero.update(ms(1000));
        assert!((hero.position() - expected).norm() < 1e-4, "{}", hero.position());
    }
}

#[test]
fn clones_share_their_states() {
    let first = hero();
    let mut second = first.clone();
    assert!(std::ptr::eq(first.frame(), second.frame()));
    second.add_state(Pose::Swim, strip(1, 5)).unwrap();
    assert_eq!((first.states().len(), second.states().len()), (2, 3));
}

#[test]
fn motion_is_blended_and_a_teleport_is_not() {
    let mut hero = hero().at([10.0, 0.0]);
    assert_eq!(hero.position_at(0.25), vec2(10.0, 0.0));
    hero.velocity.x = 80.0;
    hero.update(ms(500));
    assert_eq!(hero.position_at(0.25), vec2(20.0, 0.0));
    hero.move_to([90.0, 0.0]);
    assert_eq!(hero.position_at(0.25), vec2(30.0, 0.0));
    hero.set_position([900.0, 5.0]);
    assert_eq!(hero.position_at(0.25), vec2(900.0, 5.0));
}

#[test]
fn the_destination_follows_origin_and_scale() {
    let mut hero = hero().at([100.0, 50.0]);
    assert_eq!(hero.destination(), Rect::new(100.0, 50.0, 16.0, 16.0));
    (hero.origin, hero.scale) = (Origin::FEET, vec2(2.0, 3.0));
    assert_eq!(hero.destination(), Rect::new(84.0, 2.0, 32.0, 48.0));
    hero.origin = Origin::Point(vec2(1.0, 2.0));
    assert_eq!(hero.destination(), Rect::new(98.0, 44.0, 32.0, 48.0));
    hero.rotation = FRAC_PI_2;
    assert_near(hero.bounds(), [58.0, 48.0, 48.0, 32.0]);
}

#[test]
fn a_flipped_trimmed_frame_mirrors_within_its_untrimmed_size() {
    let mut sprite = showing(trimmed());
    assert_eq!(sprite.destination(), Rect::new(5.0, 2.0, 16.0, 10.0));
    sprite.flip_x = true;
    assert_eq!(sprite.destination(), Rect::new(4.0, 2.0, 16.0, 10.0));
    assert_eq!(sprite.collider().bounds(), Rect::new(0.0, 0.0, 25.0, 20.0));
}

#[test]
fn a_pivot_stays_put_when_the_frame_flips() {
    let mut sprite = showing(SpriteFrame { pivot: Some(vec2(7.0, 20.0)), ..trimmed() }).at([100.0, 100.0]);
    assert_eq!(sprite.bounds(), Rect::new(93.0, 80.0, 25.0, 20.0));
    sprite.flip_x = true;
    assert_eq!(sprite.bounds(), Rect::new(82.0, 80.0, 25.0, 20.0));
}

#[test]
fn the_default_shape_is_the_current_frame() {
    let frames = [10, 30].map(|side| SpriteFrame::new(&blank(side, side), ms(100)));
    let mut sprite = Sprite::from(State::from_frames(frames).unwrap()).at([5.0, 5.0]);
    assert!(!sprite.contains([30.0, 30.0]));
    sprite.update(ms(100));
    assert!(sprite.contains([30.0, 30.0]));
}

#[test]
fn a_state_shape_beats_the_sprite_shape_which_beats_the_hit_box() {
    let boxed =
        State::from_frames([SpriteFrame { hit_box: Some(Rect::new(1.0, 1.0, 3.0, 3.0)), ..trimmed() }]).unwrap();
    let mut sprite = Sprite::new(0, boxed.clone()).with(1, boxed.shape(Shape::Frame)).unwrap();
    sprite.flip_x = true;
    assert_eq!(sprite.collider().bounds(), Rect::new(21.0, 1.0, 3.0, 3.0));
    sprite.shape = Some(Shape::circle([5.0, 5.0], 4.0));
    assert_eq!(sprite.collider().bounds(), Rect::new(16.0, 1.0, 8.0, 8.0));
    sprite.set_state(1).unwrap();
    assert_eq!(sprite.collider().bounds(), Rect::new(0.0, 0.0, 25.0, 20.0));
}

#[test]
fn repeat_gives_whole_tiles_and_then_cut_ones() {
    let blits: Vec<_> = road(Corner::TopLeft).blits(1.0).collect();
    assert_eq!(blits.len(), 16);
    assert_near(blits[11].source, [64.0, 16.0, 16.0, 16.0]);
    assert_near(blits[11].destination, [1.5, 2.0, 0.5, 1.0]);
    assert_near(blits[15].source, [64.0, 16.0, 16.0, 8.0]);
    assert_near(blits[15].destination, [1.5, 3.0, 0.5, 0.5]);
}

#[test]
fn repeat_from_the_bottom_left_cuts_on_the_right_and_on_top() {
    let mut road = road(Corner::BottomLeft);
    road.size = Some(vec2(2.125, 3.5));
    road.update(ms(100));
    let blits: Vec<_> = road.blits(1.0).collect();
    assert_eq!(blits.len(), 20);
    assert_near(blits[4].source, [80.0, 24.0, 4.0, 8.0]);
    assert_near(blits[4].destination, [2.0, 0.0, 0.125, 0.5]);
    assert_near(blits[15].source, [80.0, 16.0, 16.0, 16.0]);
    assert_near(blits[15].destination, [0.0, 2.5, 0.5, 1.0]);
}

#[test]
fn a_bad_repeat_size_is_refused_and_a_reset_stretches_again() {
    let mut road = road(Corner::TopLeft);
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(road.set_repeat([bad, 1.0]).is_err() && road.set_repeat([1.0, bad]).is_err());
    }
    assert_eq!(road.blits(1.0).count(), 16);
    road.reset_repeat();
    let [blit] = road.blits(1.0).collect::<Vec<_>>()[..] else { panic!("one copy is expected") };
    assert_eq!((blit.source, blit.destination), (road.source(), Rect::new(0.0, 0.0, 2.0, 3.5)));
}

#[test]
fn strange_numbers_cause_no_panic_and_no_endless_loop() {
    let mut canvas = Canvas::new((64, 64));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, f32::MAX] {
        for field in 0..7 {
            for (shape, repeat) in
                [(Shape::Pixels, true), (Shape::Pixels, false), (Shape::circle([bad; 2], bad), false)]
            {
                let mut sprite = showing(SpriteFrame {
                    size: if field == 6 { vec2(bad, bad) } else { vec2(25.0, 20.0) },
                    ..trimmed()
                });
                match field {
                    0 => sprite.set_position([bad; 2]),
                    1 => (sprite.velocity.x, sprite.top_speed) = (bad, bad),
                    2 => sprite.scale.y = bad,
                    3 => sprite.rotation = bad,
                    4 => sprite.size = Some(vec2(bad, bad)),
                    _ => sprite.origin = Origin::Point(vec2(bad, 1.0)),
                }
                if repeat {
                    sprite.set_repeat([8.0, 8.0]).unwrap();
                }
                sprite.shape = Some(shape);
                sprite.update(ms(16));
                sprite.draw(&mut canvas, 0.5);
                let mut gliding = sprite.clone();
                gliding.turn_to(bad);
                gliding.scale_to([bad, 1.0]);
                gliding.draw(&mut canvas, bad);
                sprite.blits(bad).next();
                sprite.overlaps(&hero());
                sprite.collider().cast(Segment::new([-5.0, 5.0], [50.0, 9.0]));
                assert!(!sprite.contains([f32::NAN; 2]));
            }
        }
    }
}

#[test]
fn a_turn_and_a_growth_glide_over_one_tick() {
    let mut sprite = Sprite::from(crate::strip(1, 100));
    (sprite.origin, sprite.rotation) = (Origin::CENTER, 350f32.to_radians());
    let drawn = |sprite: &Sprite, blend| {
        let blit = sprite.blits(blend).next().unwrap();
        (blit.rotation.to_degrees().round(), blit.destination.w)
    };
    assert_eq!(drawn(&sprite, 0.0), (350.0, 16.0), "a field that is set shows at once");
    sprite.update(ms(16));
    sprite.turn_to(30f32.to_radians());
    sprite.scale_to([3.0, 1.0]);
    assert_eq!([0.0, 0.5, 1.0].map(|blend| drawn(&sprite, blend)), [(-10.0, 16.0), (10.0, 32.0), (30.0, 48.0)]);
    sprite.update(ms(16));
    assert_eq!(drawn(&sprite, 0.0), (30.0, 48.0));
}

use crate::{TICK, level, run, standing};
use engine::{
    Bezier, BroadPhase, Canvas, Color, FollowCamera, Image, ParticleStyle, Particles, Rect, Segment, Shape, Sprite,
    State, ms,
};

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut terrain = level(&["#  - /#", "#######"]);
    terrain.add_curves([Bezier::quadratic([16.0, 16.0], [40.0, 0.0], [64.0, 16.0])]);
    let lift = terrain.add_platform(Rect::new(30.0, -30.0, 16.0, 4.0));
    let strip = Image::from_fn(32, 8, |_, _| Color::WHITE).unwrap().into();
    let state = |next| State::strip(&strip, 4, ms(30)).unwrap().then(next).shape(Shape::Pixels);
    let mut sprites = vec![Sprite::new('a', state('b')).with('b', state('a')).unwrap(); 20];
    let (mut hero, mut follow) = (standing(&terrain, [70.0, 16.0]), FollowCamera::new([64.0, 64.0]));
    let mut snow = Particles::weather(ParticleStyle::snow(), 1, follow.visible(), 20.0);
    let (mut broad, mut canvas) = (BroadPhase::new(), Canvas::new((64, 64)));
    let mut frames = |count: u32| {
        for tick in 0..count {
            terrain.move_platform(lift, [30.0, -30.0 - (tick % 9) as f32]);
            run(&mut hero, &terrain, if tick % 100 < 50 { -90.0 } else { 90.0 });
            assert!(terrain.cast(Segment::new([50.0, -5.0], [50.0, 40.0])).is_some());
            follow.update(hero.feet(), hero.velocity, TICK);
            snow.update(TICK);
            sprites.iter_mut().for_each(|sprite| assert!(sprite.update(TICK).iter().count() <= 1));
            assert_eq!(broad.overlapping(&sprites, Sprite::collider).len(), 20 * 19 / 2);
            canvas.begin((64, 64));
            canvas.with_camera(&follow.camera(0.5), |canvas| {
                sprites.iter().for_each(|sprite| sprite.draw(canvas, 0.5));
                snow.draw(canvas, 0.5);
            });
        }
    };
    frames(600);
    assert_eq!(allocation_counter::measure(|| frames(200)).count_total, 0);
}

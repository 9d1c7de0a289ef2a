use crate::{TICK, assert_at};
use engine::display::{Canvas, Image, Window};
use engine::{Color, ParticleLook, ParticleStyle, Particles, Rect, ms, vec2};
use std::time::Duration;

const VIEW: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);

/// Goes right at 40 px/s for two seconds.
fn bullet() -> ParticleStyle {
    ParticleStyle {
        life: 2.0..2.0,
        speed: 40.0..40.0,
        direction: 0.0,
        spread: 0.0,
        size: 6.0..6.0,
        ..Default::default()
    }
}

#[test]
fn the_seed_decides_everything() {
    let sparks = |seed| {
        let mut sparks = Particles::new(ParticleStyle::sparks(), seed);
        sparks.burst([0.0, 0.0], 20);
        sparks.update(TICK);
        sparks.positions().collect::<Vec<_>>()
    };
    assert_eq!(sparks(1), sparks(1));
    assert_ne!(sparks(1), sparks(2));
}

#[test]
fn a_particle_flies_a_parabola_in_the_wind_and_dies() {
    let mut particles = Particles::new(ParticleStyle { gravity: vec2(0.0, 100.0), ..bullet() }, 0);
    particles.wind.x = -10.0;
    particles.burst([5.0, 5.0], 1);
    (0..60).for_each(|_| particles.update(TICK));
    assert_at(particles.positions().next().unwrap(), [35.0, 55.0]);
    particles.update(ms(1001));
    assert!(particles.is_empty());
}

#[test]
fn an_emitter_keeps_its_rate_below_one_a_tick() {
    let mut particles = Particles::new(bullet(), 0);
    particles.rate = 7.0;
    (0..60).for_each(|_| particles.update(TICK));
    assert_eq!(particles.len(), 7);
    particles.update(Duration::from_secs(3600));
    assert_eq!(particles.len(), 14);
}

#[test]
fn weather_fills_the_view_from_the_start_and_wherever_it_goes() {
    for style in [ParticleStyle::rain(), ParticleStyle::snow()] {
        let expected = 1000.0 * style.life.start.midpoint(style.life.end) / 4.0;
        let mut weather = Particles::weather(style, 4, VIEW, 1000.0);
        for _ in 0..3 {
            for corner in weather.area.corners() {
                let quarter = Rect::around([corner, weather.area.center()]);
                let count = weather.positions().filter(|&at| quarter.contains(at)).count() as f32;
                assert!((0.75..1.25).contains(&(count / expected)), "{count} where {expected} are expected");
            }
            weather.area = weather.area.offset([5000.0, -333.0]);
            weather.update(TICK);
        }
    }
}

#[test]
fn every_look_is_drawn_between_ticks() {
    let picture = Image::from_fn(2, 2, |_, _| Color::WHITE).unwrap().into();
    let mut window = Window::offscreen([64, 16]).unwrap();
    for look in [ParticleLook::Dot, ParticleLook::Streak(0.1), ParticleLook::Picture(picture)] {
        let mut particles = Particles::new(ParticleStyle { look, color: Color::hex(0x00ff00), ..bullet() }, 0);
        particles.burst([10.0, 8.0], 1);
        particles.update(ms(1000));
        let mut canvas = Canvas::new((64, 16));
        canvas.clear(Color::BLACK);
        particles.draw(&mut canvas, 0.5);
        let shot = window.capture(&canvas).unwrap();
        assert_eq!([10, 28, 49].map(|x| shot.pixel(x, 8)), [0, 0x00ff00, 0].map(Color::hex));
    }
}

#[test]
fn strange_numbers_stay_within_the_limit() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let style = ParticleStyle { life: bad..bad, drag: bad, fade: [bad; 2], size: bad..1.0, ..bullet() };
        let mut particles = Particles::weather(style, 0, Rect::new(bad, 0.0, bad, 9.0), bad);
        particles.burst([bad; 2], 3);
        particles.draw(&mut Canvas::new((8, 8)), bad);
        particles.burst([0.0; 2], usize::MAX);
        assert_eq!(particles.len(), Particles::MAX);
        particles.update(Duration::MAX);
    }
}

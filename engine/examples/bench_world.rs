//! Times tweens, sprites, collision, bodies, curves, meshes, mountains, particles and the road map, each at a usual size and
//! at ten times that. Drawing is timed up to the canvas: `bench` times the renderer.
//!
//! `cargo run --release -p engine --example bench_world`

mod timing;

use engine::display::Stroke;
use engine::{
    Backdrop, Bezier, Body, BroadPhase, Canvas, Cell, Collider, Color, Ease, Ground, GroundCell, Image, Mesh, Mountain,
    MountainRange, ParticleStyle, Particles, Path, Polygon, Polyline, Rect, Result, RoadMap, RoadMapArt, Segment,
    Spring, Sprite, State, Terrain, Texture, Timer, Transform, Tween, Vec2, ms, vec2,
};
use fastrand::Rng;
use std::f32::consts::TAU;
use std::hint::black_box;
use std::time::Duration;
use timing::{Outcome, heading, row, time, try_time};

const TICK: Duration = Duration::from_nanos(16_666_667);
const SCREEN: (u32, u32) = (1280, 720);

/// Times the recording of a frame.
fn time_drawing<T>(mut draw: impl FnMut(&mut Canvas) -> T) -> f64 {
    let mut canvas = Canvas::new(SCREEN);
    time(|| (canvas.begin(SCREEN), draw(&mut canvas)))
}

fn somewhere(rng: &mut Rng, size: Vec2) -> Vec2 {
    vec2(rng.f32() * size.x, rng.f32() * size.y)
}

/// Moving sprites of 16 x 16 with four frames of 100 ms, out of step, on an area of this size.
fn crowd(count: usize, area: Vec2) -> Result<Vec<Sprite>> {
    let strip = Texture::new(&Image::from_fn(64, 16, |x, y| Color::rgba(200, 90, 40, (x * y) as u8))?);
    let (model, rng) = (Sprite::from(State::strip(&strip, 4, ms(100))?), &mut Rng::with_seed(1));
    let one = |_| {
        let mut sprite = model.clone().at(somewhere(rng, area));
        sprite.update(ms(rng.u64(0..400)));
        sprite.velocity = somewhere(rng, vec2(0.2, 0.2));
        sprite
    };
    Ok((0..count).map(one).collect())
}

fn sprites() -> Outcome {
    let screen = vec2(SCREEN.0 as f32, SCREEN.1 as f32);
    row("Update {} animated sprites", 10_000, |count| {
        let (mut sprites, dt) = (crowd(count, screen)?, black_box(TICK));
        Ok(time(|| sprites.iter_mut().for_each(|sprite| drop(sprite.update(dt)))))
    })?;
    row("Draw {} sprites", 10_000, |count| {
        let sprites = crowd(count, screen)?;
        Ok(time_drawing(|canvas| sprites.iter().for_each(|sprite| sprite.draw(canvas, black_box(0.5)))))
    })
}

fn time_tweens() -> Outcome {
    let create_tween = |index: usize| Tween::new(vec2(0.0, 0.0), vec2(index as f32, 9.0), ms(900_000), Ease::QuadOut);
    let create_sequence = |count| (1..count).map(create_tween).fold(create_tween(0), Tween::then_play);
    let time_advance = |mut tweens: Vec<Tween<Vec2>>| {
        let dt = black_box(Duration::from_micros(1));
        Ok(time(|| tweens.iter_mut().for_each(|tween| _ = black_box((tween.advance(dt), tween.get_value())))))
    };
    row("Advance and read {} tweens", 10_000, |count| time_advance((0..count).map(create_tween).collect()))?;
    row("Advance and read 1,000 repeating sequences of {} segments", 100, |count| {
        time_advance(vec![create_sequence(count).repeat_forever(); 1000])
    })?;
    row("Build a sequence of {} segments", 100, |count| Ok(time(|| create_sequence(count))))?;
    row("Advance {} springs", 10_000, |count| {
        let mut springs = vec![Spring::new(vec2(0.0, 0.0), ms(300), 0.5); count];
        springs.iter_mut().for_each(|spring| spring.target.x = 1.0);
        Ok(time(|| springs.iter_mut().for_each(|spring| _ = black_box(spring.advance(black_box(TICK))))))
    })?;
    row("Advance {} repeating timers", 10_000, |count| {
        let mut timers: Vec<_> = (0..count as u64).map(|index| Timer::new_repeating(ms(100 + index % 900))).collect();
        Ok(time(|| timers.iter_mut().map(|timer| timer.advance_and_count(black_box(TICK))).sum::<u32>()))
    })
}

fn broad_phase() -> Outcome {
    let mut broad = BroadPhase::new();
    let one_in_a_square_of_40 = |count: usize| crowd(count, Vec2::repeat(40.0 * (count as f32).sqrt()));
    row("Broad phase: {} rectangles, at one density", 10_000, |count| {
        let bounds: Vec<Rect> = one_in_a_square_of_40(count)?.iter().map(Sprite::bounds).collect();
        Ok(time(|| broad.pairs(bounds.iter().copied()).len()))
    })?;
    row("Broad phase: {} rectangles in a column, and one of unbounded height", 10_000, |count| {
        let column = (0..count).map(|index| Rect::new(0.0, index as f32 * 12.0, 10.0, 10.0));
        let bounds: Vec<_> = column.chain([Rect::new(20.0, 0.0, 10.0, f32::MAX)]).collect();
        Ok(time(|| broad.pairs(bounds.iter().copied()).len()))
    })?;
    row("Rebuild a spatial hash of {} points and separate them all, at one density", 10_000, |count| {
        let (mut hash, rng) = (engine::SpatialHash::new(16.0), &mut Rng::with_seed(1));
        let points: Vec<_> = (0..count).map(|_| somewhere(rng, Vec2::repeat(10.0 * (count as f32).sqrt()))).collect();
        Ok(time(|| {
            hash.rebuild(points.iter().copied());
            (0..count).map(|index| hash.compute_separation(index, 10.0)).sum::<Vec2>()
        }))
    })?;
    for (name, shape) in [("rectangular", None), ("round", Some(engine::Shape::circle([8.0, 8.0], 8.0)))] {
        row(&format!("All collisions of {{}} {name} sprites, at one density"), 10_000, |count| {
            let mut sprites = one_in_a_square_of_40(count)?;
            sprites.iter_mut().for_each(|sprite| sprite.shape.clone_from(&shape));
            Ok(time(|| broad.overlapping(&sprites, Sprite::collider).len()))
        })?;
    }
    Ok(())
}

/// The mean time of a test against a turned copy of `b` on a ring round `a`, where their bounds mostly overlap.
fn pair(a: Collider, b: Collider) -> f64 {
    let place =
        |n: u8| Transform::rotation(f32::from(n) * TAU / 32.0) * Transform::translation([a.bounds().w * 0.9, 0.0]);
    let others: Vec<Collider> = (0..32).map(|n| b.transformed(place(n))).collect();
    time(|| others.iter().filter(|&&other| black_box(a).overlaps(other)).count()) / 32.0
}

/// Its points lie 16 and 12 from the origin, in turn.
fn star(corners: usize) -> impl Iterator<Item = Vec2> {
    (0..corners).map(move |n| Transform::rotation(n as f32 * TAU / corners as f32).apply([[16.0, 12.0][n % 2], 0.0]))
}

fn disc(side: usize) -> Result<Texture> {
    let circle = Collider::circle([side as f32 / 2.0; 2], side as f32 / 2.0);
    let color = |x: u32, y: u32| Color::WHITE.faded(circle.contains([x as f32, y as f32]).into());
    Ok(Image::from_fn(side as u32, side as u32, color)?.into())
}

fn shapes() -> Outcome {
    let circle = |side: usize| Collider::circle([0.0, 0.0], side as f32 / 2.0);
    let square = |side: usize| Collider::from(Rect::centered([0.0, 0.0], [side as f32; 2]));
    let ellipse = |side| circle(side).transformed(Transform::scaling([1.0, 0.6]));
    row("A pair of rotated rectangles, {} px wide", 32, |side| Ok(pair(square(side), square(side))))?;
    row("A pair of circles, {} px wide", 32, |side| Ok(pair(circle(side), circle(side))))?;
    row("A pair of ellipses, {} px wide", 32, |side| Ok(pair(ellipse(side), ellipse(side))))?;
    row("A circle and a rotated rectangle, {} px wide", 32, |side| Ok(pair(circle(side), square(side))))?;
    row("A pair of concave polygons of {} vertices", 16, |corners| {
        let star = Polygon::new(star(corners))?;
        Ok(pair((&star).into(), (&star).into()))
    })?;
    row("Make a concave polygon of {} vertices", 16, |corners| try_time(|| Polygon::new(star(corners))))?;
    row("A pair of rotated pixel shapes of {} pixels", 1024, |pixels| {
        let disc = disc(pixels.isqrt())?;
        let disc = Collider::pixels(&disc).transformed(Transform::translation(disc.size() / -2.0));
        Ok(pair(disc, disc))
    })?;
    row("A slanted ray at a pixel shape {} px wide", 100, |side| {
        let disc = disc(side)?;
        Ok(time(|| Collider::pixels(&disc).cast(black_box(Segment::new([0.0, 0.0], disc.size())))))
    })
}

/// Scattered cells over rolling ground, with a platform in each 25 columns.
fn country(columns: usize) -> Result<Terrain> {
    let (rng, width) = (&mut Rng::with_seed(2), columns as f32 * 16.0);
    let kinds = [Cell::SOLID, Cell::ONE_WAY, Cell::slope(0.0, 1.0)];
    let cell = |_, _| kinds.get(rng.usize(0..60)).copied().unwrap_or_default();
    let mut terrain = Terrain::from_fn(Rect::new(0.0, 0.0, width, 480.0), [columns as u32, 30], cell)?;
    let wave = Bezier::cubic([0.0, 540.0], [130.0, 420.0], [270.0, 660.0], [400.0, 540.0]);
    terrain.add_curves((0..columns / 25).map(|n| wave.offset([n as f32 * 400.0, 0.0])));
    for _ in 0..columns / 25 {
        terrain.add_platform(Rect::at(somewhere(rng, vec2(width, 400.0)), [48.0, 8.0]));
    }
    Ok(terrain)
}

/// One tick of bodies that run to and fro, and jump now and then.
fn bodies(count: usize, columns: usize) -> Outcome<f64> {
    let (terrain, rng) = (country(columns)?, &mut Rng::with_seed(3));
    let start = |_| Body::new(somewhere(rng, vec2(columns as f32 * 12.0, 480.0)) + vec2(500.0, 0.0), [12.0, 20.0]);
    let (mut bodies, mut ticks): (Vec<Body>, _) = ((0..count).map(start).collect(), 0);
    let mut tick = || {
        ticks += 1;
        for body in &mut bodies {
            let jump = body.is_on_ground() && rng.u8(0..60) == 0;
            body.velocity = vec2([180.0, -180.0][ticks / 60 % 2], if jump { -300.0 } else { body.velocity.y + 15.0 });
            body.step(&terrain, TICK);
        }
    };
    (0..120).for_each(|_| tick());
    Ok(time(tick))
}

/// Times one tick of platforms that swing out of phase, at one density.
fn time_moving_platforms(count: usize) -> Outcome<f64> {
    let (mut terrain, side, mut tick_count) = (Terrain::default(), count.isqrt(), 0);
    let create_rider = |index: usize| {
        let corner = vec2((index % side) as f32, (index / side) as f32) * 150.0;
        (terrain.add_platform(Rect::at(corner, [48.0, 8.0])), corner, Body::new(corner + vec2(24.0, 0.0), [12.0, 20.0]))
    };
    let mut riders: Vec<_> = (0..count).map(create_rider).collect();
    let mut tick = || {
        for (index, (platform, corner, _)) in riders.iter().enumerate() {
            let phase = tick_count as f32 * (0.03 + (index % 7) as f32 * 0.004);
            terrain.move_platform(*platform, corner + vec2(40.0, 20.0) * phase.sin());
        }
        for (_, _, body) in &mut riders {
            body.velocity.y += 15.0;
            body.step(&terrain, TICK);
        }
        tick_count += 1;
    };
    // The mean of many ticks, since some need more updates of the index than others.
    Ok(time(|| (0..20).for_each(|_| tick())) / 20.0)
}

fn terrain() -> Outcome {
    row("Step {} bodies", 100, |count| bodies(count, 400))?;
    row("Step 100 bodies in a level of {} columns", 400, |columns| bodies(100, columns))?;
    row("Move {} platforms and step a body on each", 1000, time_moving_platforms)?;
    row("Add, hit and remove a curve among {}", 1024, |count| {
        let create_curve = |index: usize| {
            Bezier::quadratic([0.0, 0.0], [200.0, -80.0], [400.0, 0.0]).offset([index as f32 * 400.0, 0.0])
        };
        let mut terrain = Terrain::default();
        (0..count).for_each(|index| _ = terrain.add_curves([create_curve(index)]));
        let x = count as f32 * 400.0 + 100.0;
        try_time(|| {
            let line = terrain.add_curves([create_curve(count)]);
            let hit = terrain.cast(Segment::new([x, -99.0], [x, 9.0]));
            hit.filter(|_| terrain.remove_ground(line)).ok_or("the ray missed the curve")
        })
    })?;
    row("Build a level of {} columns", 400, |columns| {
        let down = Segment::new([50.0, 490.0], [50.0, 900.0]);
        try_time(|| country(columns).map(|terrain| terrain.cast(down)))
    })?;
    row("100 rays of 300 px in a level of {} columns", 400, |columns| {
        let (terrain, rng) = (country(columns)?, &mut Rng::with_seed(4));
        let mut ray = || {
            let from = somewhere(rng, vec2(columns as f32 * 16.0, 500.0));
            Segment::new(from, from + Transform::rotation(rng.f32() * TAU).apply([300.0, 0.0]))
        };
        Ok(time(|| (0..100).filter_map(|_| terrain.cast(ray())).count()))
    })
}

/// Three curves to a slope, and two slopes to a peak.
fn skyline(curves: usize, seed: u64) -> Vec<Bezier> {
    MountainRange { seed, peaks: curves as u32 / 6, width: curves as f32 * 50.0, ..MountainRange::default() }.curves()
}

fn flat_skyline(segments: usize, seed: u64) -> Polyline {
    Polyline::new(skyline(segments / 30, seed).iter().flat_map(|curve| curve.flatten().points()[..30].to_vec()))
}

fn curves() -> Outcome {
    row("Flatten {} curves to 0.1 px", 30, |count| {
        let curves = skyline(count, 1);
        Ok(time(|| curves.iter().map(|curve| curve.flatten_within(0.1).points().len()).sum::<usize>()))
    })?;
    row("Cross a segment with {} curves", 30, |count| {
        let (curves, level) = (skyline(count, 1), Segment::new([0.0, 80.0], [1e5, 80.0]));
        Ok(time(|| curves.iter().map(|curve| curve.crossings(level).len()).sum::<usize>()))
    })?;
    row("Cross two polylines of {} segments", 900, |segments| {
        let [a, b] = [1, 2].map(|seed| flat_skyline(segments, seed));
        Ok(time(|| a.crossings(&b)))
    })?;
    row("A height on a polyline of {} segments", 900, |segments| {
        let line = flat_skyline(segments, 1);
        Ok(time(|| line.height_at(black_box(777.0))))
    })
}

/// Each is also drawn, since a mesh is cut into triangles at its first draw.
fn meshes() -> Outcome {
    let outline = |curves| skyline(curves, 1).into_iter().fold(Path::new(), Path::curve);
    row("Build a mesh: fill {} curves", 30, |count| {
        let path = outline(count).close();
        Ok(time_drawing(|canvas| _ = canvas.mesh(&Mesh::builder().fill(&path, Color::WHITE).build(), [0.0; 2])))
    })?;
    for (name, dashes) in [("stroke", vec![]), ("dash", vec![6.0, 6.0])] {
        row(&format!("Build a mesh: {name} {{}} curves"), 30, |count| {
            let (path, stroke) = (outline(count), Stroke { dashes: dashes.clone(), ..2.0.into() });
            let build = || Mesh::builder().stroke(&path, stroke.clone(), Color::WHITE).build();
            Ok(time_drawing(|canvas| _ = canvas.mesh(&build(), [0.0; 2])))
        })?;
    }
    let backdrop = |mountains: usize, curves| -> Backdrop {
        (0..mountains as u64).map(|seed| Mountain::new(Color::WHITE, skyline(curves, seed))).collect()
    };
    row("Generate and build a mountain of {} curves", 30, |curves| {
        Ok(time_drawing(|canvas| backdrop(1, curves).draw(canvas, [0.0; 2])))
    })?;
    row("Paint the ground of a level of {} columns", 400, |columns| {
        let wave = Bezier::cubic([0.0, 540.0], [330.0, 420.0], [670.0, 660.0], [900.0, 540.0]);
        let ridges: Vec<_> = (0..columns / 25).map(|n| vec![wave.offset([n as f32 * 1000.0, 0.0])]).collect();
        let cell = |column, row| if (column / 4 + row * 3) % 11 == 0 { GroundCell::Rock } else { GroundCell::Open };
        Ok(time_drawing(|canvas| Ground::paint([Color::WHITE; 4], [columns as i32, 30], cell, &ridges).draw(canvas)))
    })?;
    row("Draw a backdrop of {} mountains", 6, |mountains| {
        let backdrop = backdrop(mountains, 30);
        Ok(time_drawing(|canvas| backdrop.draw(canvas, [300.0, 0.0])))
    })
}

fn particles() -> Outcome {
    let style = ParticleStyle { life: 4.0..4.0, ..ParticleStyle::snow() };
    let snow =
        |count: usize| Particles::weather(style.clone(), 5, Rect::new(0.0, 0.0, 1280.0, 720.0), count as f32 / 4.0);
    row("Update {} particles", 2000, |count| {
        let mut snow = snow(count);
        Ok(time(|| snow.update(TICK)))
    })?;
    row("Draw {} particles", 2000, |count| {
        let snow = snow(count);
        Ok(time_drawing(|canvas| snow.draw(canvas, 0.5)))
    })
}

/// A road map of levels in one line.
fn chain(count: usize) -> String {
    let levels = (0..count).map(|n| format!("[[level]]\nname = '{n}'\nat = [{}, 0]\n", n * 50));
    levels.chain((1..count).map(|n| format!("[[road]]\nfrom = '{}'\nto = '{n}'\n", n - 1))).collect()
}

fn road_map() -> Outcome {
    let finished = |count: usize| -> Result<RoadMap> {
        let mut map = RoadMap::parse(&chain(count), "chain")?;
        (0..count).try_for_each(|level| map.finish(&level.to_string()))?;
        Ok(map)
    };
    row("Read a road map of {} levels", 20, |count| {
        let text = chain(count);
        try_time(|| RoadMap::parse(&text, "chain"))
    })?;
    row("Read it, and finish all {} levels", 20, |count| try_time(|| finished(count)))?;
    row("Walk across a road map of {} levels", 20, |count| {
        let (mut map, last) = (finished(count)?, (count - 1).to_string());
        try_time(|| map.place_marker("0").map(|()| map.walk_to(&last) && map.update(Duration::MAX).is_some()))
    })?;
    row("Draw a road map of {} levels", 20, |count| {
        let (map, piece) = (finished(count)?, Sprite::from(State::still(&disc(16)?)));
        let [road, locked, open, finished] = [(); 4].map(|()| piece.clone());
        let art = RoadMapArt { road, closed_road: None, joint: Some(piece), locked, open, finished };
        Ok(time_drawing(|canvas| map.draw(canvas, &art)))
    })
}

fn main() -> Outcome {
    heading();
    [time_tweens, sprites, broad_phase, shapes, terrain, curves, meshes, particles, road_map]
        .into_iter()
        .try_for_each(|part| part())
}

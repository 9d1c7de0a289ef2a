use crate::{painted, seeded};
use engine::display::Texture;
use engine::{Collider, Color, Polygon, Rect, Segment, Transform, Vec2, vec2};
use proptest::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// A U of 30 x 30 with a gap from x = 10 to 20, open at the top.
fn cup() -> Polygon {
    let corners = [[0, 0], [10, 0], [10, 20], [20, 20], [20, 0], [30, 0], [30, 30], [0, 30]];
    Polygon::new(corners.map(|corner| corner.map(|part| part as f32))).unwrap()
}

fn cup_pixels() -> Texture {
    painted(30, 30, |x, y| if (10..20).contains(&x) && y < 20 { Color::TRANSPARENT } else { Color::WHITE })
}

#[test]
fn shapes_that_only_share_an_edge_do_not_collide() {
    let (polygon, pixels) = (cup(), cup_pixels());
    let square = Rect::new(0.0, 0.0, 30.0, 30.0);
    let shapes = [square.into(), Collider::circle([15.0, 15.0], 15.0), (&polygon).into(), Collider::pixels(&pixels)];
    for (a, b) in shapes.iter().flat_map(|a| shapes.map(|b| (a, b))) {
        for world in [
            Transform::IDENTITY,
            Transform::translation([900.3, 70.1]) * Transform::rotation(FRAC_PI_2),
            Transform::rotation(0.7),
        ] {
            let meets = |x| a.transformed(world).overlaps(b.transformed(world * Transform::translation([x, 0.0])));
            assert!(!meets(30.0) && meets(29.99), "{a:?} and {b:?} under {world:?}");
        }
    }
}

#[test]
fn the_hollow_of_a_concave_shape_is_empty() {
    let (polygon, pixels) = (cup(), cup_pixels());
    for cup in [Collider::from(&polygon), Collider::pixels(&pixels)] {
        assert!(!cup.overlaps(Rect::new(10.0, 0.0, 10.0, 20.0)) && !cup.overlaps(Collider::circle([15.0, 15.0], 5.0)));
        assert!(cup.overlaps(Rect::new(10.0, 0.0, 10.0, 20.5)) && cup.overlaps(Rect::new(2.0, 2.0, 1.0, 1.0)));
        assert!(!cup.contains([15.0, 10.0]) && cup.contains([15.0, 25.0]));
    }
}

#[test]
fn the_corner_of_a_circles_square_is_a_miss() {
    let circle = Collider::circle([10.0, 10.0], 10.0);
    assert!(!circle.contains([2.0, 2.0]) && circle.contains([3.0, 3.0]));
    assert!(!circle.overlaps(Rect::new(0.0, 0.0, 2.0, 2.0)) && circle.overlaps(Rect::new(0.0, 0.0, 3.0, 3.0)));
}

#[test]
fn shapes_with_no_area_meet_nothing() {
    let all = Rect::new(-50.0, -50.0, 100.0, 100.0);
    let flattened = Collider::from(all).transformed(Transform::rotation(1.0) * Transform::scaling([0.0, 1.0]));
    let circles = [0.0, -4.0, f32::NAN].map(|radius| Collider::circle([0.0, 0.0], radius));
    for nothing in circles.into_iter().chain([
        Rect::new(5.0, 5.0, -9.0, -9.0).into(),
        Rect { x: f32::NAN, ..all }.into(),
        flattened,
    ]) {
        assert!(!nothing.overlaps(all) && !Collider::from(all).overlaps(nothing) && !nothing.contains([0.0, 0.0]));
    }
}

#[test]
fn a_polygon_needs_an_area_and_real_corners() {
    assert!(Polygon::new([[0.0; 2]; 0]).is_err());
    assert!(Polygon::new([[0.0, 0.0], [5.0, 5.0], [9.0, 9.0]]).unwrap_err().to_string().contains("no area"));
    assert!(Polygon::new([[0.0, 0.0], [5.0, f32::NAN], [9.0, 0.0]]).unwrap_err().to_string().contains("NaN"));
}

#[test]
fn a_ray_tells_where_and_how_it_hits() {
    let (polygon, pixels) = (cup(), cup_pixels());
    let down = Segment::new([15.0, -20.0], [15.0, 60.0]);
    let floor = Rect::new(0.0, 20.0, 30.0, 5.0);
    for shape in [floor.into(), Collider::circle([15.0, 25.0], 5.0), (&polygon).into(), Collider::pixels(&pixels)] {
        let hit = shape.cast(down).unwrap();
        assert!((hit.t - 0.5).abs() < 1e-6 && (hit.point - vec2(15.0, 20.0)).norm() < 1e-4, "{hit:?}");
        assert_eq!(hit.normal, vec2(0.0, -1.0));
        assert_eq!(shape.cast(Segment::new([15.0, -20.0], [15.0, 19.0])), None);
        assert_eq!(shape.cast(Segment::new([15.0, 22.0], [15.0, 22.0])).unwrap().t, 0.0);
    }
}

#[test]
fn a_long_slanted_ray_finds_the_first_opaque_pixel_on_its_way() {
    let dots =
        painted(600, 600, |x, y| Color::WHITE.faded([(300, 100), (450, 150), (20, 500)].contains(&(x, y)).into()));
    let (ray, dots) = (Segment::new([-3000.0, -999.5], [3000.0, 1000.5]), Collider::pixels(&dots));
    let hit = dots.cast(ray).unwrap();
    assert!((hit.point - vec2(300.0, 100.5)).norm() < 0.01 && hit.normal == vec2(-1.0, 0.0), "{hit:?}");
    let back = dots.cast(Segment::new(ray.to, ray.from)).unwrap();
    assert!((back.point.x - 451.0).abs() < 0.01, "{back:?}");
}

#[test]
fn a_search_through_a_picture_that_repeats_without_end_ends() {
    let mut wall = engine::Sprite::from(engine::State::still(&painted(4, 4, |_, _| Color::TRANSPARENT)));
    (wall.size, wall.shape) = (Some(vec2(1e30, 1e30)), Some(engine::Shape::Pixels));
    wall.set_repeat([4.0, 4.0]).unwrap();
    assert!(!wall.overlaps(&wall));
    assert_eq!(wall.collider().cast(Segment::new([0.0, 0.0], [1e5, 1e5])), None);
}

#[test]
fn shapes_under_strange_transforms_still_give_sane_answers() {
    let (polygon, pixels) = (cup(), cup_pixels());
    let shapes = [
        Rect::new(0.0, 0.0, 9.0, 9.0).into(),
        Collider::circle([5.0; 2], 5.0),
        (&polygon).into(),
        Collider::pixels(&pixels),
    ];
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, 1e-30, 1e30, f32::MAX] {
        let maps = [Transform::scaling([bad, 1.0]), Transform::rotation(bad), Transform::translation([1.0, bad])];
        let strange: Vec<_> = maps.iter().flat_map(|&map| shapes.map(|shape| shape.transformed(map))).collect();
        for shape in &strange {
            for other in strange.iter().chain(&shapes) {
                assert!(!shape.overlaps(*other) || shape.bounds().overlaps(other.bounds()));
            }
            assert!(!shape.contains([bad, 2.0]) || bad.is_finite());
            for ray in [Segment::new([-5.0, 3.0], [50.0, 9.0]), Segment::new([bad, -1.0], [4.0, bad])] {
                assert!(shape.cast(ray).is_none_or(|hit| (0.0..=1.0).contains(&hit.t)));
            }
        }
    }
}

/// A shape within 16 x 16, which can also tell by its own arithmetic whether it holds a point.
#[derive(Clone, Debug)]
enum Form {
    Rect(Rect),
    Circle(f32),
    Polygon(Polygon),
    Pixels(Texture),
}

#[derive(Clone, Debug)]
struct Placed(Form, Transform);

impl Placed {
    fn collider(&self) -> Collider<'_> {
        let local = match &self.0 {
            Form::Rect(rect) => (*rect).into(),
            Form::Circle(radius) => Collider::circle([8.0, 8.0], *radius),
            Form::Polygon(polygon) => polygon.into(),
            Form::Pixels(texture) => Collider::pixels(texture),
        };
        local.transformed(self.1)
    }

    /// Points all along a polygon's edges.
    fn outline(&self) -> impl Iterator<Item = Vec2> {
        let corners = if let Form::Polygon(polygon) = &self.0 { polygon.points() } else { &[] };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.flat_map(|(a, b)| (0..500).map(|step| self.1.apply(a.lerp(b, step as f32 / 500.0))))
    }

    fn oracle(&self) -> impl Fn(Vec2) -> bool {
        let back = self.1.inverse().unwrap();
        move |point| {
            let at = back.apply(point);
            match &self.0 {
                Form::Rect(rect) => rect.contains(at),
                Form::Circle(radius) => (at.x - 8.0).hypot(at.y - 8.0) < *radius,
                Form::Pixels(texture) => at.min() >= 0.0 && texture.alpha_at(at.x as u32, at.y as u32) >= 128,
                Form::Polygon(polygon) => {
                    let edges = polygon.points().iter().zip(polygon.points().iter().cycle().skip(1));
                    let straddling = edges.filter(|(a, b)| (a.y > at.y) != (b.y > at.y));
                    straddling.filter(|(a, b)| at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)).count() % 2 == 1
                }
            }
        }
    }
}

fn any_shape(kind: usize) -> impl Strategy<Value = Placed> {
    let form = match kind {
        0 => (2.0..16f32, 2.0..16f32).prop_map(|(w, h)| Form::Rect(Rect::centered([8.0, 8.0], [w, h]))).boxed(),
        1 => (2.0..8f32).prop_map(Form::Circle).boxed(),
        2 => prop::collection::vec([0.0..16f32, 0.0..16f32], 3..9)
            .prop_map(|corners| Form::Polygon(Polygon::new(corners).unwrap()))
            .boxed(),
        _ => prop::collection::vec(0..170u8, 16)
            .prop_map(|alphas| {
                Form::Pixels(painted(16, 16, |x, y| Color::rgba(9, 9, 9, alphas[(y / 4 * 4 + x / 4) as usize])))
            })
            .boxed(),
    };
    let scale = || prop_oneof![Just(1.0), 0.5..1.5f32, -1.5..-0.5f32];
    (form, [-6.0..6f32, -6.0..6f32], prop_oneof![Just(0.0), 0.0..TAU], [scale(), scale()]).prop_map(
        |(form, at, turn, scale)| {
            let centered = Transform::scaling(scale) * Transform::translation([-8.0, -8.0]);
            Placed(form, Transform::translation(at) * Transform::rotation(turn) * centered)
        },
    )
}

/// The middles of the pixels of this size that cover an area.
fn pixels(area: Rect, size: f32) -> impl Iterator<Item = Vec2> {
    let (columns, rows) = ((area.w / size) as u32 + 1, (area.h / size) as u32 + 1);
    (0..rows).flat_map(move |y| (0..columns).map(move |x| area.min() + vec2(x as f32 + 0.5, y as f32 + 0.5) * size))
}

const WORLD: Rect = Rect::new(-24.0, -24.0, 48.0, 48.0);

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn every_pair_agrees_with_its_pixels((a, b) in (0..4usize, 0..4usize).prop_flat_map(|(a, b)| (any_shape(a), any_shape(b)))) {
        let (in_a, in_b) = (a.oracle(), b.oracle());
        let share_a_pixel = |area, size| pixels(area, size).any(|point| in_a(point) && in_b(point));
        let found = a.collider().overlaps(b.collider());
        prop_assert_eq!(found, b.collider().overlaps(a.collider()));
        if found {
            // A thin overlap takes finer pixels to see, and a polygon's spike can be thinner than any.
            let shared = a.collider().bounds().intersection(b.collider().bounds()).unwrap();
            let sliver = a.outline().any(&in_b) || b.outline().any(&in_a);
            prop_assert!(sliver || [0.25, 0.03, 0.004].into_iter().any(|size| share_a_pixel(shared, size)));
        } else {
            prop_assert!(!share_a_pixel(WORLD, 0.25));
        }
    }

    #[test]
    fn points_and_rays_agree_with_pixels(shape in (0..4usize).prop_flat_map(any_shape), ends in prop::array::uniform4(-20.0..20f32)) {
        let (inside, ray) = (shape.oracle(), Segment::new([ends[0], ends[1]], [ends[2], ends[3]]));
        let hit = shape.collider().cast(ray);
        for t in (0..=200).map(|step| step as f32 / 200.0) {
            prop_assert_eq!(shape.collider().contains(ray.at(t)), inside(ray.at(t)));
            prop_assert!(!inside(ray.at(t)) || hit.is_some_and(|hit| hit.t <= t + 1e-4));
        }
        if let Some(hit) = hit.filter(|hit| hit.t > 0.0) {
            prop_assert!(inside(hit.point - hit.normal * 1e-4) && !inside(hit.point + hit.normal * 1e-4), "{hit:?}");
        }
    }
}

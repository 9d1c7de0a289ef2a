//! With tiles of 16 px it runs at 132 px/s, jumps at 328 px/s, and gravity is 1000 px/s².

use crate::{level, standing};
use engine::{Body, Controls, Moves, Platformer, Stride, Terrain, ms, vec2};

const REST: Controls = Controls { steer: 0.0, jump: false, hold: false, drop: false };
const RIGHT: Controls = Controls { steer: 1.0, ..REST };
const JUMP: Controls = Controls { jump: true, hold: true, ..REST };
const HOLD: Controls = Controls { hold: true, ..REST };

struct Run {
    hero: Platformer,
    terrain: Terrain,
}

impl Run {
    fn new(terrain: Terrain, body: Body) -> Self {
        Self { hero: Platformer::new(body, Moves::for_tile(16.0)), terrain }
    }

    /// Standing at (0, 0), on ground that ends at x = `edge`.
    fn on_ground(edge: f32) -> Self {
        let mut terrain = Terrain::default();
        terrain.add_ground([[-1000.0, 0.0], [edge, 0.0]]);
        let body = standing(&terrain, [0.0, 0.0]);
        Self::new(terrain, body)
    }

    fn in_the_air() -> Self {
        Self::new(Terrain::default(), Body::new([0.0, 0.0], [8.0, 14.0]))
    }

    /// So many milliseconds, one at a time. Returns the last stride.
    fn play(&mut self, milliseconds: u32, controls: Controls) -> Stride {
        (0..milliseconds).fold(Stride::Stand, |_, _| self.hero.step(&self.terrain, controls, ms(1)))
    }

    /// The height at which it stops rising.
    fn peak(&mut self, controls: Controls) -> f32 {
        assert!((0..2000).any(|_| self.play(1, controls) != Stride::Rise));
        -self.hero.body.feet().y
    }
}

#[track_caller]
fn assert_about(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.5, "{found} is not {expected}");
}

#[test]
fn it_speeds_up_to_a_run_and_stops_by_its_grip() {
    let mut run = Run::on_ground(1000.0);
    assert_eq!(run.play(50, RIGHT), Stride::Run);
    assert_about(run.hero.body.velocity.x, 1280.0 * 0.05);
    run.play(500, RIGHT);
    assert_eq!(run.hero.body.velocity.x, 132.0);
    let from = run.hero.body.feet().x;
    assert_eq!(run.play(200, REST), Stride::Stand);
    assert_about(run.hero.body.feet().x - from, 132.0 * 132.0 / (2.0 * 1280.0));
}

#[test]
fn a_jumps_height_follows_the_key_and_a_launch_does_not() {
    let [mut held, mut tapped, mut thrown] = [(); 3].map(|()| Run::on_ground(1000.0));
    assert_eq!([held.play(1, JUMP), tapped.play(1, JUMP)], [Stride::Jump; 2]);
    // Below 0.135 of the jump's speed, half the gravity doubles what is left of the rise.
    assert_about(held.peak(HOLD), 328.0 * 328.0 / 2000.0 * (1.0 + 0.135 * 0.135));
    assert_about(tapped.peak(REST), 328.0 * 328.0 / (2000.0 * 2.6));
    thrown.hero.launch(400.0);
    assert_about(thrown.peak(REST), 400.0 * 400.0 / 2000.0);
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_an_edge() {
    for (late, stride) in [(95, Stride::Jump), (105, Stride::Fall)] {
        let mut run = Run::on_ground(20.0);
        assert!((0..1000).any(|_| run.play(1, RIGHT) == Stride::Fall));
        run.play(late, RIGHT);
        assert_eq!(run.play(1, JUMP), stride);
    }
}

#[test]
fn a_press_waits_110_ms_for_the_ground() {
    // A fall of 20 px takes 200 ms.
    for (early, jumps) in [(100, true), (120, false)] {
        let mut run = Run::on_ground(1000.0);
        run.hero.body.teleport([0.0, -20.0]);
        run.play(200 - early, REST);
        run.play(1, Controls { jump: true, ..REST });
        assert_eq!((0..300).any(|_| run.play(1, REST) == Stride::Jump), jumps);
    }
}

#[test]
fn it_slides_down_a_wall_and_kicks_off_it_unless_that_is_turned_off() {
    let at_wall = || Run::new(level(&[" #"; 40]), Body::new([12.0, 20.0], [8.0, 14.0]));
    let mut run = at_wall();
    assert_eq!(run.play(500, RIGHT), Stride::Slide);
    assert_about(run.hero.body.velocity.y, 352.0 / 6.0);
    assert_eq!(run.play(1, Controls { steer: 1.0, ..JUMP }), Stride::Jump);
    assert_eq!((run.hero.body.velocity, run.hero.faces_left), (vec2(-140.0, -308.0), true));

    let mut run = at_wall();
    run.hero.moves.wall_jump = None;
    assert_eq!([run.play(500, RIGHT), run.play(1, JUMP)], [Stride::Fall; 2]);
    assert_eq!(run.hero.body.velocity.y, 352.0);
}

#[test]
fn it_drops_through_a_one_way_cell_only_while_it_does_not_steer() {
    let terrain = level(&["----"]);
    let body = standing(&terrain, [20.0, 0.0]);
    let mut run = Run::new(terrain, body);
    assert_eq!(run.play(50, Controls { drop: true, ..RIGHT }), Stride::Run);
    assert_eq!(run.play(50, Controls { drop: true, ..REST }), Stride::Fall);
}

#[test]
fn wind_carries_it_in_the_air_and_a_quarter_as_much_on_the_ground() {
    for (mut run, carried) in [(Run::in_the_air(), 80.0), (Run::on_ground(1000.0), 20.0)] {
        run.hero.wind.x = 80.0;
        run.play(1000, REST);
        assert_about(run.hero.body.feet().x, carried);
    }
}

#[test]
fn against_a_wind_of_its_own_speed_it_holds_its_place() {
    let mut run = Run::in_the_air();
    (run.hero.body.velocity.x, run.hero.wind.x) = (132.0, -132.0);
    run.play(1000, RIGHT);
    assert_eq!(run.hero.body.feet().x, 0.0);
}

#[test]
fn steering_that_is_no_number_is_none() {
    let mut run = Run::on_ground(1000.0);
    assert_eq!(run.play(100, Controls { steer: f32::NAN, ..REST }), Stride::Stand);
    assert_eq!(run.hero.body.feet(), vec2(0.0, 0.0));
}

#[test]
fn strange_numbers_leave_it_a_real_velocity() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -3.0, f32::MAX] {
        let mut run = Run::on_ground(1000.0);
        (run.hero.moves, run.hero.wind) = (Moves::for_tile(bad), vec2(bad, bad));
        run.hero.launch(bad);
        for dt in [ms(16), ms(0), std::time::Duration::MAX] {
            run.hero.step(&run.terrain, Controls { steer: bad, drop: true, ..JUMP }, dt);
            assert!(run.hero.body.velocity.iter().all(|speed| speed.is_finite()), "{bad}");
        }
    }
}

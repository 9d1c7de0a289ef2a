//! A body on tiles, slopes, a lift and a Bezier hill, with a follow camera, dust and snow.
//! Arrow keys run, Space jumps (off walls too), and Down drops through a thin floor.

use engine::{
    App, Bezier, Body, Canvas, Cell, Color, FollowCamera, Frame, Gradient, Key, Mesh, ParticleStyle, Particles, Path,
    PlatformId, Rect, Result, Scene, Side, Terrain, Tick, ms, vec2,
};

const LEVEL: [&str; 12] = [
    "#                                                              #",
    "#                                                              #",
    "#                                                              #",
    "#                                                              #",
    "#                                                         #    #",
    "#                                                         #    #",
    "#        ----                                             #    #",
    "#                                                         #    #",
    "#    ---                                                       #",
    "#           /##\\                                               #",
    "#          /####\\                                              #",
    "###################                               ##############",
];
const TILE: f32 = 24.0;
const AREA: Rect = Rect::new(0.0, 0.0, 64.0 * TILE, 12.0 * TILE);
const ROCK: Color = Color::hex(0x2a2f52);

struct Run {
    terrain: Terrain,
    lift: PlatformId,
    hero: Body,
    follow: FollowCamera,
    dust: Particles,
    snow: Particles,
    scenery: Mesh,
    sky: Gradient,
}

impl Scene for Run {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        let Self { terrain, hero, .. } = self;
        terrain.move_platform(self.lift, [360.0 + 40.0 * tick.input.time().as_secs_f32().sin(), 120.0]);

        let steer = f32::from(tick.input.held(Key::Right)) - f32::from(tick.input.held(Key::Left));
        let grip = 1200.0 * tick.seconds();
        hero.velocity.x += (steer * 200.0 - hero.velocity.x).clamp(-grip, grip);
        hero.velocity.y += 1200.0 * tick.seconds();
        if tick.input.pressed(Key::Space) {
            let wall = [Side::Left, Side::Right].into_iter().find_map(|side| hero.probe(terrain, side, 3.0));
            if hero.is_on_ground() {
                hero.velocity.y = -440.0;
            } else if let Some(wall) = wall {
                hero.velocity = vec2(wall.normal.x * 300.0, -400.0);
            }
        } else if tick.input.pressed(Key::Down) {
            hero.drop_through(terrain);
        }

        if let Some(speed) = hero.step(terrain, tick.dt).landed {
            self.dust.burst(hero.feet(), speed as usize / 30);
            self.follow.shake((speed - 450.0) / 50.0, ms(250));
        }
        self.follow.update(hero.feet(), hero.velocity, tick.dt);
        self.snow.area = self.follow.visible().grown(20.0);
        self.snow.update(tick.dt);
        self.dust.update(tick.dt);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.rect(Rect::at([0.0, 0.0], canvas.size()), &self.sky);
        canvas.with_camera(&self.follow.camera(frame.blend), |canvas| {
            canvas.mesh(&self.scenery, [0.0, 0.0]);
            canvas.rect(self.terrain.platform_at(self.lift, frame.blend), ROCK).rounded(4.0);
            let size = self.hero.rect().size();
            let middle = self.hero.feet_at(frame.blend) - vec2(0.0, size.y / 2.0);
            canvas.rect(Rect::centered(middle, size), Color::hex(0xd9483b)).rounded(6.0);
            self.dust.draw(canvas, frame.blend);
            self.snow.draw(canvas, frame.blend);
        });
    }
}

/// What a letter of the level is, and its outline within a square of 1 x 1.
fn tile(column: u32, row: u32) -> (Cell, &'static [[f32; 2]]) {
    match LEVEL[row as usize].as_bytes()[column as usize] {
        b'#' => (Cell::SOLID, &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
        b'-' => (Cell::ONE_WAY, &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.2], [0.0, 0.2]]),
        b'/' => (Cell::slope(0.0, 1.0), &[[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]),
        b'\\' => (Cell::slope(1.0, 0.0), &[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
        _ => (Cell::EMPTY, &[]),
    }
}

fn main() -> Result<()> {
    let hill = [
        Bezier::cubic([456.0, 264.0], [560.0, 264.0], [600.0, 130.0], [720.0, 150.0]),
        Bezier::cubic([720.0, 150.0], [840.0, 170.0], [900.0, 264.0], [1200.0, 264.0]),
    ];
    let mut terrain = Terrain::from_fn(AREA, [64, 12], |column, row| tile(column, row).0)?;
    terrain.add_curves(hill);
    let lift = terrain.add_one_way_platform(Rect::new(360.0, 120.0, 64.0, 8.0));

    let mut outlines = hill.into_iter().fold(Path::new(), Path::curve);
    outlines = outlines.line_to([1200.0, 288.0]).line_to([456.0, 288.0]).close();
    for (column, row) in (0..64).flat_map(|column| (0..12).map(move |row| (column, row))) {
        let mut corners = tile(column, row).1.iter().map(|[x, y]| vec2(column as f32 + x, row as f32 + y) * TILE);
        if let Some(first) = corners.next() {
            outlines = corners.fold(outlines.move_to(first), Path::line_to).close();
        }
    }

    let mut hero = Body::new([80.0, 264.0], [14.0, 24.0]);
    hero.corner_correction = 4.0;
    let mut follow = FollowCamera::new([640.0, 280.0]);
    follow.bounds = Some(AREA.grown(-4.0));
    follow.snap_to(hero.feet());
    App::new("Platformer", [640, 280]).run(Run {
        dust: Particles::new(ParticleStyle::dust(), 1),
        snow: Particles::weather(ParticleStyle::snow(), 2, follow.visible(), 40.0),
        scenery: Mesh::builder().fill(&outlines, ROCK).build(),
        sky: Gradient::down(&[(0.0, Color::hex(0x5b74a8)), (1.0, Color::hex(0xf0c6a8))]),
        terrain,
        lift,
        hero,
        follow,
    })
}

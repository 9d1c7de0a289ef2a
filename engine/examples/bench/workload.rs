//! What each scene draws, and how it moves. The peers in `tools/peers` compile this same file, so it uses only `std`.

use std::time::{Duration, Instant};

pub const WIDTH: i32 = 1280;
pub const HEIGHT: i32 = 720;
pub const BACKGROUND: [u8; 4] = [40, 44, 60, 255];
/// The sky's colours at the top and the bottom.
pub const SKY: [[u8; 4]; 2] = [[60, 110, 220, 255], [250, 200, 160, 255]];
/// Pictures 1 to 64 are discs.
pub const BUNNY: usize = 0;
pub const TILE_SHEET: usize = 65;
pub const TILE: i32 = 16;
/// The camera of the `zoomed` scene looks at the middle of the window.
pub const ZOOM: f32 = 1.37;
pub const FONT_SIZE: f32 = 14.0;
pub const SHAPE_RADIUS: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    /// 50,000 sprites of one image.
    Bunnies,
    /// 20,000 sprites over 64 images.
    Mixed,
    /// 200 tiled rectangles.
    Repeat,
    /// 6 ridges of 40 curves.
    Mountains,
    /// A sky, the ridges, a screen of tiles and 500 sprites.
    Frame,
    /// 20,000 rotated, scaled, tinted, translucent sprites.
    Particles,
    /// 20,000 sprites at fractional positions under a zoomed camera.
    Zoomed,
    /// 5,000 glyphs in 100 lines, each of which changes in every frame.
    Glyphs,
    /// 2,000 rectangles, circles, lines, triangles and hexagons, in turn.
    Shapes,
}

impl Scene {
    pub const ALL: [Self; 9] = {
        use Scene::*;
        [Bunnies, Mixed, Repeat, Mountains, Frame, Particles, Zoomed, Glyphs, Shapes]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let known = || format!("the scenes are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|scene| scene.name() == name).ok_or_else(known)
    }
}

pub struct Picture {
    pub size: [i32; 2],
    pub rgba: Vec<u8>,
}

pub struct Ridge {
    pub curves: Vec<[[f32; 2]; 4]>,
    pub color: [u8; 4],
    /// Pixels to the left in each step.
    pub speed: f32,
}

/// What sets one particle or shape apart.
#[derive(Clone, Copy)]
pub struct Look {
    pub angle: f32,
    pub scale: f32,
    pub color: [u8; 4],
}

pub struct Workload {
    pub scene: Scene,
    pub steps: u32,
    pub pictures: Vec<Picture>,
    /// The size of each thing that moves.
    pub size: [i32; 2],
    pub ridges: Vec<Ridge>,
    /// Each tile's position and number.
    pub tiles: Vec<([i32; 2], usize)>,
    /// Each line's position and text.
    pub lines: Vec<([f32; 2], String)>,
    pub looks: Vec<Look>,
    /// For x and for y, in 256ths of a pixel.
    positions: [Vec<i32>; 2],
    speeds: [Vec<i32>; 2],
    /// Each mover's picture, or in `repeat` its tile.
    kinds: Vec<u32>,
}

impl Workload {
    /// `factor` multiplies the number of things that move.
    pub fn new(scene: Scene, factor: f32) -> Self {
        let (count, size) = match scene {
            Scene::Bunnies => (50_000, [26, 37]),
            Scene::Mixed | Scene::Particles | Scene::Zoomed => (20_000, [16, 16]),
            Scene::Repeat => (200, [300, 200]),
            Scene::Frame => (500, [26, 37]),
            Scene::Shapes => (2_000, [24, 24]),
            Scene::Mountains | Scene::Glyphs => (0, [1, 1]),
        };
        let count = (count as f32 * factor) as usize;
        let mut random = Random(1);
        let positions = [WIDTH - size[0], HEIGHT - size[1]].map(|room| random.many(count, 0..room * 256));
        let speeds = [(); 2].map(|()| random.many(count, -768..768));
        let kinds = match scene {
            Scene::Mixed => random.many(count, 1..65),
            Scene::Repeat => random.many(count, 0..64),
            Scene::Particles | Scene::Zoomed => vec![64; count],
            _ => vec![BUNNY as i32; count],
        };
        let cells = if scene == Scene::Frame { 80 * 45 } else { 0 };
        let tile = |cell| {
            (random.within(0..2) == 0).then(|| ([cell % 80 * TILE, cell / 80 * TILE], random.within(0..64) as usize))
        };
        let tiles = (0..cells).filter_map(tile).collect();
        let look = |_| Look {
            angle: random.within(0..628) as f32 / 100.0,
            scale: random.within(50..150) as f32 / 100.0,
            color: [64..256, 64..256, 64..256, 96..224].map(|range| random.within(range) as u8),
        };
        let looks = (0..if matches!(scene, Scene::Particles | Scene::Shapes) { count } else { 0 }).map(look).collect();
        let lines = (0..if scene == Scene::Glyphs { (100.0 * factor) as i32 } else { 0 })
            .map(|row| line(row, &mut random))
            .collect();
        let ridges = if matches!(scene, Scene::Mountains | Scene::Frame) { ridges() } else { Vec::new() };
        let kinds = kinds.into_iter().map(|kind| kind as u32).collect();
        Self { scene, steps: 0, pictures: pictures(), size, ridges, tiles, lines, looks, positions, speeds, kinds }
    }

    pub fn step(&mut self) {
        self.steps += 1;
        for axis in 0..2 {
            let limit = ([WIDTH, HEIGHT][axis] - self.size[axis]) as u32 * 256;
            for (position, speed) in self.positions[axis].iter_mut().zip(&mut self.speeds[axis]) {
                *speed = if (*position + *speed).cast_unsigned() > limit { -*speed } else { *speed };
                *position += *speed;
            }
        }
        self.looks.iter_mut().for_each(|look| look.angle = if look.angle > 3.0 { -3.0 } else { look.angle + 0.03 });
        let mut random = Random(self.steps.into());
        for (_, text) in &mut self.lines {
            let mut bytes = std::mem::take(text).into_bytes();
            for number in bytes.chunks_mut(10) {
                let digits = random.within(0..1 << 24);
                number[5..9]
                    .copy_from_slice(&[0, 6, 12, 18].map(|shift| b'0' + ((digits >> shift & 63) * 10 / 64) as u8));
            }
            *text = String::from_utf8(bytes).expect("digits are text");
        }
    }

    /// Each mover's position in whole pixels, and its kind.
    pub fn movers(&self) -> impl Iterator<Item = ([f32; 2], usize)> {
        self.moving(|position| (position >> 8) as f32)
    }

    /// The same at exact positions.
    pub fn exact_movers(&self) -> impl Iterator<Item = ([f32; 2], usize)> {
        self.moving(|position| position as f32 / 256.0)
    }

    fn moving(&self, pixels: impl Fn(i32) -> f32) -> impl Iterator<Item = ([f32; 2], usize)> {
        let points = self.positions[0].iter().zip(&self.positions[1]);
        points.zip(&self.kinds).map(move |((&x, &y), &kind)| ([pixels(x), pixels(y)], kind as usize))
    }
}

/// The top left corner of a tile in its sheet.
pub fn tile_corner(number: usize) -> [i32; 2] {
    [number as i32 % 8 * TILE, number as i32 / 8 * TILE]
}

/// The corners of a regular polygon of `SHAPE_RADIUS` about the origin.
pub fn corners<const SIDES: usize>() -> [[f32; 2]; SIDES] {
    let angle = |corner: usize| corner as f32 / SIDES as f32 * std::f32::consts::TAU;
    std::array::from_fn(|corner| [angle(corner).cos() * SHAPE_RADIUS, angle(corner).sin() * SHAPE_RADIUS])
}

/// Five times a word, a number and a space. Two of the words hold a ligature.
fn line(row: i32, random: &mut Random) -> ([f32; 2], String) {
    let words = ["Gold:", "fire=", "Time:", "Wave:", "speed", "ammo/", "Life:", "flow="];
    let text = (0..5).map(|_| format!("{}0000 ", words[random.within(0..8) as usize])).collect();
    ([(row / 34 % 3 * 424 + 4) as f32, (row % 34 * 21) as f32], text)
}

fn ridges() -> Vec<Ridge> {
    let mut random = Random(2);
    let ridge = |depth: u8| {
        let heights = random.many(121, 140 + i32::from(depth) * 80..240 + i32::from(depth) * 80);
        let point = |at: usize| [at as f32 * 64.0 / 3.0, heights[at] as f32];
        Ridge {
            curves: (0..40).map(|curve| [0, 1, 2, 3].map(|at| point(3 * curve + at))).collect(),
            color: [150 - depth * 24, 160 - depth * 20, 200 - depth * 28, 255],
            speed: f32::from(depth + 1) * 0.75,
        }
    };
    (0..6).map(ridge).collect()
}

fn pictures() -> Vec<Picture> {
    let paint = |size: [i32; 2], color: &dyn Fn(i32, i32) -> Option<[i32; 3]>| {
        let pixel =
            |at| color(at % size[0], at / size[0]).map_or([0; 4], |[r, g, b]| [r, g, b, 255].map(|it| it as u8));
        Picture { size, rgba: (0..size[0] * size[1]).flat_map(pixel).collect() }
    };
    // Below 1 inside the oval, and above it outside.
    let oval = |x: i32, y: i32, [middle_x, middle_y, radius_x, radius_y]: [f32; 4]| {
        ((x as f32 + 0.5 - middle_x) / radius_x).powi(2) + ((y as f32 + 0.5 - middle_y) / radius_y).powi(2)
    };
    let bunny = paint([26, 37], &|x, y| {
        let body_and_ears = [[13.0, 24.0, 12.0, 12.5], [7.5, 9.0, 3.9, 8.5], [18.5, 9.0, 3.9, 8.5]];
        match body_and_ears.into_iter().fold(f32::MAX, |nearest, part| nearest.min(oval(x, y, part))) {
            ..=0.75 => Some([250 - 2 * y, 140 + 4 * x, 200]),
            ..=1.0 => Some([30, 20, 40]),
            _ => None,
        }
    });
    let shade = |number: i32, [x, y]: [i32; 2], [step, slope, blue]: [i32; 3]| {
        [number % 4 * step + x * slope, number / 4 % 4 * step + y * slope, number / 16 * blue]
    };
    let disc =
        |number| paint([16, 16], &|x, y| (oval(x, y, [8.0; 4]) <= 1.0).then(|| shade(number, [x, y], [60, 4, 80])));
    let tiles = paint([128, 128], &|x, y| {
        let inside = [x % TILE, y % TILE];
        Some(if inside.contains(&0) { [20; 3] } else { shade(y / TILE * 8 + x / TILE, inside, [55, 5, 70]) })
    });
    [bunny].into_iter().chain((0..64).map(disc)).chain([tiles]).collect()
}

/// Knuth's MMIX generator, which every program here can have without a crate.
struct Random(u64);

impl Random {
    fn within(&mut self, range: std::ops::Range<i32>) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        range.start + (self.0 >> 33) as i32 % (range.end - range.start)
    }

    fn many(&mut self, count: usize, range: std::ops::Range<i32>) -> Vec<i32> {
        (0..count).map(|_| self.within(range.clone())).collect()
    }
}

/// Times frames, after a warm-up in which shaders compile and caches fill.
pub struct Stopwatch {
    length: Duration,
    frames: u32,
    since: Instant,
    timing: bool,
}

impl Stopwatch {
    const WARM_UP: Duration = Duration::from_millis(80);

    pub fn new(length: Duration) -> Self {
        Self { length, frames: 0, since: Instant::now(), timing: false }
    }

    /// Call this after each frame. At the end it gives the milliseconds a frame. `finish` waits for the GPU.
    pub fn lap(&mut self, finish: impl FnOnce()) -> Option<f64> {
        self.frames += 1;
        if self.frames == 2 && !self.timing {
            self.since = Instant::now();
        }
        if self.frames < 3 || self.since.elapsed() < if self.timing { self.length } else { Self::WARM_UP } {
            return None;
        }
        finish();
        if self.timing {
            return Some(self.since.elapsed().as_secs_f64() * 1000.0 / f64::from(self.frames));
        }
        *self = Self { timing: true, ..Self::new(self.length) };
        None
    }
}

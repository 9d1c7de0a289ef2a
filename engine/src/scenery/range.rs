use common::{Bezier, Vec2, vec2};
use fastrand::Rng;

/// How many curves lead from a valley to a peak, or back.
const CURVES_PER_SLOPE: usize = 3;
const MAX_PEAKS: u32 = 10_000;

/// A recipe for a skyline that wraps with no seam. The same recipe always gives the same curves.
///
/// ```
/// use engine::{Color, Mountain, MountainRange};
///
/// let range = MountainRange { seed: 7, top: 120.0, bottom: 260.0, ..MountainRange::default() };
/// let far = Mountain::new(Color::hex(0x8fa3c8), range.curves()).parallax([0.2, 0.05]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MountainRange {
    /// Picks one of all the skylines that fit the rest.
    pub seed: u64,
    /// It runs from x = 0 to here, where it is as it began. The default is 1600.
    pub width: f32,
    /// How many peaks it has, from 1 to 10,000. The default is 5.
    pub peaks: u32,
    /// The y that no peak rises above. The default is 0.
    pub top: f32,
    /// The y that no valley sinks below. The default is 160.
    pub bottom: f32,
    /// From 0 for rolling hills to 1 for pointed rock. The default is 0.7.
    pub sharpness: f32,
    /// From 0 for even slopes to 1 for ones broken by shoulders. The default is 0.5.
    pub roughness: f32,
}

impl Default for MountainRange {
    fn default() -> Self {
        Self { seed: 0, width: 1600.0, peaks: 5, top: 0.0, bottom: 160.0, sharpness: 0.7, roughness: 0.5 }
    }
}

impl MountainRange {
    /// The skyline, from left to right. It has no overhang, so it can also be walked on.
    pub fn curves(&self) -> Vec<Bezier> {
        let knots = self.knots();
        let count = knots.len();
        // Knots go on past both ends as the wrapped skyline does.
        let knot = |at: usize| knots[at % count] + vec2((at / count) as f32 - 1.0, 0.0);
        let slope = |from: Vec2, to: Vec2| (to.y - from.y) / (to.x - from.x);
        let smooth_slope = |at: usize| {
            let (before, after) = (slope(knot(at - 1), knot(at)), slope(knot(at), knot(at + 1)));
            if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
        };
        let place =
            |point: Vec2| vec2(point.x * self.width, self.top + point.y.clamp(0.0, 1.0) * (self.bottom - self.top));
        let curve = |at: usize| {
            let (from, to) = (knot(at), knot(at + 1));
            let handle = |end: usize| {
                let (smooth, straight) = (smooth_slope(end), slope(from, to));
                vec2(1.0, smooth + (straight - smooth) * self.sharpness.clamp(0.0, 1.0)) * (to.x - from.x) / 3.0
            };
            Bezier::Cubic([from, from + handle(at), to - handle(at + 1), to].map(place))
        };
        (count..2 * count).map(curve).collect()
    }

    /// Where the curves meet, in a box of 1 by 1. The first is a valley at x = 0.
    fn knots(&self) -> Vec<Vec2> {
        let mut random = Rng::with_seed(self.seed);
        let turns = 2 * self.peaks.clamp(1, MAX_PEAKS) as usize;
        let mut turn = |at: usize| {
            let x = if at == 0 { 0.0 } else { (at as f32 + (random.f32() - 0.5) * 0.7) / turns as f32 };
            vec2(x, if at % 2 == 1 { random.f32() * 0.5 } else { 1.0 - random.f32() * 0.4 })
        };
        let mut turns: Vec<_> = (0..turns).map(&mut turn).collect();
        turns.push(turns[0] + vec2(1.0, 0.0));

        let roughness = self.roughness.clamp(0.0, 1.0);
        let mut knots = Vec::new();
        for (from, to) in turns.iter().zip(&turns[1..]) {
            knots.push(*from);
            for step in 1..CURVES_PER_SLOPE {
                let mut share =
                    |spread: f32| (step as f32 + (random.f32() - 0.5) * spread * roughness) / CURVES_PER_SLOPE as f32;
                knots.push(from + (to - from).component_mul(&vec2(share(0.7), share(1.8))));
            }
        }
        knots
    }
}

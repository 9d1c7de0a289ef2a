use super::{ParticleLook, ParticleStyle};
use common::{Rect, Vec2, vec2};
use display::Canvas;
use fastrand::Rng;
use std::f32::consts::TAU;
use std::ops::Range;
use std::time::Duration;

/// How many times a second a particle sways there and back.
const SWAYS_PER_SECOND: f32 = 0.35;

/// Particles of one style, from bursts and from a steady emitter. The same seed and calls give the same particles.
///
/// ```
/// use engine::{ParticleStyle, Particles, ms};
///
/// let mut dust = Particles::new(ParticleStyle::dust(), 1);
/// dust.burst([100.0, 200.0], 12);
/// assert_eq!(dust.len(), 12);
/// dust.update(ms(1000));
/// assert!(dust.is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    /// How they start, move and look.
    pub style: ParticleStyle,
    /// How many are born in a second, besides bursts. The default is none.
    pub rate: f32,
    /// Where those are born.
    pub area: Rect,
    /// Whether one that leaves the area comes back on the other side. For weather, set this and keep the area on the
    /// camera's view: the view then stays filled however fast it moves.
    pub wrap: bool,
    /// A velocity that they all have on top of their own.
    pub wind: Vec2,
    live: Vec<Particle>,
    rng: Rng,
    /// The part of a birth that the rate has earned so far.
    owed: f64,
    /// The length of the last update, in seconds.
    tick: f32,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    /// Its velocity in the last update, with wind and sway. Drawing goes back along it, so a wrap leaves no smear.
    motion: Vec2,
    age: f32,
    life: f32,
    size: f32,
    spin: f32,
    /// From 0 to 1: where it is in its sway, and in its turn.
    phase: f32,
}

impl Particles {
    /// The most that live at once. No more are born until some die.
    pub const MAX: usize = 1 << 18;

    /// With none alive yet.
    pub fn new(style: ParticleStyle, seed: u64) -> Self {
        let (area, wind, rng) = (Rect::default(), Vec2::zeros(), Rng::with_seed(seed));
        Self { style, rate: 0.0, area, wrap: false, wind, live: Vec::new(), rng, owed: 0.0, tick: 0.0 }
    }

    /// Weather that is already falling all over `area`, and wraps round it, with `rate` born in a second.
    pub fn weather(style: ParticleStyle, seed: u64, area: Rect, rate: f32) -> Self {
        let longest = Duration::try_from_secs_f32(style.life.start.max(style.life.end)).unwrap_or_default();
        let mut weather = Self { rate, area, wrap: true, ..Self::new(style, seed) };
        weather.update(longest);
        weather.tick = 0.0;
        weather
    }

    /// Sends `count` off from a point.
    pub fn burst(&mut self, at: impl Into<Vec2>, count: usize) {
        let at = at.into();
        for _ in 0..count.min(Self::MAX - self.live.len()) {
            let particle = self.newborn(at);
            self.live.push(particle);
        }
    }

    /// Ages and moves them, and adds those that the rate has earned.
    pub fn update(&mut self, dt: Duration) {
        self.tick = dt.as_secs_f32();
        let forces = self.forces(self.tick);
        self.live.retain_mut(|particle| forces.advance(particle));

        // Only those born within the longest life could still be alive.
        let span = dt.as_secs_f64().min(self.style.life.start.max(self.style.life.end).into());
        let earned = (self.owed + f64::from(self.rate) * span).max(0.0).min(Self::MAX as f64);
        self.owed = earned.fract();
        for _ in 0..(earned as usize).min(Self::MAX - self.live.len()) {
            let at = self.area.min() + vec2(self.rng.f32() * self.area.w, self.rng.f32() * self.area.h);
            let mut particle = self.newborn(at);
            // Births are spread over the update, or they would come in waves.
            let age = self.rng.f32() * span as f32;
            if self.forces(age).advance(&mut particle) {
                self.live.push(particle);
            }
        }
    }

    /// Draws them between where they were before the last update (a `blend` of 0) and where they are (1).
    pub fn draw(&self, canvas: &mut Canvas, blend: f32) {
        let style = &self.style;
        canvas.with_layer(style.layer, |canvas| {
            for particle in &self.live {
                let back = (self.tick * (1.0 - blend)).min(particle.age);
                let (at, age) = (particle.position - particle.motion * back, particle.age - back);
                let share = age / particle.life;
                let size = particle.size * (1.0 + (style.end_scale - 1.0) * share);
                let opacity = 1f32.min(share / style.fade[0]).min((1.0 - share) / style.fade[1]);
                let color = style.end_color.map_or(style.color, |end| style.color.lerp(end, share)).faded(opacity);
                let shape = match &style.look {
                    ParticleLook::Dot => canvas.circle(at, size / 2.0, color),
                    ParticleLook::Streak(seconds) => {
                        canvas.line(at - particle.motion * seconds.min(age), at, size, color)
                    }
                    ParticleLook::Picture(texture) => {
                        let angle = if particle.spin == 0.0 { 0.0 } else { particle.phase * TAU + particle.spin * age };
                        let picture = canvas.draw(texture, at).origin(texture.size() / 2.0).rotation(angle);
                        let picture = picture.scale([size / texture.size().x; 2]).tint(color);
                        drop(if style.additive { picture.additive() } else { picture });
                        continue;
                    }
                };
                drop(if style.additive { shape.additive() } else { shape });
            }
        });
    }

    /// Where each one is, the oldest first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.live.iter().map(|particle| particle.position)
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Moves them and their [`area`](Self::area) by `offset`, for an endless level that moves its origin.
    pub fn translate(&mut self, offset: impl Into<Vec2>) {
        let offset = offset.into();
        self.area = self.area.offset(offset);
        self.live.iter_mut().for_each(|particle| particle.position += offset);
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.live.clear();
    }

    fn newborn(&mut self, position: Vec2) -> Particle {
        let style = &self.style;
        let mut pick = |range: &Range<f32>| range.start + (range.end - range.start) * self.rng.f32();
        let (sin, cos) = (style.direction + pick(&(-style.spread..style.spread))).sin_cos();
        let velocity = vec2(cos, sin) * pick(&style.speed);
        let [life, size, spin, phase] = [&style.life, &style.size, &style.spin, &(0.0..1.0)].map(pick);
        Particle { position, velocity, motion: velocity, age: 0.0, life, size, spin, phase }
    }

    fn forces(&self, seconds: f32) -> Forces {
        Forces {
            seconds,
            kept: (-self.style.drag.max(0.0) * seconds).exp(),
            pull: self.style.gravity * seconds,
            sway: self.style.sway,
            wind: self.wind,
            wrap: Some(self.area).filter(|area| self.wrap && !area.is_empty()),
        }
    }
}

/// What one stretch of time does to every particle.
struct Forces {
    seconds: f32,
    /// The share of its velocity that drag leaves.
    kept: f32,
    pull: Vec2,
    sway: f32,
    wind: Vec2,
    wrap: Option<Rect>,
}

impl Forces {
    /// Returns whether it is still alive.
    #[inline]
    fn advance(&self, particle: &mut Particle) -> bool {
        let before = particle.velocity;
        particle.age += self.seconds;
        particle.velocity = before * self.kept + self.pull;
        particle.motion = (before + particle.velocity) / 2.0 + self.wind;
        if self.sway != 0.0 {
            particle.motion.x += self.sway * (TAU * (particle.phase + particle.age * SWAYS_PER_SECOND)).sin();
        }
        particle.position += particle.motion * self.seconds;
        if let Some(area) = self.wrap.filter(|area| !area.contains(particle.position)) {
            particle.position = area.min() + (particle.position - area.min()).zip_map(&area.size(), f32::rem_euclid);
        }
        particle.age < particle.life
    }
}

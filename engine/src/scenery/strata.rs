//! The bands of sediment in the rock of a [`Ground`].

use super::ground::{Ground, noise, runs};
use common::{Color, Path, vec2};

/// A band is cut into shapes of this many columns, so that only those in view are drawn.
const CHUNK_COLUMN_COUNT: usize = 24;

/// Returns wavy bands that stay within their row, wherever a cell and the one above it are rock.
pub(super) fn create_strata(
    [column_count, row_count]: [i32; 2],
    is_rock: impl Fn(i32, i32) -> bool,
    [rock, face, soil, _]: [Color; 4],
) -> Vec<(Path, Color)> {
    let mut shapes = Vec::new();
    for row in (1..row_count).filter(|&row| noise(row as f32, 7.0) < 0.62) {
        let get_random = |salt| noise(row as f32, salt);
        let color = rock.lerp(if get_random(1.0) < 0.35 { soil } else { face }, 0.25 + 0.4 * get_random(2.0));
        let (max_half_height, phase) = (3.0 + 7.0 * get_random(3.0), 60.0 * get_random(4.0));
        for columns in runs(0..column_count, |column| is_rock(column, row) && is_rock(column, row - 1)) {
            let compute_edge = |column: i32, sign: f32| {
                let angle = column as f32 + phase;
                // A band tapers to a point at each end.
                let taper = ((column - columns.start).min(columns.end - column) as f32 / 1.5).min(1.0);
                let half_height = max_half_height * taper * (0.65 + 0.35 * (angle * 0.53).sin());
                let y = (row as f32 + 0.5) * Ground::CELL + 6.5 * (angle * 0.31).sin() + 3.0 * (angle * 0.87).sin();
                vec2(column as f32 * Ground::CELL, y + sign * half_height)
            };
            for first in columns.clone().step_by(CHUNK_COLUMN_COUNT) {
                // The overlap of one column hides the anti-aliased seam.
                let chunk = first..=(first + CHUNK_COLUMN_COUNT as i32 + 1).min(columns.end);
                let top = chunk.clone().map(|column| compute_edge(column, -1.0));
                shapes.push((Path::polygon(top.chain(chunk.rev().map(|column| compute_edge(column, 1.0)))), color));
            }
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;
    use common::Rect;

    #[test]
    fn bands_lie_in_the_rock_below_its_top_row() {
        let is_rock = |column, row| (3..70).contains(&column) && row >= 5;
        let shapes = create_strata([80, 30], is_rock, [Color::BLACK; 4]);
        let buried_area = Rect::new(3.0 * 40.0, 6.0 * 40.0, 67.0 * 40.0, 24.0 * 40.0);
        assert!(!shapes.is_empty());
        assert!(shapes.iter().all(|(path, _)| buried_area.union(path.bounds()) == buried_area));
    }
}

//! The table that [`RunOptions::timings`](crate::RunOptions::timings) prints.

use std::{fmt, time::Duration};

#[derive(Default)]
pub(super) struct Timings {
    pub ticks: Vec<Duration>,
    /// Ticks, recording, rendering and presenting, without the pacing sleep.
    pub frames: Vec<Duration>,
    pub frame_intervals: Vec<Duration>,
}

impl fmt::Display for Timings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "| | Count | Median, ms | 99th percentile | Maximum |\n|---|--:|--:|--:|--:|")?;
        let rows = [("Tick", &self.ticks), ("Frame", &self.frames), ("Frame interval", &self.frame_intervals)];
        for (name, samples) in rows.into_iter().filter(|(_, samples)| !samples.is_empty()) {
            let (mut sorted, count) = (samples.clone(), samples.len());
            sorted.sort_unstable();
            let [median, p99, max] =
                [50, 99, 100].map(|percent| sorted[(count * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0);
            writeln!(formatter, "| {name} | {count} | {median:.2} | {p99:.2} | {max:.2} |")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_hold_nearest_rank_percentiles_and_empty_rows_are_omitted() {
        let table = Timings { ticks: (1..=200).rev().map(common::ms).collect(), ..Timings::default() }.to_string();
        assert_eq!(table.lines().skip(2).collect::<Vec<_>>(), ["| Tick | 200 | 100.00 | 198.00 | 200.00 |"]);
    }
}

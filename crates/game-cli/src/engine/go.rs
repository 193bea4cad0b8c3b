//! The command `go`.

use std::time::Duration;

use solvers::Limits;

#[derive(Default)]
pub struct Go {
    pub is_infinite: bool,
    move_time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
    /// For each player.
    time_left: [Option<Duration>; 2],
    increment: [Duration; 2],
}

impl Go {
    pub fn parse(words: &[&str]) -> Result<Self, String> {
        let mut go = Self::default();
        let mut words = words.iter();
        while let Some(&word) = words.next() {
            // A referee with a margin may let a clock run below zero.
            let mut number = || match words.next().map(|it| it.parse::<i128>()) {
                Some(Ok(number)) => Ok(number.clamp(0, u64::MAX.into()) as u64),
                _ => Err(format!("go {word} needs a whole number")),
            };
            let mut time = || number().map(Duration::from_millis);
            match word {
                "infinite" => go.is_infinite = true,
                "movetime" => go.move_time = Some(time()?),
                "p1time" | "wtime" => go.time_left[0] = Some(time()?),
                "p2time" | "btime" => go.time_left[1] = Some(time()?),
                "p1inc" | "winc" => go.increment[0] = time()?,
                "p2inc" | "binc" => go.increment[1] = time()?,
                "nodes" => go.nodes = Some(number()?),
                "depth" => go.depth = Some(number()?.try_into().unwrap_or(u32::MAX)),
                // The usual share of the clock never runs out, whenever more time is added.
                "movestogo" => drop(number()?),
                _ => return Err(format!("go has no limit {word:?}")),
            }
        }
        Ok(go)
    }

    /// The player's own `limits`, with these in their place where both have one.
    pub fn limits(&self, mut limits: Limits, seat: usize) -> Limits {
        if self.is_infinite {
            limits = Limits::new().nodes(u64::MAX);
        }
        if let Some(left) = self.time_left[seat] {
            limits = limits.clock(left, self.increment[seat]);
        }
        limits = self.move_time.into_iter().fold(limits, Limits::time);
        limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.depth.into_iter().fold(limits, Limits::depth)
    }
}

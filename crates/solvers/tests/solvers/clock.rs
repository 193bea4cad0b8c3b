//! Searches on a game clock. How the time is shared out is tested beside that code.

use std::time::Duration;

use solvers::game_core::Game;
use solvers::{Level, Limits, MAX_LEVEL, Strategy};

use crate::faults::every_strategy;
use crate::graph::Graph;
use crate::random_graphs::random_graph;

const HOUR: Duration = Duration::from_secs(3_600);

fn players() -> Vec<Box<dyn Strategy<Graph>>> {
    let mut players = every_strategy();
    players.push(Box::new(Level::new(3)));
    players.push(Box::new(Level::new(MAX_LEVEL)));
    players
}

fn graphs(is_forced: bool) -> impl Iterator<Item = Graph> {
    let graphs = (0..).map(random_graph);
    let wanted = graphs.filter(move |game| (game.moves().count() == 1) == is_forced);
    wanted.take(10)
}

#[test]
fn a_forced_move_takes_no_search() {
    let limits = Limits::new().clock(HOUR, HOUR);
    for game in graphs(true) {
        for mut player in players() {
            let report = player.analyze(&game, &limits);
            game.assert_honest(&report);
            assert_eq!((report.nodes, report.moves.len()), (0, 1));
        }
    }
}

#[test]
fn an_empty_clock_gives_a_move_without_a_node() {
    let limits = Limits::new().clock(Duration::ZERO, HOUR).time(HOUR);
    for game in graphs(false) {
        for mut player in players() {
            let report = player.search(&game, &limits);
            game.assert_honest(&report);
            assert_eq!(report.nodes, 0);
        }
    }
}

#[test]
fn the_first_limit_reached_wins() {
    let endless = Limits::new().clock(Duration::MAX, Duration::MAX);
    assert_eq!(endless.clone().time(HOUR).time_for_move(), Some(HOUR));
    let limits = endless.nodes(30);
    for game in graphs(false) {
        for mut player in players() {
            let report = player.search(&game, &limits);
            game.assert_honest(&report);
            assert!(report.nodes <= 30 && !report.timed_out, "{report:?}");
        }
    }
}

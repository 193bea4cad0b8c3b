//! Matches on a real game, and the statistics on simulated ones of known strength.

use arena::game_core::{Bounds, Game, Player};
use arena::{Contestant, Ending, Match, Sprt, SprtVerdict, Standing};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::{Exact, Limits, Mcts, Random, Report, Request, StopHandle, Strategy, Value};
use tictactoe::TicTacToe;

fn random() -> Contestant<'static, TicTacToe> {
    Contestant::new("random", |seed| Random::new().seed(seed))
}

fn perfect() -> Contestant<'static, TicTacToe> {
    Contestant::new("perfect", |_| Exact::new())
}

#[test]
fn openings_are_fair_varied_and_played_from_both_seats() {
    let report = Match::new(TicTacToe::new())
        .games(101)
        .play(&perfect(), &random());
    assert_eq!(
        (report.standing.games(), report.standing.losses()),
        (101, 0)
    );
    assert!(
        report.standing.wins() > 40 && report.distinct_games() > 90,
        "{report}"
    );
    for pair in report.games.chunks_exact(2) {
        assert_eq!(
            (pair[0].seat, pair[1].seat, &pair[0].moves[..2]),
            (Player::First, Player::Second, &pair[1].moves[..2])
        );
    }
    for game in &report.games {
        assert_eq!(
            game.to_text(&TicTacToe::new())
                .parse::<TicTacToe>()
                .unwrap()
                .outcome(),
            Some(game.outcome)
        );
    }
}

#[test]
fn repeated_games_are_counted_once() {
    let report = Match::new(TicTacToe::new())
        .games(10)
        .opening_plies(0)
        .play(&perfect(), &perfect());
    assert_eq!((report.standing.draws(), report.distinct_games()), (10, 1));
}

#[test]
fn a_seed_gives_one_match_on_any_number_of_threads() {
    let weak =
        Contestant::new("mcts", |seed| Mcts::new().seed(seed)).limits(Limits::new().nodes(50));
    let terms = Match::new(TicTacToe::new())
        .games(400)
        .seed(9)
        .sprt(Sprt::new(0.0, 50.0).unwrap());
    let (alone, together) = (
        terms.play(&weak, &random()),
        terms.play_in_parallel(&weak, &random(), 3, |_| {}),
    );
    assert!(
        alone
            .games
            .iter()
            .map(|game| &game.moves)
            .eq(together.games.iter().map(|game| &game.moves))
    );
    assert!(
        alone.verdict == Some(SprtVerdict::High) && alone.games.len() < 400,
        "{alone}"
    );
}

#[test]
fn an_illegal_move_forfeits() {
    struct Stubborn;
    impl Strategy<TicTacToe> for Stubborn {
        fn run(
            &mut self,
            game: &TicTacToe,
            _: Request<'_, (usize, usize)>,
        ) -> Report<(usize, usize)> {
            Report::new(Some((0, 0)), Value::new(game.turn(), Bounds::UNKNOWN))
        }
    }
    let report = Match::new(TicTacToe::new())
        .games(20)
        .opening_plies(0)
        .play(&Contestant::new("stubborn", |_| Stubborn), &random());
    assert_eq!(report.standing.losses(), 20);
    assert_eq!(
        report.games[0].ending,
        Ending::Forfeit("cell a1 is taken".into())
    );
    let text = report.to_string();
    assert!(
        text.contains("stubborn forfeits: cell a1 is taken") && text.contains("Elo below -"),
        "{text}"
    );
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

#[test]
fn a_stop_keeps_the_finished_openings() {
    let handle = StopHandle::new();
    let terms = Match::new(TicTacToe::new()).games(u64::MAX).stop(&handle);
    let report = terms.play_in_parallel(&random(), &random(), 2, |so_far| {
        if so_far.games.len() >= 20 {
            handle.stop();
        }
    });
    assert!(report.games.len() >= 20 && report.games.len().is_multiple_of(2));
}

/// The points of an opening that favours one seat by `bias`, for a player whose true score is `score`.
fn simulated_pair(score: f64, bias: f64, rng: &mut Pcg64Mcg) -> [f64; 2] {
    const DRAWS: f64 = 0.1;
    [score + bias, score - bias].map(|expected| {
        if rng.random_bool(DRAWS) {
            0.5
        } else {
            rng.random_bool((expected - DRAWS / 2.0) / (1.0 - DRAWS))
                .into()
        }
    })
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    // With a large bias, an interval that ignored the pairing would be far too wide.
    for (elo, bias) in [(0.0, 0.0), (200.0, 0.1), (-30.0, 0.38)] {
        let covers = |_: &u32| {
            let mut standing = Standing::default();
            (0..200)
                .for_each(|_| standing.add_opening(&simulated_pair(score_of(elo), bias, &mut rng)));
            (standing.elo().low..standing.elo().high).contains(&elo)
        };
        let covered = (0..2_000).filter(covers).count();
        assert!(
            (1_870..1_945).contains(&covered),
            "{covered} of 2000 at {elo} Elo"
        );
    }
}

#[test]
fn sprt_errs_about_5_times_in_100_at_most() {
    let (mut rng, test) = (Pcg64Mcg::seed_from_u64(2), Sprt::new(0.0, 40.0).unwrap());
    for (elo, truth) in [(0.0, SprtVerdict::Low), (40.0, SprtVerdict::High)] {
        let errs = |_: &u32| {
            let mut standing = Standing::default();
            while test.verdict(&standing).is_none() {
                standing.add_opening(&simulated_pair(score_of(elo), 0.2, &mut rng));
            }
            test.verdict(&standing) != Some(truth)
        };
        let errors = (0..2_000).filter(errs).count();
        assert!((40..125).contains(&errors), "{errors} of 2000 at {elo} Elo");
    }
}

#[test]
fn extreme_scores_print_sensibly() {
    let mut standing = Standing::default();
    assert_eq!(standing.elo().to_string(), "unknown");
    (0..50).for_each(|_| standing.add_opening(&[1.0, 1.0]));
    assert_eq!(
        standing.elo().to_string(),
        "above +446 (95%; every game was won)"
    );
}

//! Matches on a real game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use arena::game_core::{Bounds, Game, Player};
use arena::{Contestant, Ending, Match, Sprt, SprtVerdict};
use solvers::{Exact, Limits, Mcts, Random, Report, Request, StopHandle, Strategy, Value};
use tictactoe::TicTacToe;

type Cell = (usize, usize);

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
    assert_eq!(report.standing.games(), 101);
    assert_eq!(report.standing.losses(), 0);
    assert!(
        report.standing.wins() > 40 && report.distinct_games() > 90,
        "{report}"
    );
    for pair in report.games.chunks_exact(2) {
        assert_eq!(pair[0].seat, Player::First);
        assert_eq!(pair[1].seat, Player::Second);
        assert_eq!(pair[0].moves[..2], pair[1].moves[..2]);
    }
    for game in &report.games {
        let end: TicTacToe = game.to_text(&TicTacToe::new()).parse().unwrap();
        assert_eq!(end.outcome(), Some(game.outcome));
    }
}

#[test]
fn repeated_games_are_counted_once() {
    let report = Match::new(TicTacToe::new())
        .games(10)
        .opening_plies(0)
        .play(&perfect(), &perfect());
    assert_eq!(report.standing.draws(), 10);
    assert_eq!(report.distinct_games(), 1);
}

#[test]
fn a_seed_gives_one_match_on_any_number_of_threads() {
    let weak =
        Contestant::new("mcts", |seed| Mcts::new().seed(seed)).limits(Limits::new().nodes(50));
    let terms = Match::new(TicTacToe::new())
        .games(400)
        .seed(9)
        .sprt(Sprt::new(0.0, 50.0).unwrap());
    let alone = terms.play(&weak, &random());
    let together = terms.play_in_parallel(&weak, &random(), 3, |_| {});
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
fn a_contestant_who_oversteps_the_clock_loses() {
    let terms = Match::new(TicTacToe::new())
        .games(4)
        .opening_plies(0)
        .clock(Duration::ZERO, Duration::MAX);
    // Whoever begins has no time at all, and the increment would come only after the move.
    let report = terms.play(&perfect(), &Contestant::new("other", |_| Exact::new()));
    assert_eq!(report.losses_on_time(), [2, 2]);
    for game in &report.games {
        assert_eq!(game.ending, Ending::OutOfTime);
        assert_eq!(game.outcome.winner(), Some(Player::Second));
        assert!(game.moves.is_empty());
    }
    let text = report.to_string();
    assert!(text.contains("other lost 2 of the games on time"), "{text}");
}

#[test]
fn a_clock_runs_down_and_gains_its_increment() {
    const HOUR: Duration = Duration::from_secs(3_600);
    /// It holds the number of its moves so far.
    struct Watcher(u32);
    impl Strategy<TicTacToe> for Watcher {
        fn run(&mut self, game: &TicTacToe, request: Request<'_, Cell>) -> Report<Cell> {
            let (left, increment) = request.limits().game_clock().unwrap();
            let unspent = HOUR * (2 + self.0);
            assert!(left <= unspent && left + HOUR / 2 > unspent && increment == HOUR);
            assert_eq!(left == unspent, self.0 == 0);
            assert_eq!(request.history_keys().len(), 9 - game.moves().count());
            self.0 += 1;
            Exact::new().run(game, request)
        }
    }
    let watcher = Contestant::new("watcher", |_| Watcher(0));
    let terms = Match::new(TicTacToe::new()).games(2).clock(2 * HOUR, HOUR);
    assert_eq!(terms.play(&watcher, &watcher).losses_on_time(), [0, 0]);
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

#[test]
fn a_panic_in_one_game_stops_the_searches_of_the_others() {
    /// The first of its kind panics once another is searching, and the others wait to be stopped.
    struct Doomed<'a>(&'a AtomicU32);
    impl Strategy<TicTacToe> for Doomed<'_> {
        fn run(&mut self, game: &TicTacToe, request: Request<'_, Cell>) -> Report<Cell> {
            let is_first = self.0.fetch_add(1, SeqCst) == 0;
            let began = Instant::now();
            while !request.limits().is_stopped() {
                assert!(!is_first || self.0.load(SeqCst) < 2, "a bug in the game");
                if began.elapsed().as_secs() > 20 {
                    self.0.store(1_000, SeqCst);
                    break;
                }
            }
            Random::new().run(game, request)
        }
    }
    let searches = AtomicU32::new(0);
    let doomed = Contestant::new("doomed", |_| Doomed(&searches));
    let play = || Match::new(TicTacToe::new()).play_in_parallel(&doomed, &doomed, 2, |_| {});
    let panic = catch_unwind(AssertUnwindSafe(play)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"a bug in the game"));
    assert_eq!(searches.load(SeqCst), 2);
}

#[test]
fn repeats_of_two_games_are_no_more_evidence_than_the_two() {
    let stubborn = Contestant::new("stubborn", |_| Random::new().seed(1));
    for opponent in [perfect(), stubborn] {
        let terms = Match::new(TicTacToe::new()).opening_plies(0);
        let terms = terms.sprt(Sprt::new(0.0, 50.0).unwrap());
        let [few, many] =
            [2, 400].map(|games| terms.clone().games(games).play(&perfect(), &opponent));
        assert_eq!((many.standing.games(), many.verdict), (400, None));
        let [few, many] = [few, many].map(|report| report.standing.score_interval());
        assert!(
            (few.0 - many.0).abs() + (few.1 - many.1).abs() < 1e-9,
            "{few:?} {many:?}"
        );
    }
}

#[test]
fn discarded_games_count_all_the_same() {
    let terms = Match::new(TicTacToe::new()).games(30);
    let kept = terms.play(&random(), &random());
    let discarded = terms.discard_games().play(&random(), &random());
    assert_eq!((discarded.games.len(), discarded.games_played()), (0, 30));
    assert_eq!(discarded.standing, kept.standing);
    assert_eq!(discarded.distinct_games(), kept.distinct_games());
}

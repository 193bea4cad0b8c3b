use connect4::Connect4;
use sample_games::Othello;
use solvers::game_core::{Game, Guess, Key, Player, Score};
use solvers::{AlphaBeta, Limits, Playouts, Request, Strategy};

use crate::games::{Bare, Numbers};
use crate::graph::{Graph, Keys, Node};
use crate::positions::{KALAH, TICTACTOE, after, random_positions, small_games, small_positions};

#[test]
fn at_full_depth_it_equals_exhaustive_search_and_stops() {
    let limits = Limits::new().depth(500);
    for positions in small_games() {
        let mut warm = AlphaBeta::new();
        for game in positions {
            let fresh = AlphaBeta::new().search(game, &limits);
            for report in [fresh, warm.analyze(game, &limits)] {
                game.assert_perfect(&report);
                assert!(report.depth < 100, "{game:?}: {report:?}");
                assert!(report.moves.iter().all(|(_, it)| it.score().is_some()));
            }
        }
    }
}

#[test]
fn what_it_claims_at_any_depth_is_true() {
    for positions in small_games() {
        let mut solver = AlphaBeta::with_evaluator(|_: &Graph| Guess::MAX);
        for (index, game) in (0..).zip(positions) {
            game.assert_honest(&solver.search(game, &Limits::new().depth(index % 7)));
            let limits = Limits::new().nodes(u64::from(index) % 300);
            game.assert_honest(&solver.analyze(game, &limits));
        }
    }
}

#[test]
fn a_selective_search_claims_only_what_is_true() {
    for positions in small_games() {
        let mut warm = AlphaBeta::new();
        for (index, game) in (0..).zip(positions) {
            let limits = Limits::new().nodes(u64::from(index) * 37 % 3_000);
            game.assert_honest(&warm.analyze(game, &limits));
            // What the table kept of that must not pass for a full search.
            game.assert_honest(&warm.analyze(game, &Limits::new().depth(index % 9)));
        }
    }
}

#[test]
fn a_selective_search_ends_in_perfect_play() {
    for (_, game) in small_positions() {
        game.assert_perfect(&AlphaBeta::new().search(game, &Limits::new().nodes(u64::MAX)));
    }
}

#[test]
fn a_win_behind_late_moves_is_never_ruled_out_and_is_found() {
    // The first player wins by opening with the last of five moves four times. No other line ends.
    let game = Numbers::new(5, |named| {
        let has_won = named.iter().step_by(2).take(4).eq(&[4; 4]);
        has_won.then_some(Player::First)
    });
    let search = |nodes| AlphaBeta::new().search(&game, &Limits::new().nodes(nodes));
    for nodes in (0..20_000).step_by(250) {
        let bounds = search(nodes).value.bounds;
        assert!(bounds.contains(Score::win_in(7)), "{nodes}");
    }
    let report = search(10_000_000);
    assert_eq!(report.best_move.unwrap().0, 4);
    assert_eq!(report.value.score(), Some(Score::win_in(7)));
}

#[test]
fn a_selective_search_gets_deeper_and_leaves_later_full_ones_alone() {
    let limits = Limits::new().nodes(100_000);
    let mut plies_gained = 0;
    for game in random_positions(&Othello::new(), 10, |board| board.moves().count() > 9) {
        let mut warm = AlphaBeta::new();
        let selective = warm.search(&game, &limits);
        let full_width = AlphaBeta::new().search(&game, &limits.clone().depth(99));
        plies_gained += selective.depth as i32 - full_width.depth as i32;

        let to_depth = Limits::new().depth(6);
        let fresh = AlphaBeta::new().search(&game, &to_depth);
        assert_eq!(warm.search(&game, &to_depth).value, fresh.value);
    }
    assert!(plies_gained >= 5, "{plies_gained}");
}

/// Minimax to a fixed depth, in points for the player to move.
fn plain<G: Game>(game: &G, depth: u32) -> i32 {
    match game.outcome() {
        Some(outcome) => 100 * i32::from(Score::of(outcome, game.turn()).rank()),
        None if depth == 0 => game.heuristic().unwrap().points(),
        None => {
            let values = game.moves().map(|mv| plain_move(game, &mv, depth));
            values.max().unwrap()
        }
    }
}

fn plain_move<G: Game>(game: &G, mv: &G::Move, depth: u32) -> i32 {
    let child = after(game, mv);
    plain(&child, depth - 1) * if child.turn() == game.turn() { 1 } else { -1 }
}

#[test]
fn at_a_fixed_depth_it_equals_plain_minimax() {
    fn check<G: Game>(positions: impl Iterator<Item = G>, depth: u32) {
        let mut checked = 0;
        for game in positions {
            let expected = plain(&game, depth);
            let report = AlphaBeta::new().search(&game, &Limits::new().depth(depth));
            if let Some(guess) = report.value.guess {
                assert_eq!(guess.points(), expected);
                assert_eq!(
                    plain_move(&game, &report.best_move.unwrap(), depth),
                    expected
                );
                checked += 1;
            }
        }
        assert!(checked >= 10, "{checked}");
    }
    let boards = random_positions(&Connect4::new(), 20, |board| board.stones() == 6);
    check(boards.into_iter().map(Bare::new), 6);
    let boards = random_positions(&Othello::new(), 10, |board| board.moves().count() > 7);
    check(boards.into_iter(), 5);
    // Kalah meets one position at several depths, where a table rightly gives the deeper answer.
    check(KALAH.iter().map(|game| game.bare(Keys::None)), 4);
}

#[test]
fn the_scale_of_the_guesses_changes_nothing() {
    for board in random_positions(&Connect4::new(), 10, |board| board.stones() == 2) {
        let search = |scale| {
            let game = Bare {
                scale,
                ..Bare::new(board)
            };
            let report = AlphaBeta::new().search(&game, &Limits::new().depth(8));
            (report.line, report.nodes)
        };
        assert_eq!(search(1), search(7));
    }
}

/// A game from its last position. Each has the first player's points, and its children.
fn scripted(positions: &[(Player, i32, &[usize])], edit: impl Fn(&mut [Node])) -> Graph {
    let mut nodes = Vec::new();
    for (index, &(turn, points, children)) in (0..).zip(positions) {
        let mut node = Node::new(turn, None, children.to_vec());
        node.key = Some(Key::exact(index));
        node.heuristic = Some(Guess::new(points * i32::from(turn.sign())));
        nodes.push(node);
    }
    edit(&mut nodes);
    Graph::positions("a script", nodes, &[positions.len() - 1]).remove(0)
}

#[test]
fn quiescence_plays_out_captures_and_threats_at_the_horizon() {
    // Move 0 takes a pawn and loses the queen to the one reply. Move 1 is quiet.
    let positions: [(_, _, &[_]); 4] = [
        (Player::First, -800, &[0]),
        (Player::Second, 100, &[0]),
        (Player::Second, 10, &[2]),
        (Player::First, 0, &[1, 2]),
    ];
    let search = |edit: fn(&mut [Node])| {
        let report = AlphaBeta::new().search(&scripted(&positions, edit), &Limits::new().depth(1));
        (report.best_move, report.value.guess)
    };
    let quiet = (Some(1), Some(Guess::new(10)));
    assert_eq!(search(|_| {}), (Some(0), Some(Guess::new(100))));
    assert_eq!(search(|nodes| nodes[1].guidance.noisy_moves = 1), quiet);
    assert_eq!(
        search(|nodes| nodes[1].guidance.is_threatened = true),
        quiet
    );

    // A capture that does harm may be declined, but a threat must be answered.
    let declined = search(|nodes| {
        nodes[0].heuristic = Some(Guess::new(900));
        nodes[1].guidance.noisy_moves = 1;
    });
    assert_eq!(declined, (Some(0), Some(Guess::new(100))));
    let answered = search(|nodes| {
        nodes[0].heuristic = Some(Guess::new(900));
        nodes[1].guidance.is_threatened = true;
    });
    assert_eq!(answered, (Some(0), Some(Guess::new(900))));
}

#[test]
fn a_repetition_is_a_draw_to_seek_when_behind_and_to_shun_when_ahead() {
    for (lead, expected) in [(-500, 1), (500, 0)] {
        // Move 0 leads down a long road, and move 1 to a reply that comes straight back.
        let road: Vec<_> = (0..60)
            .map(|step: usize| [step.saturating_sub(1)])
            .collect();
        let mut positions: Vec<(_, _, &[_])> = Vec::new();
        for (step, next) in road.iter().enumerate() {
            positions.push(([Player::First, Player::Second][step % 2], lead, next));
        }
        positions.push((Player::Second, 2 * lead, &[61]));
        positions.push((Player::First, lead, &[59, 60]));
        let game = scripted(&positions, |_| {});

        let on_line = AlphaBeta::new().search(&game, &Limits::new().nodes(100));
        assert_eq!(on_line.best_move, Some(expected));
        assert!(!on_line.value.is_proven());

        let one_ply = Limits::new().depth(1);
        let request = Request::new(&one_ply).history(const { &[Key::exact(60)] });
        assert_eq!(
            AlphaBeta::new().run(&game, request).best_move,
            Some(expected)
        );
        // A bare depth limit is plain minimax.
        let plain = AlphaBeta::new().search(&game, &Limits::new().depth(5));
        assert_eq!(plain.best_move, Some(1 - expected));
    }
}

#[test]
fn no_proof_rests_on_a_hash_without_leave() {
    let mut solver = AlphaBeta::new();
    for game in TICTACTOE.iter().map(|game| game.bare(Keys::BadHash)) {
        game.assert_honest(&solver.search(&game, &Limits::new().depth(9)));
    }
}

#[test]
fn threads_find_the_same_value_and_a_move_that_has_it() {
    let limits = Limits::new().depth(10);
    for opening in ["", "1", "43", "265"] {
        let game = Bare::new(opening.parse::<Connect4>().unwrap());
        let alone = AlphaBeta::new().analyze(&game, &limits);
        let together = AlphaBeta::new().threads(3).search(&game, &limits);
        assert_eq!(together.value, alone.value, "{opening}");
        let chosen = alone
            .moves
            .iter()
            .find(|it| Some(it.0) == together.best_move);
        assert_eq!(chosen.unwrap().1.guess, alone.value.guess, "{opening}");
    }
}

#[test]
fn threads_prove_only_what_is_true() {
    let game = connect4::Board::<5, 4>::new();
    let truth = solvers::Exact::new().analyze(&game, &Limits::new());
    for limits in [Limits::new().depth(20), Limits::new().nodes(u64::MAX)] {
        let report = AlphaBeta::new().threads(3).analyze(&game, &limits);
        assert!(report.nodes > 10_000, "too few for helpers to join");
        assert_eq!(report.moves, truth.moves);
    }
}

#[test]
fn playouts_give_judgement_to_a_game_without_a_heuristic() {
    let mut solver = AlphaBeta::with_evaluator(Playouts::new(2_000));
    let report = solver.search(&Bare::new(Connect4::new()), &Limits::new().depth(2));
    assert_eq!(report.best_move, Some(3));
}

//! Hex and Breakthrough against their rules and published numbers.

use std::collections::HashMap;

use game_check::Checker;
use sample_games::game_core::{Game, Key, Notation, PlayError, Player, Score, perft, play_moves};
use sample_games::{Breakthrough, Hex};

fn check_laws<G: PartialEq + Notation>(start: &G, games: usize) {
    let checker = Checker::new(start).equality().notation();
    checker.games(games).run().unwrap();
}

#[test]
fn the_laws_hold() {
    check_laws(&Hex::<4>::new(), 50);
    check_laws(&Hex::<9>::new(), 3);
    check_laws(&Hex::<3>::with_swap(), 100);
    check_laws(&Hex::<8>::with_swap(), 3);
    check_laws(&Breakthrough::<4, 5>::with_rows(2), 100);
    check_laws(&Breakthrough::<8, 8>::new(), 10);
}

/// Whether the player who has just moved wins, in a game without draws.
fn has_won<G: Game>(game: &G, known: &mut HashMap<Option<Key>, bool>) -> bool {
    if game.winner().is_some() {
        return true;
    } else if let Some(&won) = known.get(&game.key()) {
        return won;
    }
    let won = winning_moves(game, known).next().is_none();
    known.insert(game.key(), won);
    won
}

fn winning_moves<G: Game>(
    game: &G,
    known: &mut HashMap<Option<Key>, bool>,
) -> impl Iterator<Item = G::Move> {
    game.moves().filter(move |mv| {
        let mut child = game.clone();
        child.play(mv.clone());
        has_won(&child, known)
    })
}

fn winning_openings<const N: usize>() -> Vec<String> {
    let start = Hex::<N>::new();
    winning_moves(&start, &mut HashMap::new())
        .map(|mv| start.move_text(&mv))
        .collect()
}

#[test]
fn hex_has_the_known_winning_openings() {
    assert_eq!(winning_openings::<2>(), ["b1", "a2"]);
    assert_eq!(winning_openings::<3>(), ["c1", "a2", "b2", "c2", "a3"]);
    assert_eq!(winning_openings::<4>(), ["d1", "c2", "b3", "a4"]);
}

/// Whether `player` has joined their edges, by a plain search of the cells.
fn is_connected<const N: usize>(game: &Hex<N>, player: Player) -> bool {
    let owner = |across, along| match player {
        Player::First => game.get(across, along),
        Player::Second => game.get(along, across),
    };
    let mut seen = [[false; N]; N];
    let mut waiting: Vec<(usize, usize)> = (0..N).map(|across| (across, 0)).collect();
    while let Some((x, y)) = waiting.pop() {
        if owner(x, y) == Some(player) && !std::mem::replace(&mut seen[y][x], true) {
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)] {
                waiting.push((x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
            }
        }
    }
    seen[N - 1].contains(&true)
}

/// Plays random games, with a move taken back before each, and compares every `winner`.
fn check_winners<const N: usize>() {
    let mut bits = 1_u64;
    let mut draw = |game: &Hex<N>| {
        bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        game.random_move(bits).unwrap()
    };
    for _ in 0..30 {
        let mut game = Hex::<N>::new();
        while game.winner().is_none() {
            let undo = game.try_play(draw(&game)).unwrap();
            game.unplay(undo);
            game.try_play(draw(&game)).unwrap();
            for player in [Player::First, Player::Second] {
                assert_eq!(game.winner() == Some(player), is_connected(&game, player));
            }
        }
    }
}

/// The second player takes a winning first move over, and answers a losing one.
#[test]
fn with_the_swap_rule_no_first_move_wins() {
    let start = Hex::<3>::with_swap();
    let known = &mut HashMap::new();
    assert_eq!(winning_moves(&start, known).next(), None);
    for mv in start.moves() {
        let name = start.move_text(&mv);
        let swapped = play_moves(&start, &format!("{name} swap")).unwrap();
        assert_eq!(
            has_won(&swapped, known),
            winning_openings::<3>().contains(&name)
        );
        assert_eq!(swapped.get(mv.1.into(), mv.0.into()), Some(Player::Second));
        assert!(!swapped.is_legal(&Hex::<3>::SWAP));
    }
    assert!(play_moves(&Hex::<3>::new(), "b2 swap").is_err());
}

#[test]
fn hex_finds_every_connection() {
    check_winners::<7>();
    check_winners::<16>();
}

#[test]
fn hex_is_drawn_slanted_and_explains_illegal_moves() {
    let mut game = play_moves(&Hex::<3>::new(), "b1 a2").unwrap();
    let picture = game.diagram(Some(&(0, 1))).to_string();
    let rows: Vec<_> = picture.lines().map(str::trim_end).take(4).collect();
    let expected = [
        "    a   b   c",
        " 1  .   X   .",
        "   2 (O)  .   .",
        "     3  .   .   .",
    ];
    assert_eq!(rows, expected);
    let mut error = |cell| game.try_play(cell).unwrap_err();
    assert_eq!(error((1, 0)), PlayError::Taken("cell b1".into()));
    assert_eq!(error((3, 0)), PlayError::Missing("cell d1".into()));
    assert!(play_moves(&game, "a259").is_err());
}

#[test]
fn breakthrough_perft_matches_open_spiels() {
    for (depth, count) in (1..).zip([22, 484, 11_132, 256_036]) {
        assert_eq!(perft(&Breakthrough::<8, 8>::new(), depth), count);
    }
    for (depth, count) in (1..).zip([13, 169, 1_911, 21_514, 232_478]) {
        assert_eq!(perft(&Breakthrough::<5, 5>::new(), depth), count);
    }
}

#[test]
fn breakthrough_sees_threats_captures_and_wins() {
    let after = |moves| play_moves(&Breakthrough::<4, 5>::with_rows(2), moves).unwrap();
    let noisy = |game: Breakthrough<4, 5>| {
        let mut moves: Vec<_> = game.noisy_moves().collect();
        moves.sort_by_key(|candidate| std::cmp::Reverse(candidate.priority()));
        let text = moves.iter().map(|candidate| game.move_text(candidate.mv()));
        text.collect::<Vec<_>>()
    };
    assert!(!after("a2a3 d4d3").is_threatened());

    let mut invaded = after("a2a3 d4d3 a3b4");
    assert!(invaded.is_threatened());
    assert!(invaded.heuristic().unwrap().points() < 0);
    assert_eq!(noisy(invaded), ["a5b4", "c5b4", "d3c2"]);
    invaded = after("a2a3 d4d3 a3b4 d3c2");
    assert_eq!(noisy(invaded), ["b4a5", "b4c5", "d1c2", "b1c2"]);
    assert_eq!(
        after("a2a3 d4d3 a3b4 d3c2 b4a5").winner(),
        Some(Player::First)
    );
}

#[test]
fn breakthrough_has_a_null_move_only_with_pawns_to_spare() {
    assert!(Breakthrough::<4, 5>::with_rows(2).null_move().is_some());
    assert!(Breakthrough::<4, 5>::with_rows(1).null_move().is_none());
}

/// The mover's score by plain minimax, with each hint checked against it on the way.
fn checked_score<G: Game + std::fmt::Debug>(
    game: &G,
    known: &mut [HashMap<Option<Key>, Score>; 2],
) -> Score {
    if game.winner().is_some() {
        return Score::loss_in(0);
    } else if let Some(&score) = known[0].get(&game.key()) {
        return score;
    }
    let mut score_of = |mv| {
        let mut child = game.clone();
        child.play(mv);
        (-checked_score(&child, known)).delayed()
    };
    let score = game.moves().map(&mut score_of).max().unwrap();
    let of_candidates = game.candidates().map(|it| score_of(it.into_move()));
    assert_eq!(of_candidates.max(), Some(score), "{game:?}");
    assert!(game.bounds().contains(score), "{game:?}");
    assert_eq!(
        *known[1].entry(game.symmetric_key()).or_insert(score),
        score
    );
    known[0].insert(game.key(), score);
    score
}

#[test]
fn breakthroughs_hints_hold_in_every_position_of_small_boards() {
    fn check<const W: usize, const H: usize>(rows: usize) {
        let mut known = [HashMap::new(), HashMap::new()];
        checked_score(&Breakthrough::<W, H>::with_rows(rows), &mut known);
        assert!(
            3 * known[1].len() < 2 * known[0].len(),
            "mirror images are apart"
        );
    }
    check::<2, 6>(2);
    check::<3, 6>(1);
    check::<4, 4>(1);
    check::<4, 3>(1);
}

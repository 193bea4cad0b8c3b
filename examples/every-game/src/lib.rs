//! The games that the examples offer.

use connect4::Connect4;
use game_cli::{Cli, Entry, Menu, Program, general, hidden};
use sample_games::{
    Breakthrough, DotsAndBoxes, EinStein, Hex, Kalah, LiarsDice, Nim, OhHell, OthelloBoard, Pig,
    Rolit, Tapatan,
};
use tictactoe::TicTacToe;

/// `program`, with every game of the workspace behind `--game`, `--size` and `--players`.
pub fn with_program<P: Program>(program: P) -> Cli<P> {
    Cli::with_menu(program, menu())
}

/// Every game of the workspace. Connect Four on 7×6 is the default.
///
/// This is not generic, so each game's searches are compiled here, once for all the programs.
pub fn menu() -> Menu {
    let connect4 = Entry::new("connect4", Connect4::new()).title("Connect Four");
    let mut menu = Menu::new().game_with_books(connect4.models().size(7, 6), Some(connect4::BOOK));
    menu = connect4_sizes::add::<4, 4>(menu);
    menu = connect4_sizes::add::<5, 4>(menu);
    menu = connect4_sizes::add_all(menu);

    macro_rules! othello {
        ($side:literal) => {
            Entry::new("othello", OthelloBoard::<$side>::new()).size($side, $side)
        };
    }
    let tictactoe = Entry::new("tictactoe", TicTacToe::new()).title("Tic-tac-toe");
    let kalah = Entry::new("kalah", Kalah::new());
    let tapatan = Entry::new("tapatan", Tapatan::new()).size(3, 3);
    let breakthrough = Entry::new("breakthrough", Breakthrough::<8, 8>::new()).size(8, 8);
    let dots = Entry::new("dots-and-boxes", DotsAndBoxes::<3, 3>::new()).size(3, 3);
    menu = menu
        .game_with_books(tictactoe.size(3, 3).models(), None)
        .game_with_books(Entry::new("nim", Nim::default()), None)
        .game_with_books(kalah.margins().models(), None)
        .game_with_books(othello!(8).margins().models(), None)
        .game_with_books(othello!(6).margins().models(), None)
        .game_with_books(othello!(4).margins().models(), None)
        .game_with_books(tapatan.models(), None)
        .game(Entry::new("hex", Hex::<9>::new()).size(9, 9).models())
        .game(Entry::new("hex", Hex::<7>::new()).size(7, 7).models())
        .game(
            Entry::new("hex", Hex::<11>::with_swap())
                .size(11, 11)
                .models(),
        )
        // Stored models of the smaller boards know them by their rules, so those stay as they are.
        .game(
            Entry::new("hex-swap", Hex::<9>::with_swap())
                .title("Hex with swap")
                .size(9, 9)
                .models(),
        )
        .game(
            Entry::new("hex-swap", Hex::<7>::with_swap())
                .size(7, 7)
                .models(),
        )
        .game(breakthrough.models())
        .game(dots.title("Dots and Boxes").margins().models());

    for pig in (2..=4).flat_map(|players| Pig::new(players, 100)) {
        menu = menu.general_game(general::Entry::new("pig", pig));
    }
    let einstein = general::Entry::new("einstein", EinStein::new()).size(5, 5);
    menu = menu
        .general_game(einstein.title("EinStein würfelt nicht"))
        .general_game(general::Entry::new("rolit", Rolit::new()).size(8, 8))
        .hidden_game(hidden::Entry::new("liars-dice", LiarsDice::default()).title("Liar's Dice"));
    for deal in (3..=4).flat_map(|players| OhHell::new(players, 7)) {
        menu = menu.hidden_game(hidden::Entry::new("oh-hell", deal).title("Oh Hell"));
    }
    menu
}

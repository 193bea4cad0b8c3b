//! Uses every crate from outside the workspace, as a dependent does.

use ai::prelude::*;
use arena::{Contestant, Match};
use connect4::Connect4;
use solvers::{Book, Random};
use tictactoe::TicTacToe;

fn main() -> std::process::ExitCode {
    game_check::check(&sample_games::Nim::default());
    assert_eq!(minimax(&TicTacToe::new()).1, 0);

    let book = Book::from_bytes(&Connect4::new(), connect4::BOOK).expect("the built-in book");
    let report = Exact::new()
        .book(book)
        .search(&Connect4::new(), &Limits::new());
    assert_eq!(report.best_move, Some(3));
    assert_eq!(report.value.score(), Some(Score::win_in(41)));

    let perfect = Contestant::new("perfect", |_| Exact::new());
    let random = Contestant::new("random", |seed| Random::new().seed(seed));
    let report = Match::new(TicTacToe::new())
        .games(10)
        .play(&perfect, &random);
    assert_eq!(report.standing.losses(), 0);

    let model = learning::Trainer::new(&TicTacToe::new()).games(10).run();
    assert_eq!(model.expect("a model").games(), 10);

    let mut game = game_play::GameInProgress::new(TicTacToe::new());
    game.seat(0, Exact::new(), Limits::new());
    assert!(game.play_ai().expect("sound rules").is_some());

    let _ = game_web::Menu::new().game(game_cli::Entry::new("game", TicTacToe::new()));
    game_cli::play(TicTacToe::new())
}

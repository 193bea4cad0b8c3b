//! A user's games: one whose text looks like markup, and two with boards of their own.

#[cfg(target_family = "wasm")]
mod libraries;
mod morris;
mod quoridor;

use game_web::game_core::{Diagram, Game, Notation, Player};
use game_web::{Entry, Menu};

/// Take one or two stones. Whoever takes the last one wins.
#[derive(Clone)]
struct Pile {
    stones: usize,
    turn: Player,
}

impl Game for Pile {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        1..=self.stones.min(2)
    }

    fn play(&mut self, take: usize) -> usize {
        self.stones -= take;
        self.turn = self.turn.other();
        take
    }

    fn unplay(&mut self, take: usize) {
        self.stones += take;
        self.turn = self.turn.other();
    }

    fn winner(&self) -> Option<Player> {
        (self.stones == 0).then(|| self.turn.other())
    }
}

impl Notation for Pile {
    fn move_text(&self, take: &usize) -> String {
        format!("<i>{take}&amp;#%</i>")
    }

    fn diagram(&self, _: Option<&usize>) -> Diagram {
        Diagram::new().text("<i>").text("o".repeat(self.stones))
    }
}

fn main() -> std::process::ExitCode {
    let pile = Pile {
        stones: 9,
        turn: Player::First,
    };
    let menu = Menu::new()
        .game(Entry::new("pile", pile))
        .game(Entry::new("morris", morris::Morris::START))
        .game(Entry::new("quoridor", quoridor::Quoridor::START));
    game_web::serve(menu)
}

//! The rarer sizes of Connect Four. They are half of the menu's code, and the tests hardly run them,
//! so they have a crate of their own that `cargo test` does not optimise.

use connect4::{Board, Shape, Size};
use game_cli::{Entry, Menu};

/// Adds one size. Each is a type of its own, whose searches are compiled in the calling crate.
pub fn add<const W: usize, const H: usize>(menu: Menu) -> Menu
where
    Size<W, H>: Shape,
{
    let entry = Entry::new("connect4", Board::<W, H>::new()).models();
    menu.game_with_books(entry.size(W, H), None)
}

/// Adds 15 sizes, from 4×6 to 10×6.
pub fn add_all(menu: Menu) -> Menu {
    let sizes = [
        add::<4, 6>,
        add::<5, 5>,
        add::<5, 6>,
        add::<6, 4>,
        add::<6, 5>,
        add::<6, 6>,
        add::<6, 7>,
        add::<7, 4>,
        add::<7, 5>,
        add::<8, 4>,
        add::<8, 5>,
        add::<8, 6>,
        add::<8, 8>,
        add::<9, 7>,
        add::<10, 6>,
    ];
    sizes.into_iter().fold(menu, |menu, add| add(menu))
}

//! The laws of [`Cells`].

use game_core::{Cells, Outcome, Player};

use crate::failure::{CheckResult, ensure};
use crate::search::{after, legal_moves};

/// Each mirror image is checked after up to this many moves, evenly spaced in the move list.
const MOVES_COMPARED: usize = 4;

/// Checks the cells and mirror images of `game`, a position reached from `start`.
pub fn check<G: Cells>(start: &G, game: &G) -> CheckResult {
    let shape = |game: &G| (game.size(), game.states());
    ensure!(
        shape(game) == shape(start),
        Cells,
        "the size and the states are {:?}, but at the start {:?}",
        shape(game),
        shape(start)
    );
    let cells = cells_of(game);
    let (width, _) = game.size();
    ensure!(!cells.is_empty(), Cells, "the board has no cell");
    for (at, &state) in cells.iter().enumerate() {
        let (x, y) = (at % width, at / width);
        ensure!(
            state < game.states(),
            Cells,
            "cell ({x}, {y}) holds {state}, but `states` is {}",
            game.states()
        );
    }
    // A dirty buffer exposes any cell that `write_cells` skips.
    let mut written = vec![u8::MAX; cells.len()];
    game.write_cells(&mut written);
    ensure!(
        written == cells,
        Cells,
        "`write_cells` gives {written:?}, but `cell` {cells:?}"
    );

    for mv in legal_moves(game) {
        let mut played = game.clone();
        let undo = played.play(mv.clone());
        played.unplay(undo);
        ensure!(
            cells_of(&played) == cells,
            Unplay,
            "the cells differ after {mv:?} is played and taken back"
        );
    }
    check_images(start, game)
}

fn check_images<G: Cells>(start: &G, game: &G) -> CheckResult {
    let images: Vec<_> = game.mirror_images().collect();
    let expected = start.mirror_images().count();
    ensure!(
        images.len() == expected,
        MirrorImages,
        "there are {} images, but at the start {expected}",
        images.len()
    );
    let moves = legal_moves(game);
    for (number, (image, of_start)) in images.iter().zip(start.mirror_images()).enumerate() {
        let swaps_players = of_start.turn() != start.turn();
        let mirrored = |player: Player| {
            if swaps_players {
                player.other()
            } else {
                player
            }
        };
        let outcome = game.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) => Outcome::Win(mirrored(winner)),
            Outcome::Draw => Outcome::Draw,
        });
        let image_moves = legal_moves(image);
        ensure!(
            (image.outcome(), image_moves.len()) == (outcome, moves.len()),
            MirrorImages,
            "image {number} has the outcome {:?} and {} moves, and not {outcome:?} and {}",
            image.outcome(),
            image_moves.len(),
            moves.len()
        );
        ensure!(
            state_histogram(image) == state_histogram(game),
            MirrorImages,
            "no exchange of states turns {:?} into the cells of image {number}, {:?}",
            cells_of(game),
            cells_of(image)
        );
        let view = |game: &G| (game.turn(), cells_of(game));
        let children: Vec<_> = image_moves
            .iter()
            .map(|mv| view(&after(image, mv)))
            .collect();
        for mv in moves
            .iter()
            .step_by(moves.len().div_ceil(MOVES_COMPARED).max(1))
        {
            let wanted = after(game, mv).mirror_images().nth(number);
            ensure!(
                wanted.is_some_and(|wanted| children.contains(&view(&wanted))),
                MirrorImages,
                "no move of image {number} leads to the image of the position after {mv:?}"
            );
        }
    }
    Ok(())
}

/// The sorted histogram of cell states, which no permutation of the states changes.
fn state_histogram<G: Cells>(game: &G) -> [usize; 256] {
    let mut counts = [0; 256];
    for state in cells_of(game) {
        counts[usize::from(state)] += 1;
    }
    counts.sort_unstable();
    counts
}

fn cells_of<G: Cells>(game: &G) -> Vec<u8> {
    let (width, height) = game.size();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| game.cell(x, y)));
    cells.collect()
}

//! Tables with a column for each cell of the board.

use game_core::Grid;

use crate::fault::Fault;
use crate::game::GameReader;
use crate::source::Source;

/// Fewer numbered columns than this are not taken for a board of the wrong size.
pub const MIN_CELLS: usize = 9;

fn places(names: &[String], fits: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..names.len()).filter(|&it| fits(&names[it])).collect()
}

/// The columns that have the cells' own names, from `a1` on.
fn named(names: &[String], game: &GameReader<'_>) -> Vec<usize> {
    let GameReader { width, height, .. } = *game;
    let row = |y| {
        if game.counts_rows_down {
            y
        } else {
            height - 1 - y
        }
    };
    let cells: Vec<_> = names.iter().map(|it| Grid::parse_cell(it).ok()).collect();
    let place = |cell| {
        cells
            .iter()
            .position(|it| *it == Some((cell % width, row(cell / width))))
    };
    // A larger board has all of these names too.
    let count = (width * height) * usize::from(!cells.contains(&Some((width, height))));
    (0..count).filter_map(place).collect()
}

/// Of the columns whose names differ only in their digits, the set that is nearest to `count`.
fn numbered(names: &[String], count: usize) -> Vec<usize> {
    let stem = |name: &str| {
        name.contains(char::is_numeric)
            .then(|| name.replace(char::is_numeric, ""))
    };
    let stems: Vec<_> = names.iter().map(|it| stem(it)).collect();
    let alike = |own| {
        (0..names.len())
            .filter(|&it| stems[it].as_ref() == Some(own))
            .collect()
    };
    let sets = stems.iter().flatten().take(4 * count).map(alike);
    let mut set: Vec<usize> = sets
        .min_by_key(|it: &Vec<_>| it.len().abs_diff(count))
        .unwrap_or_default();
    // JSON's keys come in the order of the alphabet, and a table's may.
    set.sort_by_key(|&it| {
        names[it]
            .trim_matches(|c: char| !c.is_numeric())
            .parse::<u32>()
            .ok()
    });
    set
}

/// The cells' columns, row by row: those named as cells, those numbered alike, or all whose name
/// `is_used` for nothing else.
pub fn find(
    names: &[String],
    game: &GameReader<'_>,
    is_used: &dyn Fn(&str) -> bool,
) -> Result<Option<Vec<usize>>, Fault> {
    let count = game.width * game.height;
    if count < 2 || names.len() < count.min(MIN_CELLS) {
        return Ok(None);
    }
    let left = places(names, |it| !it.is_empty() && !is_used(it));
    match [named(names, game), numbered(names, count), left] {
        [cells, ..] | [_, cells, _] | [.., cells] if cells.len() == count => Ok(Some(cells)),
        [_, cells, _] if cells.len() >= MIN_CELLS => {
            let cause = format!(
                "{} columns seem to be cells, but {} has {count}",
                cells.len(),
                game.item
            );
            Err(Fault::with_remedy(
                cause,
                "give their --game and --size, or --position-column",
            ))
        }
        _ => Ok(None),
    }
}

/// The text of the board with these `cells`.
pub fn board<'a>(cells: impl IntoIterator<Item = &'a str>, source: &Source<'_>) -> String {
    let spelt = || source.options.cells.iter().zip([".", "x", "o"]);
    let symbol = |cell: &'a str| match spelt().find(|it| it.0.eq_ignore_ascii_case(cell.trim())) {
        Some((_, symbol)) => symbol,
        None if cell.is_empty() => ".",
        None if cell == "−1" => "-1",
        None => cell,
    };
    let cells: Vec<_> = cells.into_iter().map(symbol).collect();
    let (rows, list) = (source.game.rows(&cells), cells.join(","));
    // The UCI data set of Connect Four goes by columns, and the game knows that form.
    let is_uci =
        cells.contains(&"b") && !source.game.counts_rows_down && source.game.is_position(&list);
    if is_uci && !source.game.is_position(&rows) {
        list
    } else {
        rows
    }
}

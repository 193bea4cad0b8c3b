//! The games that a program offers, and the choice among them.

use std::fmt;

use game_core::StableId;
use game_core::general::GeneralGame;
use game_play::TwoPlayer;

use crate::entry::EntryOf;
use crate::erased::{BookFunctions, Playable};
use crate::error::Error;
use crate::item::Item;
use crate::{general, hidden};

/// The games that a program offers. The first is the default.
///
/// A game's searches are compiled in the crate that adds it. If several programs get their menu from
/// one function of a library, and that is not generic, they share those searches.
///
/// ```
/// # use game_host::{Entry, Menu, general};
/// let menu = Menu::new()
///     .game(Entry::new("tictactoe", tictactoe::TicTacToe::new()))
///     .general_game(general::Entry::new("pig", sample_games::Pig::default()));
/// ```
#[derive(Default)]
#[must_use]
pub struct Menu(Vec<Item>);

impl Menu {
    /// No games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Offers a game.
    pub fn game<G: Playable, L>(mut self, entry: EntryOf<G, TwoPlayer, L>) -> Self {
        self.0.push(entry.item);
        self
    }

    /// Offers a game that can have opening books.
    ///
    /// `built_in` is the one to use unless a flag says otherwise.
    pub fn game_with_books<G: Playable + StableId, L>(
        self,
        mut entry: EntryOf<G, TwoPlayer, L>,
        built_in: Option<&'static [u8]>,
    ) -> Self {
        entry.item.books = Some(BookFunctions::of::<G>());
        entry.item.built_in_book = built_in;
        self.game(entry)
    }

    /// Offers a game with chance, or with any number of players.
    pub fn general_game<G: general::Playable>(mut self, entry: general::Entry<G>) -> Self {
        self.0.push(entry.item);
        self
    }

    /// Offers a game with hidden information.
    pub fn hidden_game<G: hidden::Playable>(mut self, entry: hidden::Entry<G>) -> Self {
        self.0.push(entry.item);
        self
    }

    /// The games, for the programs.
    pub fn items(&self) -> &[Item] {
        &self.0
    }

    /// Each name once, in the order of the menu.
    pub fn names(&self) -> String {
        each_once(&mut self.0.iter().map(|item| item.name.clone()))
    }

    /// The first item that fits `--game`, `--size` and `--players`, as far as they are given.
    pub fn pick(
        &self,
        name: Option<&str>,
        size: Option<&str>,
        players: Option<usize>,
    ) -> Result<&Item, Error> {
        let first_name = self.0.first().map(|item| item.name.as_str());
        let name = name.or(first_name).unwrap_or_default();
        let is_named = |item: &&Item| item.name.eq_ignore_ascii_case(name);
        let named = || self.0.iter().filter(is_named);
        if named().next().is_none() {
            let names = self.names();
            return Err(Error::Usage(format!(
                "there is no game {name:?}; the games are {names}"
            )));
        }

        let has_size = |item: &&Item| {
            size.is_none_or(|text| parse_size(text).is_some_and(|it| item.size == Some(it)))
        };
        let sized = || named().filter(has_size);
        if let (Some(size), None) = (size, sized().next()) {
            let sizes = named().filter_map(|item| item.size);
            let sizes = each_once(&mut sizes.map(|(width, height)| format!("{width}x{height}")));
            return Err(Error::Usage(if sizes.is_empty() {
                format!("{name} has only one size")
            } else {
                format!("{name} has no size {size:?}; its sizes are {sizes}")
            }));
        }

        let seats_them = |item: &&Item| players.is_none_or(|it| it == item.start.players());
        sized().find(seats_them).ok_or_else(|| {
            let counts = each_once(&mut sized().map(|item| item.start.players().to_string()));
            let players = players.unwrap_or_default();
            Error::Usage(format!(
                "{name} is not for {players} players, but for {counts}"
            ))
        })
    }
}

impl fmt::Debug for Menu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Menu({})", self.names())
    }
}

fn each_once(words: &mut dyn Iterator<Item = String>) -> String {
    let mut distinct = Vec::new();
    for word in words {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    distinct.join(", ")
}

fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

//! The games that a program offers, and the choice among them.

use std::fmt;

use game_core::StableId;

use crate::entry::{self, Entry};
use crate::erased::{BookFunctions, Custom, Playable, general};
use crate::error::Error;
use crate::item::{GeneralItem, Item, MenuItem};

/// The games that a program offers. The first is the default.
///
/// A game's searches are compiled in the crate that adds it. If several programs get their menu from
/// one function of a library, and that is not generic, they share those searches.
///
/// ```
/// # use game_play::{Entry, Menu, general};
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
    pub fn game<G: Playable>(mut self, entry: Entry<G>) -> Self {
        self.0.push(Item::TwoPlayer(MenuItem::new(entry)));
        self
    }

    /// Offers a game that can have opening books.
    ///
    /// `built_in` is the one to use unless a flag says otherwise.
    pub fn game_with_books<G: Playable + StableId>(
        mut self,
        entry: Entry<G>,
        built_in: Option<&'static [u8]>,
    ) -> Self {
        let mut item = MenuItem::new(entry);
        item.books = Some(BookFunctions::of::<G>());
        item.built_in_book = built_in;
        self.0.push(Item::TwoPlayer(item));
        self
    }

    /// Offers a game with chance, or with any number of players.
    pub fn general_game<G: general::Playable>(mut self, entry: entry::general::Entry<G>) -> Self {
        self.0.push(Item::General(GeneralItem::new(entry)));
        self
    }
}

impl fmt::Debug for Menu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Menu({})", self.names())
    }
}

#[doc(hidden)]
impl Menu {
    pub fn items(&self) -> &[Item] {
        &self.0
    }

    pub fn has_choice(&self) -> bool {
        self.0.len() > 1
    }

    pub fn has_two_player_games(&self) -> bool {
        self.0.iter().any(|item| matches!(item, Item::TwoPlayer(_)))
    }

    pub fn has_general_games(&self) -> bool {
        self.0.iter().any(|item| matches!(item, Item::General(_)))
    }

    pub fn max_players(&self) -> usize {
        self.0
            .iter()
            .map(|item| item.label().players)
            .max()
            .unwrap_or(2)
    }

    /// Each name once, in the order of the menu.
    pub fn names(&self) -> String {
        each_once(&mut self.0.iter().map(|item| item.label().name.clone()))
    }

    /// Each game's name, with the strategies and evaluators that were registered for it.
    pub fn custom_players(&self) -> Vec<(String, &Custom)> {
        let mut games = Vec::new();
        for item in &self.0 {
            let name = if self.has_choice() {
                item.label().to_string()
            } else {
                "this game".into()
            };
            games.push((name, item.custom()));
        }
        games
    }

    /// The first item that fits `--game`, `--size` and `--players`, as far as they are given.
    pub fn pick(
        &self,
        name: Option<&str>,
        size: Option<&str>,
        players: Option<usize>,
    ) -> Result<&Item, Error> {
        let first_name = self.0.first().map(|item| item.label().name.as_str());
        let name = name.or(first_name).unwrap_or_default();
        let is_named = |item: &&Item| item.label().name.eq_ignore_ascii_case(name);
        let named = || self.0.iter().filter(is_named);
        if named().next().is_none() {
            let names = self.names();
            return Err(Error::Usage(format!(
                "there is no game {name:?}; the games are {names}"
            )));
        }

        let has_size = |item: &&Item| {
            size.is_none_or(|text| parse_size(text).is_some_and(|it| item.label().size == Some(it)))
        };
        let sized = || named().filter(has_size);
        if let (Some(size), None) = (size, sized().next()) {
            let sizes = named().filter_map(|item| item.label().size);
            let sizes = each_once(&mut sizes.map(|(width, height)| format!("{width}x{height}")));
            return Err(Error::Usage(if sizes.is_empty() {
                format!("{name} takes no --size")
            } else {
                format!("{name} has no size {size:?}; its sizes are {sizes}")
            }));
        }

        let seats_them = |item: &&Item| players.is_none_or(|it| it == item.label().players);
        sized().find(seats_them).ok_or_else(|| {
            let counts = each_once(&mut sized().map(|item| item.label().players.to_string()));
            let players = players.unwrap_or_default();
            Error::Usage(format!(
                "{name} is not for {players} players, but for {counts}"
            ))
        })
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

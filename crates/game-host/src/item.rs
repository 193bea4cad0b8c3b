//! One game of a menu, with its types erased and all that a program needs to run on it.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use game_core::ParseError;
use game_core::general::GeneralNotation;

use crate::erased::{
    AnyAi, AnyBook, AnyGame, BookFunctions, Built, Factory, Search, SearchOptions,
};
use crate::error::Error;
use crate::outside::{Origin, standard_texts};

/// The learned models of one game.
pub trait Models: Any + Send + Sync {
    /// The searches that judge their leaves by the model in a file.
    fn open(&self, path: &Path) -> Result<Factory, Error>;
}

/// A game of any kind, in one size and for one number of players. It prints as its name and size.
#[derive(Clone)]
pub struct Item {
    /// What `--game` picks it by.
    pub name: String,
    /// What a page calls it.
    pub title: Option<String>,
    /// What `--size` picks it by.
    pub size: Option<(usize, usize)>,
    /// The starting position.
    pub start: AnyGame,
    /// The book of its exact solver. There is none until [`Self::with_book`].
    pub book: Option<AnyBook>,
    /// How to tell an outside engine of the starting position.
    pub(crate) origin: Origin,
    pub(crate) books: Option<BookFunctions>,
    pub(crate) built_in_book: Option<&'static [u8]>,
    pub(crate) exact_margin: Option<fn(&SearchOptions) -> Built>,
    pub(crate) models: Option<Arc<dyn Models>>,
    /// The searches with the user's evaluator in place of the heuristic.
    pub(crate) judge: Option<Factory>,
    /// The user's, by name.
    pub(crate) strategies: Vec<(String, Factory)>,
    pub(crate) evaluators: Vec<(String, Factory)>,
}

impl Item {
    pub(crate) fn new(name: String, start: AnyGame) -> Self {
        Self {
            name,
            title: None,
            size: None,
            start,
            book: None,
            origin: Origin::default(),
            books: None,
            built_in_book: None,
            exact_margin: None,
            models: None,
            judge: None,
            strategies: Vec::new(),
            evaluators: Vec::new(),
        }
    }

    /// The same game with the book at `path`, or else with its built-in one, if it has any.
    pub fn with_book(&self, path: Option<&Path>) -> Result<Self, Error> {
        let book = match (path, self.built_in_book) {
            (Some(path), _) => (self.book_functions()?.open)(&self.start, path)
                .map_err(|error| Error::about(path.display(), error))?,
            (None, Some(bytes)) => (self.book_functions()?.from_bytes)(&self.start, bytes)
                .map_err(|error| Error::about("the built-in book", error))?,
            (None, None) => return Ok(self.clone()),
        };
        Ok(Self {
            book: Some(book),
            ..self.clone()
        })
    }

    /// Starts from the position in `text`, or after its list of moves.
    pub fn start_from(&mut self, text: &str) -> Result<(), ParseError> {
        let position = self.start.parse_position(text)?;
        if let Ok(moves) = self.start.parse_moves(text) {
            self.origin
                .moves
                .extend(standard_texts(&self.start, &moves));
        } else {
            // The user's own text is the likeliest to suit the engine, but a command is one line.
            let own = position
                .position_text()
                .filter(|_| text.trim().contains(['\n', '\r']));
            let fen = own
                .as_deref()
                .unwrap_or(text)
                .trim()
                .replace(['\n', '\r'], " ");
            self.origin = Origin {
                fen: Some(fen),
                moves: Vec::new(),
            };
        }
        self.start = position;
        Ok(())
    }

    /// An error in a game with hidden information, where every player knows all of the start.
    pub fn check_start_may_change(&self) -> Result<(), Error> {
        const HIDDEN: &str = "a game with hidden information is played from its start: every player \
                              would know all of another position";
        (!self.start.is_hidden())
            .then_some(())
            .ok_or_else(|| Error::Usage(HIDDEN.into()))
    }

    /// The game's book functions, or an error if it cannot have books.
    pub fn book_functions(&self) -> Result<BookFunctions, Error> {
        const NO_BOOKS: &str =
            "this game has no opening books: they need `StableId` and `Menu::game_with_books`";
        self.books.ok_or_else(|| Error::Usage(NO_BOOKS.into()))
    }

    /// The game's models, or an error if it cannot have any.
    pub fn models(&self) -> Result<&dyn Models, Error> {
        const NO_MODELS: &str =
            "this game has no models: they need `Entry::models`, or `Entry::models_from_hash`";
        let models = self.models.as_deref();
        models.ok_or_else(|| Error::Usage(NO_MODELS.into()))
    }

    /// Makes a built-in search.
    pub fn search(&self, search: Search, options: &SearchOptions) -> Built {
        self.search_with(search, options, self.book.as_ref())
    }

    pub(crate) fn search_with(
        &self,
        search: Search,
        options: &SearchOptions,
        book: Option<&AnyBook>,
    ) -> Built {
        let judges = matches!(search, Search::Auto | Search::AlphaBeta | Search::Level(_));
        match &self.judge {
            Some(make) if judges && options.playouts.is_none() => make(search, options, book),
            _ => self.start.search(search, options, book),
        }
    }

    /// Whether the game is won on points, and offers [`Self::exact_margin`].
    pub const fn has_margins(&self) -> bool {
        self.exact_margin.is_some()
    }

    /// Makes the exact solver of margins.
    pub fn exact_margin(&self, options: &SearchOptions) -> Result<AnyAi, Error> {
        const NO_MARGINS: &str =
            "this game has no margins: they need `Scored` and `Entry::margins`";
        let make = self.exact_margin;
        Ok(make.ok_or_else(|| Error::Usage(NO_MARGINS.into()))?(
            options,
        )?)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size {
            Some((width, height)) => write!(f, "{} {width}x{height}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

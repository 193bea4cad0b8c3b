//! The bytes of a model, as `docs/learning.md` specifies them. Every version must stay readable.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use game_support::file::{self, Envelope, EnvelopeError};

use crate::error::ModelError;
use crate::fingerprint::fingerprint;
use crate::layout::{Layout, sorted};
use crate::network::Network;
use crate::position::{Position, Shape};
use crate::symmetry::{ColourSwap, Symmetry};

const ENVELOPE: Envelope = Envelope {
    magic: *b"GAMEMODL",
    version: 1,
};
/// Limits on what a crafted file can cost. No real model comes near them.
const MAX_TUPLES: usize = 1 << 13;
const MAX_TUPLE_LEN: usize = 16;

/// All that a model's file holds.
#[derive(Clone)]
pub struct Contents {
    pub name: String,
    pub fingerprint: u32,
    pub games: u64,
    pub network: Network,
    /// Each weight's `AdaGrad` accumulator, log-quantised, so that training resumes with small
    /// steps.
    pub experience: Vec<u8>,
}

impl Contents {
    pub fn is_for(&self, start: &dyn Position) -> bool {
        start.shape() == self.network.layout.shape && fingerprint(start) == self.fingerprint
    }

    pub fn checked_for(self, start: &dyn Position) -> Result<Arc<Self>, ModelError> {
        if self.is_for(start) {
            Ok(Arc::new(self))
        } else {
            Err(ModelError::WrongGame { found: self.name })
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut body = Vec::new();
        file::put_text(&mut body, &self.name);
        file::put_number(&mut body, self.fingerprint.into());
        file::put_number(&mut body, self.games.into());
        put_layout(&mut body, &self.network.layout);
        body.extend(
            self.network
                .weights()
                .iter()
                .flat_map(|it| it.to_le_bytes()),
        );
        body.extend(&self.experience);
        ENVELOPE.seal(&body)
    }

    pub fn read(path: &Path) -> Result<Self, ModelError> {
        Self::decode(&ENVELOPE.read_file(path)?)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, ModelError> {
        let (_, body) = ENVELOPE.open(bytes).map_err(|error| match error {
            EnvelopeError::Foreign => ModelError::NotAModel,
            EnvelopeError::Newer(version) => ModelError::Newer(version),
            EnvelopeError::Truncated => ModelError::Truncated,
            EnvelopeError::Damaged => ModelError::Damaged,
        })?;
        Self::decode_body(body).ok_or(ModelError::Damaged)
    }

    fn decode_body(mut body: &[u8]) -> Option<Self> {
        let name = file::take_text(&mut body)?;
        let fingerprint = take(&mut body)?;
        let games = take(&mut body)?;
        let layout = take_layout(&mut body)?;
        let (weights, experience) = body.split_at_checked(2 * layout.weights())?;
        if experience.len() != layout.weights() {
            return None;
        }
        let mut network = Network::new(layout);
        for (weight, &bytes) in network.weights_mut().iter_mut().zip(weights.as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
        }
        Some(Self {
            name,
            fingerprint,
            games,
            network,
            experience: experience.to_vec(),
        })
    }
}

fn put_layout(bytes: &mut Vec<u8>, layout: &Layout) {
    let shape = layout.shape;
    let mut numbers = vec![shape.width, shape.height, shape.states.into()];
    numbers.push(layout.symmetries.iter().map(|it| 1 << it.0).sum());
    match &layout.colour_swap {
        None => numbers.push(0),
        Some(swap) => {
            numbers.push(1 + usize::from(swap.symmetry.0));
            numbers.extend(swap.states.iter().map(|&state| usize::from(state)));
        }
    }
    numbers.extend([layout.shares_forms.into(), layout.tuples.len()]);
    for tuple in &layout.tuples {
        numbers.push(tuple.len());
        numbers.extend(tuple);
    }
    for number in numbers {
        file::put_number(bytes, number as u128);
    }
}

fn take_layout(bytes: &mut &[u8]) -> Option<Layout> {
    let shape = Shape {
        width: take(bytes)?,
        height: take(bytes)?,
        states: take(bytes).filter(|&states| states > 0)?,
    };
    shape.check_size().ok()?;
    let set: u8 = take(bytes).filter(|set| set & 1 == 1)?;
    let symmetries: Vec<_> = Symmetry::all(shape)
        .filter(|it| set >> it.0 & 1 == 1)
        .collect();
    let colour_swap = match take(bytes)? {
        0_usize => None,
        number => Some(ColourSwap {
            symmetry: Symmetry::all(shape).nth(number - 1)?,
            states: (0..shape.states)
                .map(|_| take(bytes).filter(|&state| state < shape.states))
                .collect::<Option<_>>()?,
        }),
    };
    let shares_forms = take::<u8>(bytes)? != 0;
    let count = take(bytes).filter(|count| (1..=MAX_TUPLES).contains(count))?;
    let tuples = (0..count).map(|_| take_tuple(bytes, shape));
    Some(Layout {
        shape,
        symmetries,
        colour_swap,
        tuples: tuples.collect::<Option<_>>()?,
        shares_forms,
    })
}

fn take_tuple(bytes: &mut &[u8], shape: Shape) -> Option<Vec<usize>> {
    let len = take(bytes).filter(|len| (1..=MAX_TUPLE_LEN).contains(len))?;
    let cells = (0..len).map(|_| take(bytes).filter(|&cell| cell < shape.cells()));
    let tuple: Vec<_> = cells.collect::<Option<_>>()?;
    let are_distinct = sorted(tuple.clone()).is_sorted_by(|a, b| a < b);
    are_distinct.then_some(tuple)
}

fn take<T: TryFrom<u128>>(bytes: &mut &[u8]) -> Option<T> {
    file::take_number(bytes)?.try_into().ok()
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = &self.network.layout;
        f.debug_struct("Model")
            .field("name", &self.name)
            .field("games", &self.games)
            .field("symmetries", &layout.symmetries.len())
            .field("swaps_colours", &layout.colour_swap.is_some())
            .field("tuples", &layout.tuples.len())
            .field("weights", &layout.weights())
            .finish_non_exhaustive()
    }
}

//! A learned model of any game, and its training.

use std::any::Any;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use game_core::Cells;
use game_host::erased::{Factory, with_boxed_evaluator};
use game_host::{Error, Item, Learner, Models, Playable};
use learning::{Agent, Model, ModelError, TrainError, Trainer};
use solvers::StopHandle;

/// Gives an [`Entry`](crate::Entry) its models, from the crate `learning`.
#[derive(Clone, Copy, Debug)]
pub struct Learning;

impl<G: Playable + Cells> Learner<G> for Learning {
    fn models(start: &G) -> Arc<dyn Models> {
        Arc::new(Start(Box::new(Subject {
            start: start.clone(),
            trainer: Trainer::new,
            open: |start, path| Model::open(start, path),
        })))
    }
}

impl<G: Playable + Hash> Learner<G, true> for Learning {
    fn models(start: &G) -> Arc<dyn Models> {
        Arc::new(Start(Box::new(Subject {
            start: start.clone(),
            trainer: Trainer::from_hash,
            open: |start, path| Ok(Agent::open(start, path)?.model()),
        })))
    }
}

struct Start(Box<dyn Learnable>);

impl Models for Start {
    fn open(&self, path: &Path) -> Result<Factory, Error> {
        let model = self.0.open(path);
        Ok(model
            .map_err(|error| Error::about(path.display(), error))?
            .searches())
    }
}

/// The start of `item`, or an error if it cannot have models.
pub fn learnable(item: &Item) -> Result<&dyn Learnable, Error> {
    let models: &dyn Any = item.models()?;
    let start = models.downcast_ref::<Start>();
    Ok(&*start.expect("`Learning` is the only learner").0)
}

pub type AnyModel = Arc<dyn DynModel>;

pub trait DynModel: Any + Send + Sync {
    fn games(&self) -> u64;
    fn to_bytes(&self) -> Vec<u8>;
    fn defers_to_heuristic(&self) -> bool;
    fn searches(&self) -> Factory;
}

impl<G: Playable> DynModel for Model<G> {
    fn games(&self) -> u64 {
        self.games()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn defers_to_heuristic(&self) -> bool {
        self.defers_to_heuristic()
    }

    fn searches(&self) -> Factory {
        with_boxed_evaluator(self.clone())
    }
}

pub struct TrainOptions<'a> {
    pub name: String,
    pub time: Option<Duration>,
    pub games: Option<u64>,
    pub threads: usize,
    pub seed: u64,
    pub stop: &'a StopHandle,
    pub resumed: Option<AnyModel>,
}

/// Hears of the games and the time so far, and the model.
type OnProgress<'a> = &'a mut dyn FnMut(u64, Duration, &AnyModel);

/// The start of a game that can be learned.
pub trait Learnable: Send + Sync {
    fn open(&self, path: &Path) -> Result<AnyModel, ModelError>;
    fn train(
        &self,
        options: &TrainOptions<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<AnyModel, TrainError>;
}

struct Subject<G> {
    start: G,
    trainer: fn(&G) -> Trainer<G>,
    open: fn(&G, &Path) -> Result<Model<G>, ModelError>,
}

impl<G: Playable> Learnable for Subject<G> {
    fn open(&self, path: &Path) -> Result<AnyModel, ModelError> {
        Ok(Arc::new((self.open)(&self.start, path)?))
    }

    fn train(
        &self,
        options: &TrainOptions<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<AnyModel, TrainError> {
        let mut trainer = (self.trainer)(&self.start)
            .name(options.name.clone())
            .threads(options.threads)
            .seed(options.seed)
            .stop(options.stop);
        if let Some(time) = options.time {
            trainer = trainer.time(time);
        }
        if let Some(games) = options.games {
            trainer = trainer.games(games);
        }
        if let Some(model) = &options.resumed {
            let model: &dyn Any = &**model;
            trainer = trainer.resume(
                model
                    .downcast_ref()
                    .expect("a model stays with its own game"),
            );
        }
        let model = trainer.run_with_progress(|so_far| {
            let model: AnyModel = Arc::new(so_far.model.clone());
            on_progress(so_far.games, so_far.time, &model);
        })?;
        Ok(Arc::new(model))
    }
}

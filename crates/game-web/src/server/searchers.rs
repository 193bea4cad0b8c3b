//! The few threads that search. Each keeps one game, so their number bounds the memory of all.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use game_host::Menu;
use game_support::threads::STACK_BYTES;
use solvers::StopHandle;

use crate::service::{GameId, Request, Service, refusal};

const SEARCHERS: usize = 3;
/// The time limit for a whole request. Each of its searches has a shorter one.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(6);
/// How often a waiting request looks whether its client has gone.
const POLL: Duration = Duration::from_millis(10);

struct Job {
    request: Request,
    stop: StopHandle,
    reply: Sender<String>,
}

struct Searcher {
    jobs: Sender<Job>,
    /// The game whose tables it has.
    game: Option<GameId>,
}

/// The idle searchers, longest idle first.
pub struct Searchers(Mutex<Vec<Searcher>>);

impl Searchers {
    pub fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        menu: &'scope Menu,
    ) -> std::io::Result<Self> {
        let start = |_| {
            let (jobs, received) = mpsc::channel();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || work(menu, &received))?;
            Ok(Searcher { jobs, game: None })
        };
        (0..SEARCHERS)
            .map(start)
            .collect::<Result<_, _>>()
            .map(|all| Self(Mutex::new(all)))
    }

    /// Has `request` answered, and ends its search early if the client `has_gone`.
    pub fn answer(&self, request: Request, has_gone: impl Fn() -> bool) -> String {
        let game = Some(request.game.clone());
        let searcher = loop {
            let mut idle = self.idle();
            if !idle.is_empty() {
                let place = idle.iter().position(|it| it.game == game);
                break idle.remove(place.unwrap_or(0));
            }
            drop(idle);
            if has_gone() {
                return refusal("the request was withdrawn");
            }
            thread::sleep(POLL);
        };

        let stop = StopHandle::new();
        let (reply, replies) = mpsc::channel();
        let _ = searcher.jobs.send(Job {
            request,
            stop: stop.clone(),
            reply,
        });
        let began = Instant::now();
        let answer = loop {
            match replies.recv_timeout(POLL) {
                Ok(answer) => break answer,
                Err(RecvTimeoutError::Disconnected) => break refusal("the search has failed"),
                Err(_) if has_gone() || began.elapsed() > MAX_SEARCH_TIME => stop.stop(),
                Err(_) => {}
            }
        };
        self.idle().push(Searcher { game, ..searcher });
        answer
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Searcher>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn work(menu: &Menu, jobs: &Receiver<Job>) {
    let mut service = Service::new(menu);
    for job in jobs {
        let _ = job.reply.send(service.answer(&job.request, &job.stop));
    }
}

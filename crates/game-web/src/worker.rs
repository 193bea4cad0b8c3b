//! The service in a web worker.

use std::cell::RefCell;
use std::process::ExitCode;

use game_host::Menu;
use solvers::StopHandle;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::service::{Request, Service, refusal};

thread_local! {
    static SERVICE: RefCell<Option<Service<'static>>> = const { RefCell::new(None) };
}

pub fn install(menu: Menu) -> ExitCode {
    // A panic would otherwise reach the page as the one word "unreachable".
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
    SERVICE.set(Some(Service::new(Box::leak(Box::new(menu)))));
    ExitCode::SUCCESS
}

/// Answers one of the page's requests. The page ends a search by ending its worker.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    SERVICE.with_borrow_mut(
        |service| match (service, Request::parse(request.as_bytes())) {
            (Some(service), Ok(request)) => service.answer(&request, &StopHandle::new()),
            (None, _) => refusal("the program's `main` has not called `game_web`"),
            (_, Err(error)) => refusal(error),
        },
    )
}

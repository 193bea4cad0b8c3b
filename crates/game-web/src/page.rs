//! The page's files.

use std::borrow::Cow;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const SHARED: &[(&str, &str)] = &files![
    "index.html",
    "style.css",
    "board.css",
    "icon.svg",
    "main.js",
    "address.js",
    "board.js",
    "clicks.js",
    "dice.js",
    "dom.js",
    "graph.js",
    "lines.js",
    "moves.js",
    "panels.js",
    "pieces.js",
    "styles.js",
];

/// Where the page's requests go.
#[derive(Clone, Copy)]
pub enum Backend {
    Server,
    Worker,
}

/// Each file's name and text. The page begins with `first_game`.
pub fn files(backend: Backend, first_game: &str) -> Vec<(&'static str, Cow<'static, str>)> {
    let own: &[_] = match backend {
        Backend::Server => &[("backend.js", include_str!("../page/backend-server.js"))],
        Backend::Worker => &[
            ("backend.js", include_str!("../page/backend-worker.js")),
            ("worker.js", include_str!("../page/worker.js")),
        ],
    };
    let settings = format!(
        "export const firstGame = {};\n",
        serde_json::json!(first_game)
    );
    let fixed = SHARED
        .iter()
        .chain(own)
        .map(|&(name, text)| (name, text.into()));
    fixed.chain([("settings.js", settings.into())]).collect()
}

//! The terminal, the arena and the page end a game alike.

use serde_json::json;

use crate::web::Server;
use crate::{last_line, run};

/// Tapatan, whose position after six moves then comes back twice.
const DRAWN: &str = "a1 b1 c1 a2 b3 c3 c1c2 a2a3 c2c1 a3a2 c1c2 a2a3 c2c1 a3a2";

#[test]
fn the_terminal_draws_at_the_third_repetition_and_its_hint_says_so() {
    let (moves, last) = DRAWN.rsplit_once(' ').unwrap();
    let typed = format!("{}\nhint\n{last}\n", moves.replace(' ', "\n"));
    let played = run("play --game tapatan --second human", typed);
    assert!(played.out.contains("a3a2  draw"), "{played:?}");
    assert!(played.out.contains("occurred three times"), "{played:?}");
    assert_eq!(last_line(&played), "Result: draw");
}

#[test]
fn the_arena_does_too_and_its_records_can_be_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.txt");
    std::fs::write(&file, DRAWN).unwrap();
    let arena = format!(
        "arena minimax minimax --game tapatan --games 20 --seed 1 --records {}",
        file.display()
    );
    let played = run(&arena, "");
    assert!(!played.out.contains("draws 0"), "{played:?}");
    assert!(!played.out.contains("ply limit"), "{played:?}");
    let games = std::fs::read_to_string(file).unwrap();
    assert_eq!(games.lines().count(), 21);
    assert!(games.lines().all(|it| it.split(' ').count() < 200));
}

#[test]
fn the_page_does_too_and_still_opens_a_link_that_goes_on() {
    let server = Server::start();
    let view = |moves: &str, at: usize| {
        let moves: Vec<_> = moves.split(' ').collect();
        server.ask(&json!({"work": "view", "game": "tapatan", "moves": moves, "at": at}))
    };
    let result = "Draw. This position has occurred three times.";
    assert_eq!(view(DRAWN, 14)["result"], result);
    for at in [14, 15] {
        let longer = view(&format!("{DRAWN} c1b2"), at);
        assert_eq!(longer["log"].as_array().unwrap().len(), 15);
        assert_eq!(longer["mover"], at % 2);
    }
}

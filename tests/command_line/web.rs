//! The server of `web`, without a browser. `tests/browser` has the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use super::{run, start};

pub struct Server {
    child: Child,
    /// As in `127.0.0.1:8042`.
    address: String,
}

impl Server {
    const COMMAND: &str = "web --game nim --port 0 --no-open";

    pub fn start() -> Self {
        Self::of(start(Self::COMMAND))
    }

    fn of(mut child: Child) -> Self {
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        Self { child, address }
    }

    /// The response to `request`, in which `@` is the server's address.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(request.replace('@', &self.address).as_bytes())
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn ask(&self, body: &impl ToString) -> Value {
        let body = body.to_string();
        let length = body.len();
        let response = self.send(&format!("POST /api HTTP/1.1\r\nHost: @\r\nOrigin: http://@\r\nContent-Length: {length}\r\n\r\n{body}"));
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_answers_only_its_own_page_and_small_requests() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let long_header = format!(
        "GET / HTTP/1.1\r\nHost: @\r\nCookie: {}",
        "x".repeat(50_000)
    );
    for (request, status) in [
        ("GET /?x HTTP/1.1\r\nHost: @", "200"),
        ("GET / HTTP/1.1", "403"),
        ("GET / HTTP/1.1\r\nHost: other.test", "403"),
        ("GET / HTTP/1.1\r\nHost: localhost.other.test:1", "403"),
        ("GET / HTTP/1.1\r\nHost: [::1]:1", "200"),
        (
            "GET / HTTP/1.1\r\nHost: localhost:1\r\nOrigin: http://localhost:1",
            "200",
        ),
        ("GET / HTTP/1.1\r\nHost: @.other.test", "403"),
        ("GET / HTTP/1.1\r\nHost: @\r\nHost: other.test", "403"),
        (
            "POST /api HTTP/1.1\r\nHost: @\r\nOrigin: http://other.test",
            "403",
        ),
        (
            "POST /api HTTP/1.1\r\nHost: @\r\nOrigin: http://127.0.0.1:1",
            "403",
        ),
        ("POST /api HTTP/1.1\r\nHost: @\r\nOrigin: null", "403"),
        ("GET /../Cargo.toml HTTP/1.1\r\nHost: @", "404"),
        ("PUT / HTTP/1.1\r\nHost: @", "405"),
        ("POST /api HTTP/1.1\r\nHost: @", "411"),
        (
            "POST /api HTTP/1.1\r\nHost: @\r\nContent-Length: 99999999999999",
            "413",
        ),
        (&long_header, "431"),
        ("\u{1}", "400"),
    ] {
        let response = server.send(&format!("{request}\r\n\r\n"));
        assert_eq!(&response[9..12], status, "{request:.80}");
    }
    assert!(
        server
            .send("GET /settings.js HTTP/1.1\r\nHost: @\r\n\r\n")
            .contains("\"nim\"")
    );

    let port = server.address.rsplit(':').next().unwrap();
    let second = run(&format!("web --no-open --port {port}"), "");
    assert!(
        second.status == 1 && second.err.contains("is in use"),
        "{second:?}"
    );
    assert_eq!(run("web --no-open --game chess", "").status, 2);
}

#[test]
fn a_bad_request_gets_its_cause() {
    let server = Server::start();
    assert!(server.ask(&"[").to_string().contains("not JSON"));
    for (mut request, cause) in [
        (json!({"game": "chess"}), "no game"),
        (json!({"moves": ["4", "9"]}), "move 2: there is no column 9"),
        (json!({"moves": [4]}), "`moves` is unreadable"),
        (json!({"moves": vec!["4"; 10_001]}), "up to 10000 moves"),
        (json!({"at": 1}), "no move 1"),
        (json!({"from": "44x"}), "the position"),
        (json!({"seats": ["mcts:model=file"]}), "a seat is for"),
        (json!({"game": "pig", "moves": ["roll", "7"]}), "legal move"),
        (
            json!({"game": "nim", "from": "255 ".repeat(100) + "| first"}),
            "up to 20000",
        ),
    ] {
        request["work"] = "view".into();
        let answer = server.ask(&request);
        assert!(
            answer["error"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
}

#[test]
fn analysis_and_review_give_true_results() {
    let server = Server::start();
    let ask = |work, moves: &[&str]| {
        server.ask(&json!({"work": work, "game": "tictactoe", "seats": ["perfect", "human"], "moves": moves}))
    };
    let analysis = ask("analyse", &["b2"]);
    let labels = analysis["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["label"].as_str().unwrap());
    assert_eq!(
        labels.collect::<Vec<_>>(),
        ["=", "L3", "=", "L3", "L3", "=", "L3", "="]
    );
    assert_eq!(analysis["line"].as_array().unwrap().len(), 8);
    assert_eq!(ask("think", &["a1", "a2", "b1", "b2"])["move"], "c1");

    let review = ask("review", &["b2", "b1", "a1", "c3", "a2", "a3", "c2"]);
    assert_eq!(review["mistakes"].as_array().unwrap().len(), 1);
    assert_eq!(review["mistakes"][0]["ply"], 1);
    let curve = review["points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["payoffs"][0].to_string());
    assert_eq!(
        curve.collect::<Vec<_>>().join(" "),
        "0.5 0.5 1.0 1.0 1.0 1.0 1.0 1.0"
    );
}

/// How far the proofs reach depends on the machine. What they claim does not.
#[test]
fn a_review_blames_no_move_of_a_game_that_was_lost_already() {
    let game = "4 4 2 3 1 1 2 4 5 1 6 2 3 4 5 3 2 5 2 1 6 2 4 4 5 6 3 6 1 1 3 3 4 2 6 1 5 4 2 3 6";
    let moves: Vec<_> = game.split(' ').collect();
    let review = Server::start().ask(&json!({"work": "review", "game": "kalah", "moves": moves}));
    let lost_by = review["loss"]["ply"].as_u64().unwrap() as usize;
    let points = review["points"].as_array().unwrap();
    for point in &points[lost_by + 1..] {
        assert_eq!(*point, json!({"payoffs": [0.0, 1.0], "proven": true}));
    }
    assert_eq!(points[lost_by]["proven"], false);
    for mistake in review["mistakes"].as_array().unwrap() {
        assert!(mistake["proven"] == false && mistake["ply"].as_u64() < Some(lost_by as u64));
    }
}

#[test]
fn a_review_lists_just_the_moves_that_change_the_exact_result() {
    let server = Server::start();
    let game = json!({"game": "connect4", "size": "5x4", "seats": ["level-1"]});
    let ask = |work: &str, seed: u64, moves: &[String]| {
        let mut request = game.clone();
        (request["work"], request["seed"], request["moves"]) =
            (work.into(), seed.into(), moves.into());
        server.ask(&request)
    };
    let mut count = 0;
    for seed in 0..4 {
        let mut moves = Vec::new();
        let mut positions = "start\n".to_owned();
        while let Some(mv) = ask("think", seed, &moves)["move"].as_str() {
            moves.push(mv.to_owned());
            positions += &(moves.concat() + "\n");
        }
        let solved = run("solve --size 5x4 --outcome --format json", positions).out;
        let outcome = |row| serde_json::from_str::<Value>(row).unwrap()["outcome"].take();
        let outcomes: Vec<_> = solved.lines().map(outcome).collect();
        let changes = (0..moves.len()).filter(|&ply| outcomes[ply] != outcomes[ply + 1]);
        let review = ask("review", seed, &moves);
        let listed = review["mistakes"].as_array().unwrap();
        assert!(
            listed
                .iter()
                .map(|it| &it["ply"])
                .eq(changes.map(Value::from).collect::<Vec<_>>().iter()),
            "{moves:?}"
        );
        count += listed.len();
    }
    assert!(count > 4);
}

#[test]
fn head_gets_the_head_of_what_get_does() {
    let server = Server::start();
    for path in ["/", "/main.js", "/missing"] {
        let send = |method| server.send(&format!("{method} {path} HTTP/1.1\r\nHost: @\r\n\r\n"));
        let [head, whole] = ["HEAD", "GET"].map(send);
        assert!(head.ends_with("\r\n\r\n") && whole.starts_with(&head) && whole != head);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_descriptors_it_sleeps_and_then_serves_again() {
    let server = Server::of(crate::limited("-n 8", Server::COMMAND).spawn().unwrap());
    let connect = |_| TcpStream::connect(&server.address).unwrap();
    let idle: Vec<_> = (0..12).map(connect).collect();
    std::thread::sleep(std::time::Duration::from_secs(1));
    // Fields 14 and 15 are the CPU time, in hundredths of a second. Load can only lower it.
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
    let ticks = stat.split(' ').skip(13).take(2);
    assert!(ticks.map(|it| it.parse::<u32>().unwrap()).sum::<u32>() < 25);
    drop(idle);
    assert!(
        server
            .send("GET / HTTP/1.1\r\nHost: @\r\n\r\n")
            .contains("200 OK")
    );
}

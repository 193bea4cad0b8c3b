//! The examples, run as a user runs them.

mod arena;
mod book;
mod ctrl_c;
mod engine;
mod flags;
mod forms;
mod full_disk;
mod general;
mod hidden;
mod memory;
#[cfg(target_os = "linux")]
mod outside;
mod play;
mod records;
mod repetition;
mod round_trip;
mod shards;
mod solve;
mod train;
mod web;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The folder of the examples, which cargo has just brought up to date.
///
/// `cargo test --test command_line` builds no examples by itself. Plain `cargo test` has built
/// them in the same way already, so nothing is compiled twice.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    // This test is TARGET/PROFILE/deps/NAME, and the test profile's folder is called `debug`.
    let this_test = std::env::current_exe().unwrap();
    let folder = this_test.ancestors().nth(2).unwrap();
    let profile = match folder.file_name().unwrap().to_str().unwrap() {
        "debug" => "test",
        other => other,
    };
    let build = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--examples", "--profile", profile, "--target-dir"])
        .arg(folder.parent().unwrap())
        .output()
        .unwrap();
    assert!(
        build.status.success(),
        "{}",
        String::from_utf8_lossy(&build.stderr)
    );
    folder.join("examples")
});

fn command(command_line: &str) -> Command {
    let mut words = command_line.split(' ').map(|word| word.replace('~', " "));
    let mut command = Command::new(EXAMPLES.join(words.next().unwrap()));
    command
        .args(words)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The same after `ulimit` with these arguments.
#[cfg(target_os = "linux")]
fn limited(limit: &str, command_line: &str) -> Command {
    let example = command(command_line);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#)])
        .arg(example.get_program())
        .args(example.get_args())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    shell
}

fn start(command_line: &str) -> Child {
    command(command_line).spawn().unwrap()
}

/// Runs an example. In `command_line`, `~` is a space within an argument.
fn run(command_line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = start(command_line);
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn last_line(run: &Run) -> &str {
    run.out.lines().last().unwrap()
}

//! Writes into `docs/performance.md`, between `<!-- NAME -->` and `<!-- end -->`.

use std::fs;
use std::ops::Range;
use std::process::Command;

use crate::Fallible;
use crate::options::{Options, cores};
use crate::race::execute;
use crate::sections::PAGE;
use crate::table::Table;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.md");

/// One line that names the CPU, the compiler and the code.
pub fn machine(options: &Options) -> String {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let [cpu, family, model] = ["model name", "cpu family", "model"].map(|name| {
        let mut fields = cpuinfo.lines().filter_map(|line| line.split_once(':'));
        fields
            .find(|it| it.0.trim() == name)
            .map_or("unknown", |it| it.1.trim())
    });
    let word_of = |program, args: &[&str], index| {
        let mut command = Command::new(program);
        let output = execute(
            command.args(args).current_dir(env!("CARGO_MANIFEST_DIR")),
            "",
        );
        let (_, text) = output.unwrap_or_default();
        text.split_whitespace()
            .nth(index)
            .unwrap_or("unknown")
            .to_owned()
    };
    format!(
        "{} on {cpu} (family {family}, model {model}), {} cores, with Rust {}, at commit {}.",
        options.size("Measured", "Smoke test, not a measurement,"),
        cores(),
        word_of("rustc", &["--version"], 1),
        word_of("git", &["rev-parse", "--short", "HEAD"], 0),
    )
}

/// Names the machine and empties the tables, so that a run that is cut short leaves no old figure.
pub fn restart(machine: &str) -> Fallible {
    let mut page = fs::read_to_string(PATH)?;
    page.replace_range(block(&page, "machine")?, &format!("\n{machine}\n\n"));
    for (name, _) in PAGE {
        page.replace_range(block(&page, name)?, "");
    }
    Ok(fs::write(PATH, page)?)
}

/// Replaces one table. If its machine or commit is not the page's, a line under it says so.
pub fn write(name: &str, table: &Table, machine: &str) -> Fallible {
    let mut page = fs::read_to_string(PATH)?;
    let mut text = format!("\n{table}\n\n");
    if page[block(&page, "machine")?].trim() != machine {
        text += &format!("{machine}\n\n");
    }
    page.replace_range(block(&page, name)?, &text);
    Ok(fs::write(PATH, page)?)
}

fn block(page: &str, name: &str) -> Fallible<Range<usize>> {
    let marker = format!("<!-- {name} -->\n");
    let start = page.find(&marker).map(|at| at + marker.len());
    let range = start.and_then(|start| Some(start..start + page[start..].find("<!-- end -->")?));
    Ok(range.ok_or_else(|| format!("{PATH} has no markers for {name}"))?)
}

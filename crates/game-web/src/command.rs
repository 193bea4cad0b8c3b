//! The command line.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use game_host::Error;
use game_host::Menu;
use game_host::wording::wrapped;

use crate::{export, server};

pub fn run(menu: &Menu) -> ExitCode {
    let matches = match describe(menu).try_get_matches() {
        Ok(matches) => matches,
        Err(help) if !help.use_stderr() => return status(say(help.to_string().trim_end())),
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    status(obey(menu, &matches))
}

fn status(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(if matches!(error, Error::Usage(_)) {
        2
    } else {
        1
    })
}

fn describe(menu: &Menu) -> Command {
    let flag = |name| Arg::new(name).long(name);
    let games = wrapped(&format!("The game to begin with: {}", menu.names()), 56);
    let port = flag("port")
        .value_name("N")
        .value_parser(value_parser!(u16));
    let folder = flag("export")
        .value_name("DIR")
        .value_parser(value_parser!(PathBuf));
    Command::new("game-web")
        .about("Serves a page on which to play, to this machine alone.")
        .arg(flag("game").value_name("GAME").help(games))
        .arg(
            port.default_value("8042")
                .help("The port; 0 picks a free one"),
        )
        .arg(
            flag("no-open")
                .action(ArgAction::SetTrue)
                .help("Do not open a browser"),
        )
        .arg(
            folder
                .conflicts_with_all(["port", "no-open"])
                .help("Write the page as static files instead"),
        )
}

fn obey(menu: &Menu, matches: &ArgMatches) -> Result<(), Error> {
    let asked = matches.get_one::<String>("game").map(String::as_str);
    let first_game = menu.pick(asked, None, None)?.name.clone();
    if let Some(folder) = matches.get_one::<PathBuf>("export") {
        export::write(folder, &first_game)?;
        let message = format!(
            "Wrote {}. Any host of static files can serve it.",
            folder.display()
        );
        return say(&message);
    }

    let port = matches.get_one("port").copied().unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Error::Data(match error.kind() {
            io::ErrorKind::AddrInUse => format!(
                "port {port} is in use; give another as --port N, or --port 0 for a free one"
            ),
            _ => format!("cannot listen on port {port}: {error}"),
        })
    })?;
    let address = listener
        .local_addr()
        .map_err(|error| Error::about("the port", error))?;
    let url = format!("http://{address}/");
    say(&format!("Play at {url}\nStop with Ctrl-C."))?;
    if !matches.get_flag("no-open") && open::that_detached(&url).is_err() {
        let _ = writeln!(
            io::stderr(),
            "No browser could be started, so open that address in one."
        );
    }
    server::run(&listener, menu, &first_game)
        .map_err(|error| Error::about("the threads that search", error))
}

/// A reader that has closed the pipe has seen all that it wants.
fn say(message: &str) -> Result<(), Error> {
    match io::stdout().write_all(format!("{message}\n").as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::about("standard output", error))
        }
        _ => Ok(()),
    }
}

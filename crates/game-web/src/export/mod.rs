//! Writes the page as static files: has cargo build this very program for WebAssembly, and
//! `wasm-bindgen` bind it.

mod site;

use std::collections::BTreeSet;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use game_host::Error;
use serde_json::Value;

use self::site::Site;
use crate::page::{self, Backend};

const TARGET: &str = "wasm32-unknown-unknown";
/// As much stack as a native program has.
const STACK: &str = "link-arg=-zstack-size=8388608";
/// Compiled as one unit, the module holds each generic function once, and is a smaller download.
/// No search runs in the crates that are optimised for size.
const SMALL: [&str; 10] = [
    "profile.release.lto=true",
    "profile.release.codegen-units=1",
    "profile.release.opt-level=2",
    "profile.release.package.game-core.opt-level='z'",
    "profile.release.package.csv.opt-level='z'",
    "profile.release.package.game-formats.opt-level='z'",
    "profile.release.package.game-host.opt-level='z'",
    "profile.release.package.game-web.opt-level='z'",
    "profile.release.package.serde_json.opt-level='z'",
    "profile.release.package.sgf-parse.opt-level='z'",
];
/// A module cannot detect SIMD as it runs. Every major browser has had it since 2023.
const SIMD: &str = "-Ctarget-feature=+simd128";

pub fn write(folder: &Path, first_game: &str) -> Result<(), Error> {
    let about_folder = |error| Error::about(folder.display(), error);
    let cargo = Cargo::of_this_run()?;
    let files = page::files(Backend::Worker, first_game).into_iter();
    let mut files: Vec<_> = files
        .map(|it| (it.0.into(), it.1.as_bytes().into()))
        .collect();
    // Before the long build too, so that a mistyped folder wastes no time.
    Site::open(folder, &files).map_err(about_folder)?;

    let module = cargo.build_this_program()?;
    let mut bind = Command::new(cargo.wasm_bindgen(&module)?);
    bind.args([
        "--target",
        "web",
        "--no-typescript",
        "--out-name",
        "solvers",
    ]);
    let bound = tempfile::tempdir().map_err(|error| Error::about("a scratch folder", error))?;
    bind.args(["--remove-name-section", "--out-dir"]);
    output_of(bind.arg(bound.path()).arg(&module))?;
    files.extend(site::read_all(bound.path()).map_err(about_folder)?);
    let site = Site::open(folder, &files).map_err(about_folder)?;
    site.write(&files).map_err(about_folder)
}

/// The cargo that has started this program, and the program's package.
struct Cargo {
    program: OsString,
    manifest: PathBuf,
}

impl Cargo {
    fn of_this_run() -> Result<Self, Error> {
        match (env::var_os("CARGO"), env::var_os("CARGO_MANIFEST_PATH")) {
            (Some(program), Some(manifest)) => Ok(Self {
                program,
                manifest: manifest.into(),
            }),
            _ => Err(Error::Usage(
                "--export builds the program anew, so start it with `cargo run`".into(),
            )),
        }
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(name).arg("--manifest-path").arg(&self.manifest);
        command
    }

    /// Returns the path of the module.
    fn build_this_program(&self) -> Result<PathBuf, Error> {
        let this = env::current_exe().map_err(|error| Error::about("this program", error))?;
        let is_example = this.parent().is_some_and(|it| it.ends_with("examples"));
        let mut build = self.command("rustc");
        let flags = [self.path_remappings()?, vec![SIMD.into()]];
        add_rustflags(&mut build, flags.concat());
        build.args(SMALL.into_iter().flat_map(|it| ["--config", it]));
        build
            .arg(if is_example { "--example" } else { "--bin" })
            .args(this.file_stem());
        build.args([
            "--release",
            "--target",
            TARGET,
            "--message-format",
            "json-render-diagnostics",
            "--",
            "-C",
            STACK,
        ]);
        let messages = output_of(&mut build).map_err(|error| {
            Error::Data(format!(
                "{error}; if the target is missing, run `rustup target add {TARGET}`"
            ))
        })?;
        let module = |line| {
            Some(
                serde_json::from_str::<Value>(line).ok()?["executable"]
                    .as_str()?
                    .into(),
            )
        };
        messages
            .lines()
            .rev()
            .find_map(module)
            .ok_or_else(|| Error::Data("cargo has built no module".into()))
    }

    /// Flags that keep this machine's folders out of the module, where each panic names its file.
    fn path_remappings(&self) -> Result<Vec<String>, Error> {
        let mut metadata = self.command("metadata");
        metadata.args(["--format-version", "1", "--filter-platform", TARGET]);
        let metadata: Value = serde_json::from_str(&output_of(&mut metadata)?)
            .map_err(|error| Error::about("cargo's metadata", error))?;
        let packages = metadata["packages"].as_array().into_iter().flatten();
        let above_package = |it: &Value| {
            let manifest = Path::new(it["manifest_path"].as_str()?);
            Some(manifest.ancestors().nth(2)?.to_owned())
        };
        // The last matching flag wins, and the set sorts each folder before its subfolders.
        let mut folders: BTreeSet<_> = packages.filter_map(above_package).collect();
        folders.extend(metadata["target_directory"].as_str().map(PathBuf::from));
        folders.extend(env::var_os("RUSTUP_HOME").map(PathBuf::from));
        folders.extend(env::home_dir());
        let flag = |folder: &PathBuf| format!("--remap-path-prefix={}=", folder.display());
        Ok(folders.iter().map(flag).collect())
    }

    /// The tool of just the version that `module` was built with. If that is not on the path, it is
    /// installed in cargo's target folder.
    fn wasm_bindgen(&self, module: &Path) -> Result<PathBuf, Error> {
        let id = output_of(self.command("pkgid").arg("wasm-bindgen"))?;
        let version = id.trim().rsplit('@').next().unwrap_or_default();
        let folder = module.ancestors().find(|it| it.ends_with(TARGET));
        let root = folder.unwrap_or(module).with_file_name("wasm-bindgen-cli");
        let own = root.join("bin").join(format!("wasm-bindgen{EXE_SUFFIX}"));
        for tool in ["wasm-bindgen".into(), own.clone()] {
            let answer = output_of(Command::new(&tool).arg("--version"));
            if answer.is_ok_and(|it| it.split_whitespace().any(|word| word == version)) {
                return Ok(tool);
            }
        }
        let mut install = Command::new(&self.program);
        install.args([
            "install",
            "wasm-bindgen-cli",
            "--bin",
            "wasm-bindgen",
            "--debug",
            "--force",
            "--version",
            version,
        ]);
        output_of(install.arg("--root").arg(root)).map(|_| own)
    }
}

/// Gives every crate of a build these flags, after the user's own. Cargo takes flags from one source
/// only: the first that has any, of those below.
fn add_rustflags(build: &mut Command, flags: Vec<String>) {
    const ENCODED: &str = "CARGO_ENCODED_RUSTFLAGS";
    const SEPARATOR: &str = "\x1f";
    let own: Vec<String> = match (env::var(ENCODED), env::var("RUSTFLAGS")) {
        (Ok(own), _) => own.split_terminator(SEPARATOR).map(Into::into).collect(),
        (_, Ok(own)) => own.split_whitespace().map(Into::into).collect(),
        _ => {
            let setting = format!("target.{TARGET}.rustflags={}", Value::from(flags));
            build.arg("--config").arg(setting);
            return;
        }
    };
    build.env(ENCODED, [own, flags].concat().join(SEPARATOR));
}

/// What `command` prints, if it succeeds. Its messages go to the terminal.
fn output_of(command: &mut Command) -> Result<String, Error> {
    let name = Path::new(command.get_program())
        .file_stem()
        .unwrap_or_default()
        .to_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| Error::about(name.display(), error))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into())
    } else {
        Err(Error::Data(format!("{} failed", name.display())))
    }
}

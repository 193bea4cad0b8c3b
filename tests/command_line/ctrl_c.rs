//! Ctrl-C, as a terminal sends it, and the other signals that ask a program to end.

#![cfg(unix)]
#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

/// A shell's background job inherits an ignored SIGINT, which a program would respect, and `nohup` does
/// the same to SIGHUP. This one does not.
pub fn command(command_line: &str) -> Command {
    let mut command = crate::command(command_line);
    let heed_ctrl_c = || {
        for signal in [libc::SIGINT, libc::SIGHUP] {
            // SAFETY: the default action is always a valid one.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { command.pre_exec(heed_ctrl_c) };
    command
}

pub fn press(child: &Child) {
    send(child, libc::SIGINT);
}

pub fn send(child: &Child, signal: libc::c_int) {
    // SAFETY: `kill` has no preconditions.
    unsafe { libc::kill(child.id() as libc::pid_t, signal) };
}

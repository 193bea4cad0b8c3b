//! How much more memory this process can use before Linux kills it.
//!
//! Linux grants mappings that it cannot back, so a successful allocation says nothing of a
//! container's limit. `sysinfo` reads only the root control group, and costs more to build than
//! this crate does.

use std::fs;
use std::path::Path;

/// The files of one version of control groups (cgroups).
struct Hierarchy {
    /// What its line of `/proc/self/cgroup` lists.
    controller: &'static str,
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The entries of `memory.stat` for cached files, which count as usage but can be dropped.
    cache: [&'static str; 2],
}

const HIERARCHIES: [Hierarchy; 2] = [
    Hierarchy {
        controller: "",
        mount: "sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        cache: ["active_file", "inactive_file"],
    },
    Hierarchy {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
];

/// The minimum free memory of the machine and of each enclosing control group, less the untouched
/// part of `mapped`. `root` is `/`, except in tests. `None` where there is no `/proc`.
pub fn bytes(root: &Path, mapped: u64) -> Option<u64> {
    let machine = fs::read_to_string(root.join("proc/meminfo")).ok()?;
    let mut free = (field(&machine, "MemAvailable:")? + field(&machine, "SwapFree:")?) << 10;

    let groups = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    for hierarchy in &HIERARCHIES {
        let own = groups.lines().find_map(|line| hierarchy.group_in(line));
        for group in own.into_iter().flat_map(Path::ancestors) {
            let folder = root.join(hierarchy.mount).join(group);
            free = free.min(hierarchy.free_in(&folder).unwrap_or(free));
        }
    }

    let status = fs::read_to_string(root.join("proc/self/status")).ok()?;
    let untouched = mapped.saturating_sub(field(&status, "RssAnon:")? << 10);
    Some(free.saturating_sub(untouched))
}

impl Hierarchy {
    /// The group that a line of the form `id:controllers:/group` names in this hierarchy.
    fn group_in<'a>(&self, line: &'a str) -> Option<&'a Path> {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let is_this = controllers.split(',').any(|it| it == self.controller);
        is_this.then_some(Path::new(group))
    }

    /// `None` if the group in `folder` has no limit.
    fn free_in(&self, folder: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(folder.join(name)).ok();
        // Version 2 writes no limit as `max`, and version 1 as nearly 2^63.
        let limit: u64 = read(self.limit)?.trim().parse().ok()?;
        let limit = Some(limit).filter(|&limit| limit < 1 << 62)?;
        let usage: u64 = read(self.usage)?.trim().parse().ok()?;
        let stat = read("memory.stat").unwrap_or_default();
        let cache: u64 = self.cache.iter().filter_map(|it| field(&stat, it)).sum();
        Some(limit.saturating_sub(usage.saturating_sub(cache)))
    }
}

/// The number after `name`, on the line that starts with that word.
fn field(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|&word| word == name)?;
        words.next()?.parse().ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is free among these files, on a machine with 9 MiB and in a process that holds 1 KiB.
    fn free_with(files: &[(&str, &str)], mapped: u64) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let machine = [
            ("proc/meminfo", "MemAvailable: 8192 kB\nSwapFree: 1024 kB"),
            ("proc/self/status", "RssAnon:\t 1 kB"),
        ];
        for (name, text) in machine.iter().chain(files) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        bytes(root.path(), mapped)
    }

    #[test]
    fn the_tightest_enclosing_limit_counts_and_cached_files_do_not() {
        assert_eq!(free_with(&[], 0), Some(9 << 20));
        let version_2 = [
            ("proc/self/cgroup", "0::/pod/job\n"),
            ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("sys/fs/cgroup/pod/memory.max", "9000\n"),
            ("sys/fs/cgroup/pod/memory.current", "5000\n"),
            ("sys/fs/cgroup/pod/memory.stat", "file 7\ninactive_file 300"),
        ];
        assert_eq!(free_with(&version_2, 0), Some(4_300));
        assert_eq!(free_with(&version_2, 1_024 + 200), Some(4_100));

        // A container may see its own group as the root, and yet be told the host's name for it.
        let version_1 = [
            ("proc/self/cgroup", "2:cpu:/\n1:memory:/docker/1a\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "2000\n"),
        ];
        assert_eq!(free_with(&version_1, 0), Some(7_000));
    }
}

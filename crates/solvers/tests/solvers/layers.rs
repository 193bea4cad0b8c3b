//! The crate's modules import only from the layers below them, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LAYERS: [&str; 3] = ["vocabulary", "machinery", "searches"];

type Module = Vec<String>;

/// For each module below `folder`, the paths that its `use` lines name.
fn read_imports(folder: &Path, parent: &[String], imports: &mut BTreeMap<Module, Vec<Module>>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.to_vec();
        module.extend((name != "mod").then(|| name.to_owned()));
        if path.is_dir() {
            read_imports(&path, &module, imports);
        } else if name != "lib" && name != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            let paths = text.lines().filter_map(|line| imported(line, &module));
            imports.insert(module.clone(), paths.flatten().collect());
        }
    }
}

fn imported(line: &str, module: &[String]) -> Option<Vec<Module>> {
    let path = line.trim_start_matches("pub ").strip_prefix("use ")?;
    let (start, rest) = path.split_once("::")?;
    let base = match start {
        "crate" => Vec::new(),
        "self" => module.to_vec(),
        "super" => module[..module.len() - 1].to_vec(),
        _ => return None,
    };
    // A list in braces may name modules as well as items.
    let (shared, names) = rest.split_once('{').unwrap_or(("", rest));
    let paths = names.trim_end_matches([';', '}']).split(", ").map(|name| {
        let parts = shared.split_terminator("::").chain(name.split("::"));
        let parts = parts.map(str::to_owned);
        base.iter().cloned().chain(parts).collect()
    });
    Some(paths.collect())
}

/// For each module, the modules that it imports from.
fn dependencies() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut imports = BTreeMap::new();
    read_imports(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &[],
        &mut imports,
    );
    let module_of = |path: &Module| {
        let mut prefixes = (1..=path.len()).rev().map(|len| &path[..len]);
        let module = prefixes.find(|prefix| imports.contains_key(*prefix));
        module
            .unwrap_or_else(|| panic!("{path:?} names no layer"))
            .to_vec()
    };
    let modules = |(name, paths): (&Module, &Vec<_>)| {
        // A file may import from a module that is written inside it.
        let others = paths.iter().map(module_of).filter(|it| it != name);
        (name.clone(), others.collect())
    };
    imports.iter().map(modules).collect()
}

#[test]
fn no_module_imports_from_above_or_from_inside_another_search() {
    let layer = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    for (module, imported) in dependencies() {
        for other in imported {
            assert!(
                layer(&other) <= layer(&module),
                "{module:?} imports {other:?}"
            );
            let is_inside = layer(&other) == 2 && other.len() > 2 && other[1] != module[1];
            assert!(!is_inside, "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let mut left = dependencies();
    assert!(left.len() > 40);
    while let Some(leaf) = left.iter().find(|(_, imported)| imported.is_empty()) {
        let leaf = leaf.0.clone();
        left.remove(&leaf);
        for imported in left.values_mut() {
            imported.remove(&leaf);
        }
    }
    assert!(left.is_empty(), "these lie on or above a circle: {left:?}");
}

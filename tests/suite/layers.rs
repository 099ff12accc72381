//! The source keeps the layout that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use petgraph::graphmap::DiGraphMap;
use regex::Regex;

use crate::support::root;

/// A path from the root of the crate, such as `["theory", "graph", "GameGraph"]`.
type ItemPath = Vec<String>;

/// The code of each file of the library, without comments, by its module path.
fn modules() -> BTreeMap<ItemPath, String> {
    let source = root().join("src");
    let files = walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |file: &Path| {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let path: Vec<String> =
            path.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect();
        let text = std::fs::read_to_string(file).unwrap();
        (path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    };
    let modules = files.filter(|file| file.extension().is_some_and(|end| end == "rs")).map(|file| module(&file));
    modules.filter(|(path, _)| !["bin", "lib"].contains(&&*path[0])).collect()
}

/// The paths that the code of `module` names, with groups such as `a::{b, c}` spelled out.
fn paths_in(module: &[String], code: &str) -> Vec<ItemPath> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b((?:[a-z_0-9]+::)+)(?:\{([^}]*)\}|(\w+))").unwrap());
    // Inside a file's own tests, `super` is the file.
    let code = code.split("\nmod tests {").next().unwrap();
    // A path in a macro is resolved where the macro is used.
    let code = &code.replace("$crate::", "");
    let mut paths = Vec::new();
    for found in PATH.captures_iter(code) {
        let last_parts = found.get(2).or(found.get(3)).unwrap().as_str();
        for last in last_parts.split(',').filter_map(|part| part.split_whitespace().next()) {
            let mut path = module.to_vec();
            for part in format!("{}{last}", &found[1]).split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    name => path.push(name.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The file that defines `path`. A name that a `mod.rs` only passes on is followed to where it comes from.
fn definer(path: &[String], paths: &BTreeMap<ItemPath, Vec<ItemPath>>) -> Option<ItemPath> {
    let depth = (1..=path.len()).rev().find(|&depth| paths.contains_key(&path[..depth]))?;
    let module = &path[..depth];
    let is_origin = |other: &&ItemPath| {
        let is_elsewhere = !other.starts_with(module) || paths.contains_key(&other[..other.len().min(depth + 1)]);
        other.last() == path.get(depth) && other.len() > 1 && is_elsewhere
    };
    match paths[module].iter().find(is_origin) {
        Some(origin) => definer(origin, paths),
        None => Some(module.to_vec()),
    }
}

/// Each pair of a file and a file that it imports from.
fn imports() -> BTreeSet<(ItemPath, ItemPath)> {
    let paths: BTreeMap<_, _> =
        modules().iter().map(|(module, code)| (module.clone(), paths_in(module, code))).collect();
    let mut imports = BTreeSet::new();
    for (module, named) in &paths {
        imports.extend(named.iter().filter_map(|path| Some((module.clone(), definer(path, &paths)?))));
    }
    imports
}

/// The folders of the first table in docs/architecture.md, from the top down.
fn documented_folders() -> Vec<String> {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("|---")).skip(1);
    let rows = table.take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap().trim_end_matches('/').to_owned()).collect()
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let folders = documented_folders();
    let row = |path: &ItemPath| folders.iter().position(|folder| *folder == path[0]).expect("a documented folder");
    let imports = imports();
    for (module, imported) in &imports {
        assert!(row(imported) <= row(module), "{module:?} imports {imported:?}");
    }
    let has = |from: &str, to: &str| {
        imports
            .iter()
            .any(|(module, imported)| module.join("/").starts_with(from) && imported.join("/").starts_with(to))
    };
    assert!(has("write", "theory/solve") && has("read/dot", "base") && has("theory/check", "theory/graph"));
    // The verifier is independent of the solver, and the DOT language knows no games.
    assert!(!has("theory/check", "theory/solve"));
    assert!(!has("read/dot", "theory") && !has("read/dot", "read/game"));
}

#[test]
fn the_paths_in_the_description_exist() {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let in_backticks = Regex::new(r"`([\w.]+/[\w./]*)`").unwrap();
    let paths: Vec<_> = in_backticks.captures_iter(&page).map(|found| found.get(1).unwrap().as_str()).collect();
    assert!(paths.len() > 40);
    for path in paths {
        assert!(root().join(path).exists() || root().join("src").join(path).exists(), "{path}");
    }
}

/// Within each folder, the files and folders form no circle. A folder's `mod.rs` and what is inside it may refer to each
/// other, but a name that `mod.rs` passes on counts as an import from where it is defined.
#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let imports = imports();
    let mut graph = DiGraphMap::<&[String], ()>::new();
    for (module, imported) in &imports {
        if let Some(fork) = module.iter().zip(imported).position(|(a, b)| a != b) {
            graph.add_edge(&module[..=fork], &imported[..=fork], ());
        }
    }
    assert!(graph.edge_count() > 300);
    let circles: Vec<_> = petgraph::algo::kosaraju_scc(&graph).into_iter().filter(|files| files.len() > 1).collect();
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn the_library_names_no_flag_and_never_prints() {
    let mut flags = Vec::new();
    for (module, code) in modules() {
        let is_flag = |at: &usize| code[at + 2..].starts_with(char::is_alphabetic) && code[..*at].ends_with([' ', '"']);
        let starts = code.match_indices("--").map(|(at, _)| at).filter(is_flag);
        flags.extend(starts.map(|at| code[at..].split(' ').next().unwrap().to_owned()));
        for banned in ["println!", "print!", "stdin()", "stdout()", "process::", "env::"] {
            assert!(!code.contains(banned), "{module:?} uses {banned}");
        }
    }
    // This one is in the comment that tells the reader of an annotated file how to get their own text back.
    assert_eq!(flags, ["--strip"]);
}

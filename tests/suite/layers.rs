//! The source keeps the layout that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use petgraph::graphmap::DiGraphMap;

use crate::support::root;

/// The code of each file of the library, without comments, by its module path.
fn modules() -> BTreeMap<Vec<String>, String> {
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

/// The paths in `code` that start with `keyword::`, without that start.
fn paths_after<'a>(keyword: &'a str, code: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    code.match_indices(keyword).filter_map(move |(at, _)| {
        let rest = code[at + keyword.len()..].strip_prefix("::")?;
        let end = rest.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':')).unwrap_or(rest.len());
        Some(rest[..end].split("::").collect())
    })
}

/// The folders of the first table in docs/architecture.md, from the top down.
fn documented_folders() -> Vec<String> {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows =
        page.lines().skip_while(|line| !line.starts_with("|---")).skip(1).take_while(|line| line.starts_with('|'));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    names.map(|name| name.trim_end_matches('/').trim_end_matches(".rs").to_owned()).collect()
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let (folders, mut imports) = (documented_folders(), BTreeSet::new());
    let row =
        |name: &str| folders.iter().position(|folder| folder == name).unwrap_or_else(|| panic!("{name} is no folder"));
    for (module, code) in modules() {
        for path in paths_after("crate", &code).filter(|path| path[0] != "seeded") {
            assert!(row(path[0]) <= row(&module[0]), "{module:?} imports {path:?}");
            imports.insert((module[0].clone(), path[0].to_owned()));
        }
    }
    assert!(imports.len() > 80, "{imports:?}");
    let has = |folder: &str, other: &str| imports.contains(&(folder.to_owned(), other.to_owned()));
    assert!(!has("check", "solve") && !has("read", "solve"));
    assert!(["graph", "value", "solve", "game"].iter().all(|other| !has("dot", other)));
}

/// A module and the modules inside it may refer to each other. No others may, even by way of a third.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let (modules, mut graph) = (modules(), DiGraphMap::<_, ()>::new());
    for (module, code) in &modules {
        let parent: Vec<&str> = module[..module.len() - 1].iter().map(String::as_str).collect();
        let from_parent = paths_after("super", code).map(|path| [&parent[..], &path].concat());
        for path in paths_after("crate", code).chain(from_parent) {
            let is_prefix =
                |other: &&Vec<String>| other.len() <= path.len() && other.iter().zip(&path).all(|(a, b)| a == b);
            let imported = modules.keys().filter(is_prefix).max_by_key(|other| other.len());
            if let Some(other) = imported.filter(|other| !module.starts_with(other) && !other.starts_with(module)) {
                graph.add_edge(module, other, ());
            }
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

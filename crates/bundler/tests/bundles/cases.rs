//! Each archive under `cases/` holds a crate `solver` that must print the same bundled as under
//! cargo. Before its files come a description and these lines:
//!
//! ```text
//! bundle: SETTINGS   make a bundle and run it, with no warning; the lines below are about it
//! has: TEXT
//! lacks: TEXT
//! is: TEXT           the whole file, with ␊ for each line end
//! under: BYTES
//! ```
//!
//! The settings are `readable`, `edition=YEAR` and `provided=NAME@VERSION+FEATURE`.

use std::process::Command;

use bundler::{Offer, Options};

use crate::workspace::{output_of, CaseWorkspace};

macro_rules! cases {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".txt")));
        }
    )*};
}

cases!(
    modules,
    builtins,
    features,
    names,
    macros,
    made_macros,
    made_items,
    renamed_macros,
    crate_visibility,
    matched_visibility,
    pruning,
    merged,
    hidden_glob,
    merge_picks_method,
    formatting,
    namesakes,
    trait_namesakes,
    idle_impls,
    idle_macros,
    cfg_at_a_distance,
    impl_picks_method,
    impl_picks_constant,
    unused_caller,
    unnamed,
    inner_impls,
    compacting,
    newer,
    older,
    harmless_shifts,
    harmless_drops,
    harmless_macros,
    itertools_in_2024,
    statics,
    own_library,
    quoted,
    read_attributes,
    switched_off,
    provided,
    declared_modules,
    unreached_obstacles,
    unreached_namesakes,
    unreached_in_own_library,
    itertools_few,
    itertools_many
);

fn check(archive: &str) {
    let workspace = CaseWorkspace::new(archive);
    let expected = workspace.run_with_cargo();
    assert!(!expected.is_empty());

    // A compacted line may break anywhere.
    let has = |file: &str, text: &str| file.replace('\n', "").contains(text);
    let mut bundle = None;
    for line in archive.lines().take_while(|line| !line.starts_with("--- ")) {
        match (line.split_once(':').map(|(key, value)| (key, value.trim())), &bundle) {
            (Some(("bundle", settings)), _) => {
                let mut made = workspace.bundle(|options| apply(settings, options)).unwrap();
                if !settings.contains("readable") {
                    made.source = made.compact.clone();
                }
                assert_eq!(made.warning, None, "{line}");
                let executable = made.compile().unwrap();
                assert_eq!(executable.warnings, "", "{line}");
                assert_eq!(output_of(&mut Command::new(executable.path)), expected, "{line}");
                assert!(!made.source.contains("scratch space"), "a local path:\n{}", made.source);
                bundle = Some(made.source);
            }
            (Some(("has", text)), Some(file)) => assert!(has(file, text), "{line}\n{file}"),
            (Some(("lacks", text)), Some(file)) => assert!(!has(file, text), "{line}\n{file}"),
            (Some(("is", text)), Some(file)) => assert_eq!(*file, text.replace('␊', "\n")),
            (Some(("under", size)), Some(file)) => {
                assert!(file.len() < size.parse().unwrap(), "{} bytes", file.len());
            }
            _ => assert!(line.is_empty() || line.starts_with("# "), "cannot read `{line}`"),
        }
    }
    assert!(bundle.is_some());
}

fn apply(settings: &str, options: &mut Options) {
    for setting in settings.split_whitespace() {
        match setting.split_once('=').unwrap_or((setting, "")) {
            ("edition", year) => options.edition = serde_json::from_value(year.into()).unwrap(),
            ("readable", _) => {}
            ("provided", package) => {
                let (name, version) = package.split_once('@').unwrap();
                let mut words = version.split('+');
                let version = words.next().unwrap().parse().unwrap();
                let features = words.map(String::from).collect();
                options.provided.insert(name.into(), Offer { version, features });
            }
            _ => panic!("cannot read `{setting}`"),
        }
    }
}

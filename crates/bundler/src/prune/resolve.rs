//! Follows a path through modules, imports and globs to the items that it may name.
//!
//! Namespaces and shadowing are mostly ignored: a path leads to every candidate.

use std::collections::{BTreeMap, HashMap};

use super::expansion::{expansion, Expansion};
use super::tree::{Id, Kind, Tree, ROOT};

/// One way to read a path.
#[derive(Default)]
pub struct NameRoute {
    /// The modules, imports and items that must stay for it to work.
    pub steps: Vec<Id>,
    /// Where it ends, unless that is outside the file.
    pub target: Option<Id>,
    /// The segments left over after a type, a trait or an outside crate.
    pub members: Vec<String>,
    /// The last import or glob that brought in the thing itself, not a module on the way to it.
    pub import: Option<Id>,
}

pub struct Resolver<'a> {
    pub tree: &'a Tree,
    /// The expansion of each macro call that stands for items.
    pub expansions: HashMap<Id, Expansion>,
    /// What each module declares or imports, by name. Its globs are under `*`.
    names: HashMap<Id, BTreeMap<String, Vec<Id>>>,
    /// What each glob imports from.
    globs: HashMap<Id, Vec<NameRoute>>,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut this =
            Self { tree, expansions: HashMap::new(), names: HashMap::new(), globs: HashMap::new() };
        for (id, node) in tree.nodes.iter().enumerate() {
            let mut names = Vec::from_iter(node.name.clone());
            match node.kind {
                _ if node.kind.is_member() => continue,
                Kind::MacroCall => {
                    names.extend(
                        this.expansions
                            .entry(id)
                            .or_insert(expansion(&node.tokens, tree))
                            .names
                            .clone(),
                    );
                }
                _ => {}
            }
            let is_exported = node
                .tokens
                .iter()
                .any(|it| it.inner.first().is_some_and(|it| it.text == "macro_export"));
            let module =
                this.names.entry(if is_exported { ROOT } else { tree.module_of(id) }).or_default();
            names.into_iter().for_each(|name| module.entry(name).or_default().push(id));
        }
        // The path of one glob may lead through another, so go on while more modules turn up.
        let mut known = 0;
        loop {
            for (id, node) in tree.nodes.iter().enumerate() {
                if let Kind::Glob(path) = &node.kind {
                    let mut routes = this.follow(tree.module_of(id), path, &mut vec![id]);
                    if routes.iter().any(|route| route.target.is_some()) {
                        routes.retain(|route| route.target.is_some());
                    }
                    this.globs.insert(id, routes);
                }
            }
            let found = this
                .globs
                .values()
                .filter(|routes| routes.iter().any(|it| it.target.is_some()))
                .count();
            if std::mem::replace(&mut known, found) >= found {
                return this;
            }
        }
    }

    /// The ways to read `path` in `module`.
    pub fn resolve(&self, module: Id, path: &[String]) -> Vec<NameRoute> {
        self.follow(module, path, &mut Vec::new())
    }

    /// The ways to everything in the module at `path` from `module`.
    pub fn contents(&self, module: Id, path: &[String]) -> Vec<NameRoute> {
        let routes = self.resolve(module, path).into_iter().filter_map(|route| {
            let found = self.look_up(route.target?, None, module, &mut Vec::new());
            Some(found.into_iter().map(move |inner| inner.after(&route.steps)))
        });
        routes.flatten().collect()
    }

    /// `open` holds the imports being followed, which cannot lead back to themselves.
    fn follow(&self, module: Id, path: &[String], open: &mut Vec<Id>) -> Vec<NameRoute> {
        let mut routes = vec![NameRoute { target: Some(module), ..NameRoute::default() }];
        for (at, segment) in path.iter().enumerate() {
            let is_last = at + 1 == path.len();
            routes = routes
                .into_iter()
                .flat_map(|route| self.step(route, segment, is_last, open))
                .collect();
        }
        routes
    }

    /// The ways to go on from `route` by one more `segment`.
    fn step(
        &self,
        mut route: NameRoute,
        segment: &str,
        is_last: bool,
        open: &mut Vec<Id>,
    ) -> Vec<NameRoute> {
        let Some(module) =
            route.target.filter(|&id| matches!(self.tree.nodes[id].kind, Kind::Module))
        else {
            route.members.push(segment.into());
            route.import = None;
            return vec![route];
        };
        let to = |target| {
            vec![NameRoute { steps: Vec::from_iter(target), target, ..NameRoute::default() }]
        };
        let mut found = match segment {
            "crate" => to(Some(ROOT)),
            "self" => to(Some(module)),
            "super" => to(Some(self.tree.module_of(module))),
            "" => to(None),
            name => self.look_up(module, Some(name), module, open),
        };
        let is_leaf = |id: Id| matches!(self.tree.nodes[id].kind, Kind::Value | Kind::MacroRules);
        found.retain(|route| is_last || !route.target.is_some_and(is_leaf));
        if found.is_empty() {
            found = to(None);
        }
        found.into_iter().map(|next| next.after(&route.steps)).collect()
    }

    /// What `name` stands for in `module`, leaving out what the module `viewer` may not see.
    /// With no `name`, all that `module` holds.
    fn look_up(
        &self,
        module: Id,
        name: Option<&str>,
        viewer: Id,
        open: &mut Vec<Id>,
    ) -> Vec<NameRoute> {
        let Some(names) = self.names.get(&module) else { return Vec::new() };
        let candidates: Vec<Id> = match name {
            Some(name) => {
                [name, "*"].iter().filter_map(|&it| names.get(it)).flatten().copied().collect()
            }
            None => names.values().flatten().copied().collect(),
        };
        let sees_all =
            [viewer, ROOT].contains(&module) || self.tree.ancestors(viewer).any(|it| it == module);
        let mut routes = Vec::new();
        for id in candidates {
            let node = &self.tree.nodes[id];
            if open.contains(&id) || node.is_private && !sees_all {
                continue;
            }
            open.push(id);
            let found = match &node.kind {
                Kind::Import(path) => self.follow(module, path, open),
                Kind::Glob(_) => self.through_glob(id, name, module, open),
                _ => vec![NameRoute { target: Some(id), ..NameRoute::default() }],
            };
            open.pop();
            let with_import =
                |route: NameRoute| NameRoute { import: route.import.or(Some(id)), ..route };
            routes.extend(found.into_iter().map(|route| with_import(route).after(&[id])));
        }
        routes
    }

    fn through_glob(
        &self,
        glob: Id,
        name: Option<&str>,
        viewer: Id,
        open: &mut Vec<Id>,
    ) -> Vec<NameRoute> {
        // Any name at all might come from a missing module, so none is taken to.
        let sources = self.globs.get(&glob).into_iter().flatten();
        let sources = sources.filter(|source| !source.meets_missing(self.tree));
        let routes = sources.flat_map(|source| {
            let found = match source.target.map(|id| (id, &self.tree.nodes[id].kind)) {
                Some((module, Kind::Module)) => self.look_up(module, name, viewer, open),
                Some((_, Kind::Type { variants }))
                    if !variants.iter().any(|it| name == Some(it)) =>
                {
                    Vec::new()
                }
                _ => vec![NameRoute::default()],
            };
            found.into_iter().map(|route| route.after(&source.steps))
        });
        routes.collect()
    }
}

impl NameRoute {
    /// Whether it leads into a crate or module that could not be loaded.
    pub fn meets_missing(&self, tree: &Tree) -> bool {
        self.steps.iter().any(|&id| tree.is_missing(id))
    }

    /// The same route, reached by way of `steps`.
    fn after(mut self, steps: &[Id]) -> Self {
        self.steps.splice(..0, steps.iter().copied());
        self
    }
}

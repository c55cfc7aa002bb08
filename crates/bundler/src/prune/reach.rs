//! Marks everything that the solver can reach.
//!
//! Live code makes what it mentions live. Members and impls are not named by a path of their own,
//! so they wait until their conditions hold, and the two steps repeat until nothing changes.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::mentions::{mentions, Mention, PathUsage};
use super::resolve::{NameRoute, Resolver};
use super::rules;
use super::tree::{Id, Kind, Tree};

/// For each node of `tree`, whether `roots` need it.
pub fn reach(tree: &Tree, roots: impl Iterator<Item = Id>) -> Vec<bool> {
    let resolver = Resolver::new(tree);
    let ids = 0..tree.nodes.len();
    let conditions: Vec<_> = ids.clone().map(|id| rules::conditions(id, &resolver)).collect();
    let has_members = |&id: &Id| {
        matches!(tree.nodes[id].kind, Kind::Trait | Kind::InherentImpl | Kind::TraitImpl)
    };
    let owners = ids.clone().filter(has_members).map(|id| (id, rules::owners(id, &resolver)));
    let mut marker = Marker {
        resolver: &resolver,
        owners: owners.collect(),
        live: vec![false; ids.len()],
        queue: Vec::new(),
        seen: HashSet::new(),
        members: HashMap::new(),
        callers: BTreeMap::new(),
    };
    roots.for_each(|id| marker.keep(id));
    while !marker.queue.is_empty() {
        while let Some(Reading { id, module }) = marker.queue.pop() {
            marker.read(id, module);
        }
        marker.keep_traits_in_scope();
        for id in ids.clone() {
            let holds = |condition: &rules::Condition| condition.holds(&marker.live);
            if !marker.live[id] && (conditions[id].iter().any(holds) || marker.is_named_member(id))
            {
                marker.keep(id);
            }
        }
    }
    marker.live
}

struct Marker<'a> {
    resolver: &'a Resolver<'a>,
    /// What the members of each trait and impl belong to.
    owners: HashMap<Id, Vec<Id>>,
    live: Vec<bool>,
    queue: Vec<Reading>,
    seen: HashSet<Reading>,
    /// The names of the members mentioned so far, each with the types that it was asked of.
    members: HashMap<String, HashSet<Owner>>,
    callers: BTreeMap<Id, Caller>,
}

/// A live node, whose mentions are to be followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    id: Id,
    /// The module that gives its names their meaning.
    module: Id,
}

/// The type that a member is asked of. This narrows down inherent members only: a trait's member
/// of that name is kept whatever the type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    /// `value.name()`, where the type is unknown.
    AnyType,
    /// `Grid::name`.
    Type(Id),
    /// `Vec::name`, of a type from outside the file.
    OutsideType,
}

/// A module that mentions members, and so needs their traits in scope.
struct Caller {
    members: HashSet<String>,
    /// The ways to all that it has in scope.
    routes: Vec<NameRoute>,
}

impl Marker<'_> {
    fn keep(&mut self, id: Id) {
        self.keep_for(id, self.resolver.tree.module_of(id));
    }

    /// Keeps `id` for code in `user`. The names in a macro mean what they do where it is called,
    /// and so may those in a call that defines a macro.
    fn keep_for(&mut self, id: Id, user: Id) {
        let tree = self.resolver.tree;
        let modules = match tree.nodes[id].kind {
            Kind::MacroRules => vec![user],
            Kind::MacroCall if self.resolver.expansions[&id].defines_macros => {
                vec![tree.module_of(id), user]
            }
            _ => vec![tree.module_of(id)],
        };
        for reading in modules.into_iter().map(|module| Reading { id, module }) {
            if self.seen.insert(reading) {
                self.live[id] = true;
                self.queue.push(reading);
                self.keep(tree.nodes[id].parent);
            }
        }
    }

    fn keep_route(&mut self, route: &NameRoute, user: Id) {
        route.steps.iter().for_each(|&id| self.keep_for(id, user));
    }

    fn read(&mut self, id: Id, module: Id) {
        let tree = self.resolver.tree;
        let node = &tree.nodes[id];
        let mentions = match &node.kind {
            Kind::Module => return,
            Kind::Import(path) | Kind::Glob(path) => {
                [Mention::Path(path.clone(), PathUsage::Any)].into()
            }
            _ => mentions(&node.tokens),
        };
        for mention in mentions {
            match mention {
                Mention::Path(path, _) if path[0] == "Self" => {
                    self.own_members(id, &path[1..], module)
                }
                Mention::Path(path, usage) => self.path(&path, usage, module),
                Mention::Member(name) => self.member(name, Owner::AnyType, module),
                Mention::Override(name)
                    if node.name.as_ref() == Some(&name)
                        && !matches!(node.kind, Kind::Implementing) => {}
                Mention::Override(name) => _ = self.members.entry(name).or_default(),
                Mention::Anywhere(name) => {
                    self.keep_named(&name, module, |kind| !kind.is_member());
                    self.member(name, Owner::AnyType, module);
                }
                Mention::Everything(path) => {
                    for route in self.resolver.contents(module, &path) {
                        self.keep_route(&route, module);
                    }
                }
                Mention::Glob(path) => {
                    let routes = self.resolver.contents(module, &path);
                    self.caller(module).routes.extend(routes);
                }
            }
        }
    }

    fn path(&mut self, path: &[String], usage: PathUsage, module: Id) {
        let nodes = &self.resolver.tree.nodes;
        if let ([name], PathUsage::Macro | PathUsage::Any) = (path, usage) {
            // A `macro_rules` is in scope by its place in the text, and needs no path.
            self.keep_named(name, module, |kind| matches!(kind, Kind::MacroRules));
            for (&id, expansion) in &self.resolver.expansions {
                if expansion.defines_macros && expansion.names.contains(name) {
                    self.keep_for(id, module);
                }
            }
        }
        for route in self.resolver.resolve(module, path) {
            let owner = match (route.target.map(|id| (id, &nodes[id].kind)), usage) {
                (Some((id, _)), _) if self.resolver.tree.unused.contains(&id) => continue,
                (Some((_, Kind::Module | Kind::MacroRules)), PathUsage::Code) => continue,
                (Some((_, Kind::Module | Kind::Value)), PathUsage::Macro) => continue,
                (Some((_, Kind::Alias | Kind::MacroCall)), _) => Owner::AnyType,
                (Some((id, _)), _) => Owner::Type(id),
                (None, _) => Owner::OutsideType,
            };
            self.keep_route(&route, module);
            self.chain(&route.members, &[owner], module);
        }
    }

    /// Notes `Self::members` in the node `id`.
    fn own_members(&mut self, id: Id, members: &[String], module: Id) {
        let around = [id, self.resolver.tree.nodes[id].parent];
        let owners = match around.iter().find_map(|id| self.owners.get(id)) {
            Some(types) if !types.is_empty() => types.iter().map(|&id| Owner::Type(id)).collect(),
            _ => vec![Owner::AnyType],
        };
        self.chain(members, &owners, module);
    }

    /// Notes `Owner::first::rest`, where `first` may be an associated type.
    fn chain(&mut self, members: &[String], owners: &[Owner], module: Id) {
        let Some((first, rest)) = members.split_first() else { return };
        owners.iter().for_each(|&owner| self.member(first.clone(), owner, module));
        let is_ours = !owners.contains(&Owner::OutsideType);
        let owner = if is_ours { Owner::AnyType } else { Owner::OutsideType };
        rest.iter().for_each(|name| self.member(name.clone(), owner, module));
    }

    fn member(&mut self, name: String, owner: Owner, module: Id) {
        self.caller(module).members.insert(name.clone());
        self.members.entry(name).or_default().insert(owner);
    }

    fn caller(&mut self, module: Id) -> &mut Caller {
        let new =
            || Caller { members: HashSet::new(), routes: self.resolver.contents(module, &[]) };
        self.callers.entry(module).or_insert_with(new)
    }

    fn keep_named(&mut self, name: &str, user: Id, fits: fn(&Kind) -> bool) {
        for (id, node) in self.resolver.tree.nodes.iter().enumerate() {
            if fits(&node.kind) && node.name.as_deref() == Some(name) {
                self.keep_for(id, user);
            }
        }
    }

    /// A method call needs its trait in scope, and names neither the trait nor the import.
    fn keep_traits_in_scope(&mut self) {
        let nodes = &self.resolver.tree.nodes;
        let mut needed = Vec::new();
        for caller in self.callers.values() {
            let is_called = |&id: &Id| match &nodes[id].name {
                Some(name) => caller.members.contains(name),
                // A macro call in a trait may define any method.
                None => nodes[id].tokens.iter().any(|token| token.text == "!"),
            };
            let is_needed = |route: &&NameRoute| match route.target.map(|id| (id, &nodes[id])) {
                _ if route.meets_missing(self.resolver.tree) => false,
                _ if route.steps.iter().any(|id| self.resolver.tree.unused.contains(id)) => false,
                Some((_, node)) if matches!(node.kind, Kind::Trait) => {
                    node.children.iter().any(is_called)
                }
                Some((id, _)) => self.resolver.expansions.get(&id).is_some_and(|it| it.is_opaque),
                None => rules::may_be_outside_trait(route, self.resolver),
            };
            needed.extend(
                caller.routes.iter().filter(is_needed).flat_map(|route| route.steps.clone()),
            );
        }
        needed.into_iter().for_each(|id| self.keep(id));
    }

    /// Whether `id` is a member that is mentioned, of a type or trait that is live.
    fn is_named_member(&self, id: Id) -> bool {
        let nodes = &self.resolver.tree.nodes;
        let node = &nodes[id];
        let (Kind::Optional, Some(name)) = (&node.kind, &node.name) else { return false };
        if self.resolver.tree.unused.contains(&id) {
            return false;
        }
        let Some(mentioned) = self.members.get(name) else { return false };
        let is_trait = matches!(nodes[node.parent].kind, Kind::Trait);
        let fits = |id: Id| {
            is_trait || mentioned.contains(&Owner::AnyType) || mentioned.contains(&Owner::Type(id))
        };
        let owners = &self.owners[&node.parent];
        owners.is_empty() || owners.iter().any(|&id| self.live[id] && fits(id))
    }
}

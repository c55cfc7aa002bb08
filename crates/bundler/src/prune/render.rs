//! Turns what is live of a tree back into code.

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::tree::{Id, ItemNode, Kind, Tree};

/// What is `live` of the library in `module`, after the attributes of its root.
pub fn library(tree: &Tree, module: Id, live: &[bool]) -> TokenStream {
    let head = tree.nodes[module].code.clone().into_iter();
    let attributes = head.filter(|tree| matches!(tree, TokenTree::Group(_)));
    let contents = contents(tree, module, live);
    quote!(#(# ! #attributes)* #contents)
}

/// The code of those children of `id` that are `live`.
fn contents(tree: &Tree, id: Id, live: &[bool]) -> TokenStream {
    let children =
        tree.nodes[id].children.iter().copied().filter(|&child| live[child]).collect_vec();
    let is_import = |id: Id| !tree.nodes[id].segments.is_empty();
    let runs = children.chunk_by(|&a, &b| is_import(a) && is_import(b));
    let code = runs.map(|run| {
        let ItemNode { kind, code, .. } = &tree.nodes[run[0]];
        match kind {
            Kind::Module | Kind::Trait | Kind::InherentImpl | Kind::TraitImpl => {
                let contents = contents(tree, run[0], live);
                quote!(#code { #contents })
            }
            _ if is_import(run[0]) => declarations(run.iter().map(|&id| &tree.nodes[id]).collect()),
            _ => code.clone(),
        }
    });
    code.collect()
}

/// A `use` declaration for each root among `imports`, such as `std` or `super`.
fn declarations(imports: Vec<&ItemNode>) -> TokenStream {
    let alike = groups(imports, |it| (it.code.to_string(), it.segments[0].to_string()))
        .into_iter()
        .map(|imports| {
            let (head, tree) =
                (&imports[0].code, merge(imports.iter().map(|it| &it.segments[..]).collect()));
            quote!(#head #tree;)
        });
    alike.collect()
}

/// `a::b` and `a::c` as `a::{b, c}`.
fn merge(paths: Vec<&[TokenStream]>) -> TokenStream {
    let is_self = |path: &&[TokenStream]| matches!(path, [last] if last.to_string().split(' ').next() == Some("self"));
    let has_self = paths.iter().any(is_self);
    let branches = groups(paths, |path| (!is_self(path), path[0].to_string(), path.len() == 1))
        .into_iter()
        .map(|paths| {
            let first = &paths[0][0];
            if paths[0].len() == 1 {
                return first.clone();
            }
            let rest = merge(paths.iter().map(|path| &path[1..]).collect());
            quote!(#first::#rest)
        });
    match &branches.collect_vec()[..] {
        [only] if !has_self => only.clone(),
        branches => quote!({ #(#branches),* }),
    }
}

/// `items`, gathered by `key` and in its order.
fn groups<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let sorted = items.into_iter().sorted_by_key(&key).chunk_by(&key);
    sorted.into_iter().map(|(_, group)| group.collect()).collect()
}

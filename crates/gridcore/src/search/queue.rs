//! The BFS queue that cells and states share, over nodes numbered from 0.
//!
//! A free step joins the queue at the front and a paid one at the back, so nodes leave it in order
//! of distance.

use std::collections::VecDeque;
use std::convert::TryFrom;

use crate::memory;

/// What a step costs.
#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    Free,
    One,
}

pub struct Queue {
    /// Each node's distance plus one, or 0 while it is unreached; then the node before it.
    labels: Vec<[u32; 2]>,
    /// Nodes, each with the label it had when it joined.
    waiting: VecDeque<[u32; 2]>,
    /// The node last taken. Until there is one, each node reached is a source.
    current: Option<u32>,
}

impl Queue {
    /// A queue with room for `nodes`; it grows if more turn up.
    pub fn new(nodes: usize) -> Self {
        Queue { labels: memory::filled([0; 2], nodes), waiting: VecDeque::new(), current: None }
    }

    /// Offers a step from the node last taken to `node`.
    pub fn reach(&mut self, node: usize, cost: Cost) {
        memory::grow(&mut self.labels, node + 1, [0; 2]);
        let id = u32::try_from(node).unwrap_or_else(|_| memory::exhausted());
        let offer = match self.current {
            Some(from) => [self.labels[from as usize][0] + cost as u32, from],
            None => [1, id],
        };
        let label = &mut self.labels[node];
        if label[0] == 0 || offer[0] < label[0] {
            *label = offer;
            self.waiting.try_reserve(1).unwrap_or_else(|_| memory::exhausted());
            match cost {
                Cost::Free => self.waiting.push_front([id, offer[0]]),
                Cost::One => self.waiting.push_back([id, offer[0]]),
            }
        }
    }

    /// The nearest node that has not been taken yet. Its distance is final.
    pub fn take_nearest(&mut self) -> Option<usize> {
        loop {
            let [id, label] = self.waiting.pop_front()?;
            if self.labels[id as usize][0] == label {
                self.current = Some(id);
                return Some(id as usize);
            }
        }
    }

    pub fn distance_of(&self, node: usize) -> Option<usize> {
        (self.labels[node][0] as usize).checked_sub(1)
    }

    /// What `value` gives for each node from a source to `node`.
    pub fn path_to<T>(&self, mut node: usize, value: impl Fn(usize) -> T) -> Vec<T> {
        let mut path = vec![value(node)];
        while self.labels[node][1] as usize != node {
            node = self.labels[node][1] as usize;
            memory::push(&mut path, value(node));
        }
        path.reverse();
        path
    }
}

//! What a search has learnt: a tree of commands, shared by every deal and every fall of the dice.
//!
//! A node stands for all the states that its commands can lead to, so a child may be allowed in one
//! simulation and not in the next. It is therefore explored by how often it was available, not by
//! how often its parent was visited.

use crate::engine::{Action, Command};
use crate::rules::{MAX_SEATS, Seat};

/// What each seat got from a simulation, from 0 to 1.
pub(super) type Rewards = [f64; MAX_SEATS as usize];

pub(super) const ROOT: usize = 0;

pub(super) struct Tree(Vec<Node>);

pub(super) struct Node {
    pub command: Command,
    /// Who gave the command.
    seat: Seat,
    parent: usize,
    children: Vec<usize>,
    pub visits: u32,
    available: u32,
    /// That seat's rewards, summed.
    reward: f64,
}

impl Node {
    pub fn mean(&self) -> f64 {
        self.reward / f64::from(self.visits.max(1))
    }
}

impl Tree {
    pub fn new() -> Self {
        let mut tree = Self(Vec::new());
        tree.push(ROOT, Seat(1), Command::bare(Action::End, None));
        tree
    }

    pub fn node(&self, node: usize) -> &Node {
        &self.0[node]
    }

    pub fn add(&mut self, parent: usize, seat: Seat, command: Command) -> usize {
        let node = self.0.len();
        self.0[parent].children.push(node);
        self.push(parent, seat, command);
        node
    }

    fn push(&mut self, parent: usize, seat: Seat, command: Command) {
        self.0.push(Node { command, seat, parent, children: Vec::new(), visits: 0, available: 1, reward: 0.0 });
    }

    pub fn has_child(&self, parent: usize, seat: Seat, command: &Command) -> bool {
        self.0[parent].children.iter().any(|&child| self.0[child].seat == seat && self.0[child].command == *command)
    }

    /// Of the `count` commands that are `allowed` now, the child with the highest upper confidence
    /// bound; none if one of them has not been tried yet.
    pub fn select(
        &mut self,
        parent: usize,
        seat: Seat,
        (count, allowed): (usize, impl Fn(&Command) -> bool),
        exploration: f64,
    ) -> Option<usize> {
        let (mut tried, mut best) = (0, (f64::MIN, None));
        for index in 0..self.0[parent].children.len() {
            let child = self.0[parent].children[index];
            let node = &mut self.0[child];
            if node.seat != seat || !allowed(&node.command) {
                continue;
            }
            (tried, node.available) = (tried + 1, node.available + 1);
            let bound = node.mean() + exploration * (libm::log(node.available.into()) / f64::from(node.visits)).sqrt();
            if bound > best.0 {
                best = (bound, Some(child));
            }
        }
        best.1.filter(|_| tried == count)
    }

    /// Credits a simulation to each command on the way to `leaf`.
    pub fn credit(&mut self, leaf: usize, rewards: &Rewards) {
        let mut next = Some(leaf);
        while let Some(index) = next {
            let node = &mut self.0[index];
            node.visits += 1;
            node.reward += rewards[node.seat.index()];
            next = (index != ROOT).then_some(node.parent);
        }
    }

    /// The first command that was tried most; of equals, the one that did best.
    pub fn favourite(&self) -> Option<&Command> {
        let firsts = self.0[ROOT].children.iter().map(|&child| &self.0[child]);
        firsts.max_by(|a, b| a.visits.cmp(&b.visits).then(a.reward.total_cmp(&b.reward))).map(|node| &node.command)
    }
}

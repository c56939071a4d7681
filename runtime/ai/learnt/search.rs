//! The search of a trained AI. Its ordering says which commands to try, and its evaluation takes the place of playouts.
//!
//! While no secret or die has had a say, a node is one position. Its commands are then listed once, and
//! a result that a seat can force is known for certain.
//!
//! It does not use the tree of `mcts`, which picks a child by how often it was available. This one picks by
//! the ordering, and its nodes also hold certain results.

use std::collections::BTreeMap;

use super::Model;
use crate::ai::likeness::likeness;
use crate::ai::tree::{ROOT, Rewards};
use crate::ai::work::{self, MILLISECOND};
use crate::ai::{Candidate, any_command, match_is_over, play, standing};
use crate::engine::{Action, Command, Match, Stream};
use crate::rules::{Fault, Learnt, Seat, Seats, Value};

const FORK_STREAM: u64 = 12;
/// How much the ordering counts against results, and the part of it that is spread over all commands alike.
const EXPLORATION: f64 = 0.7;
const BENEFIT_OF_DOUBT: f32 = 0.2;
/// How much worse than its position a command is taken to be until it has been tried.
const UNTRIED: f64 = 0.03;
/// A simulation goes on past its new node for at most so many answers, to a position that can be evaluated.
const MOST_ANSWERS: usize = 16;
/// A position with at most so many commands can have them all evaluated at once, and how much that favours the best.
const MOST_LOOKED_AT: usize = 16;
const SHARPNESS: f32 = 8.0;
const TERMS_SHOWN: usize = 5;

struct Node {
    /// As it was first listed. Another deal may give the same likeness with other pieces.
    command: Command,
    likeness: Command,
    seat: Seat,
    parent: usize,
    children: Vec<usize>,
    /// Whether those are all its commands, in every simulation.
    is_listed: bool,
    prior: f32,
    visits: u32,
    reward: f64,
    /// The winners, if they are certain, and after how many commands.
    result: Option<(Seats, u64)>,
}

struct Searcher {
    model: Model,
    nodes: Vec<Node>,
    spent: u64,
    /// Whether commands are ordered by where they lead. The learnt ordering sees the position only through the pieces and
    /// cells that a command names, and so knows nothing where they name none.
    looks_ahead: bool,
}

pub(in crate::ai) fn decide(game: &mut Match, learnt: &Learnt, entropy: u64) -> Result<Command, Fault> {
    if game.options()?.len() == 1 {
        return any_command(game, entropy);
    }
    let searcher = Searcher::run(game, learnt, entropy)?;
    searcher.ranked(game).first().map(|&best| searcher.nodes[best].command.clone()).ok_or_else(match_is_over)
}

/// The commands that were tried, best first. A score is the chance of winning in percent, and the terms are the
/// features that the command changes most.
pub(in crate::ai) fn explain(game: &mut Match, learnt: &Learnt, entropy: u64) -> Result<Vec<Candidate>, Fault> {
    let (searcher, seat) = (Searcher::run(game, learnt, entropy)?, game.deciding().ok_or_else(match_is_over)?);
    let model = &searcher.model;
    let weigh = |game: &mut Match, sign: f32, sums: &mut BTreeMap<usize, f32>| {
        let team = game.team(Some(seat));
        model.senses.position.for_each(game, |of, index, amount| {
            *sums.entry(index).or_default() +=
                model.evaluation[index] * amount * if team.contains(of) { sign } else { -sign };
        })
    };
    let candidate = |game: &mut Match, node: &Node| {
        let mut sums = BTreeMap::new();
        weigh(game, -1.0, &mut sums)?;
        model.follow(game, seat, &node.command, &mut 0)?;
        weigh(game, 1.0, &mut sums)?;
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        // Near even odds, a sum of 1 is 25 points of percent.
        let term = |(index, sum): (usize, f32)| {
            let (group, name) = model.senses.position.table.name_of(index);
            (format!("[{group}: {name}]").into(), f64::from(sum) * 25.0)
        };
        let cell = node
            .command
            .arguments
            .iter()
            .rev()
            .find_map(|value| if let &Value::Cell(cell) = value { Some(cell) } else { None });
        Ok(Candidate {
            commands: vec![node.command.clone()],
            piece: node.command.piece,
            cell,
            score: 100.0 * searcher.value(game, node).unwrap_or(0.0),
            terms: sums.into_iter().take(TERMS_SHOWN).map(term).collect(),
        })
    };
    let tried = searcher.ranked(game).into_iter().map(|node| &searcher.nodes[node]).filter(|node| node.visits > 0);
    tried.map(|node| work::on_fork(game, (seat, Seats::NONE), entropy, &mut 0, |game| candidate(game, node))).collect()
}

fn with_doubt(chance: f32, commands: usize) -> f32 {
    chance * (1.0 - BENEFIT_OF_DOUBT) + BENEFIT_OF_DOUBT / commands as f32
}

impl Searcher {
    fn run(game: &mut Match, learnt: &Learnt, entropy: u64) -> Result<Self, Fault> {
        let seat = game.deciding().ok_or_else(match_is_over)?;
        let doubted = if game.has_fog() { game.team(Some(seat)) } else { Seats::NONE };
        let is_open = !game.hides_anything() && game.pause().is_none() && !game.has_secret_plans();
        let is_placed = |value: &Value| matches!(value, Value::Cell(_) | Value::Piece(_));
        let is_bare = |command: Command| command.piece.is_none() && !command.arguments.iter().any(is_placed);
        let options = game.options()?;
        let looks_ahead = options.len() <= MOST_LOOKED_AT && options.iter().all(is_bare);
        let mut searcher = Self { model: Model::read(game, learnt), nodes: Vec::new(), spent: 0, looks_ahead };
        searcher.add(ROOT, seat, Command::bare(Action::End, None), None, 0.0);
        let (mut forks, budget) = (Stream::new(entropy, FORK_STREAM), u64::from(learnt.thought) * MILLISECOND);
        let mut spent = 0;
        for sample in 0.. {
            work::on_fork(game, (seat, doubted), forks.at(sample), &mut spent, |game| {
                searcher.simulate(game, is_open)
            })?;
            let (root, spent) = (&searcher.nodes[ROOT], spent + searcher.spent);
            if root.result.is_some() || root.children.len() == 1 || spent >= budget {
                break;
            }
        }
        Ok(searcher)
    }

    fn add(&mut self, parent: usize, seat: Seat, command: Command, likeness: Option<Command>, prior: f32) -> usize {
        let (likeness, children) = (likeness.unwrap_or_else(|| command.clone()), Vec::new());
        let (is_listed, visits, reward, result) = (false, 0, 0.0, None);
        self.nodes.push(Node { command, likeness, seat, parent, children, is_listed, prior, visits, reward, result });
        self.nodes.len() - 1
    }

    /// What a command is worth to the seat that gives it; none until it has been tried.
    fn value(&self, game: &Match, node: &Node) -> Option<f64> {
        let certain = node.result.map(|(winners, commands)| standing::of_result(game, winners, commands));
        certain
            .map(|rewards| rewards[node.seat.index()])
            .or((node.visits > 0).then(|| node.reward / f64::from(node.visits)))
    }

    /// The first commands: certain wins, then the rest by their visits, then certain losses.
    fn ranked(&self, game: &Match) -> Vec<usize> {
        let is_solved = self.nodes[ROOT].result.is_some();
        let merit = |&child: &usize| {
            let (node, value) = (&self.nodes[child], self.value(game, &self.nodes[child]).unwrap_or(0.0));
            let is_lost = node.result.is_some_and(|result| result.0 != Seats::NONE && !result.0.contains(node.seat));
            let is_ranked_by_visits = !is_solved && !is_lost;
            if is_ranked_by_visits {
                f64::from(node.visits) + value
            } else {
                value - f64::from(node.result.is_none() || is_lost)
            }
        };
        let mut firsts = self.nodes[ROOT].children.clone();
        firsts.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        firsts
    }

    /// Goes down the tree to a node that has not been tried, and credits the way there with its evaluation.
    fn simulate(&mut self, game: &mut Match, is_open: bool) -> Result<(), Fault> {
        let (rolls, mut leaf, mut depth, mut answers) = (game.roll_count(), ROOT, 0, 0);
        let is_certain = |game: &Match| {
            is_open && game.roll_count() == rolls && game.awaited().iter().count() < 2 && !game.hides_anything()
        };
        while let Some(seat) = game.deciding().filter(|_| self.nodes[leaf].result.is_none()) {
            if self.looks_ahead && !self.nodes[leaf].is_listed && is_certain(game) && game.pause().is_none() {
                let rewards = self.look_ahead(game, (leaf, depth), seat, &is_certain)?;
                self.credit(game, leaf, &rewards);
                return Ok(());
            }
            if leaf != ROOT && self.nodes[leaf].visits == 0 {
                answers += 1;
                if game.pause().is_none() || answers > MOST_ANSWERS {
                    break;
                }
            }
            let (child, command) = self.descend(game, leaf, seat, is_certain(game))?;
            play(game, command.as_ref().unwrap_or(&self.nodes[child].command))?;
            (leaf, depth) = (child, depth + 1);
        }
        if let Some(outcome) = game.outcome().filter(|_| is_certain(game)) {
            self.nodes[leaf].result = Some((outcome.winners, depth));
        }
        self.spent += self.model.senses.position.cost(game);
        let rewards = match self.nodes[leaf].result {
            Some((winners, commands)) => standing::of_result(game, winners, commands),
            None => self.model.rewards(game, depth)?,
        };
        self.credit(game, leaf, &rewards);
        Ok(())
    }

    /// Gives a node all its children, each with its evaluation. Returns that of the one which its seat would take.
    fn look_ahead(
        &mut self,
        game: &mut Match,
        (parent, depth): (usize, u64),
        seat: Seat,
        is_certain: &dyn Fn(&Match) -> bool,
    ) -> Result<Rewards, Fault> {
        let (first, mut best, mut merits) = (self.nodes.len(), None::<Rewards>, Vec::new());
        for command in self.model.candidates(game, seat)? {
            let (rewards, result) = game.try_out(|game| {
                play(game, &command)?;
                let result = game.outcome().filter(|_| is_certain(game)).map(|outcome| (outcome.winners, depth + 1));
                Ok::<_, Fault>((self.model.rewards(game, depth + 1)?, result))
            })?;
            self.spent += self.model.senses.position.cost(game);
            let (child, reward) = (self.add(parent, seat, command, None, 0.0), rewards[seat.index()]);
            (self.nodes[child].visits, self.nodes[child].reward, self.nodes[child].result) = (1, reward, result);
            best = best.filter(|best| best[seat.index()] >= reward).or(Some(rewards));
            merits.push(SHARPNESS * reward as f32);
        }
        super::softmax(&mut merits);
        for (child, chance) in self.nodes[first..].iter_mut().zip(&merits) {
            child.prior = with_doubt(*chance, merits.len());
        }
        (self.nodes[parent].children, self.nodes[parent].is_listed) = ((first..self.nodes.len()).collect(), true);
        self.nodes[parent].result = self.forced_result(game, &self.nodes[parent]);
        best.ok_or_else(match_is_over)
    }

    /// The child to try next, with its command if that may not be the one that it was first listed with.
    fn descend(
        &mut self,
        game: &mut Match,
        parent: usize,
        seat: Seat,
        is_certain: bool,
    ) -> Result<(usize, Option<Command>), Fault> {
        if self.nodes[parent].is_listed {
            let children = &self.nodes[parent].children;
            self.spent += 10 + children.len() as u64;
            return Ok((children[self.most_urgent(game, children)], None));
        }
        let mut commands = self.model.candidates(game, seat)?;
        let (priors, mut allowed) = (self.model.priors(game, seat, &commands), Vec::new());
        self.spent += 25 * commands.len() as u64;
        for (command, prior) in commands.iter().zip(priors) {
            let prior = with_doubt(prior, commands.len());
            let likeness = likeness(game, command);
            let is_same = |&child: &usize| self.nodes[child].seat == seat && self.nodes[child].likeness == likeness;
            let known = if is_certain { None } else { self.nodes[parent].children.iter().copied().find(is_same) };
            let child = known.unwrap_or_else(|| self.add(parent, seat, command.clone(), Some(likeness), prior));
            self.nodes[parent].children.extend(known.is_none().then_some(child));
            self.nodes[child].prior = prior;
            allowed.push(child);
        }
        self.nodes[parent].is_listed = is_certain;
        let position = self.most_urgent(game, &allowed);
        Ok((allowed[position], Some(commands.swap_remove(position))))
    }

    /// The position among some children of the one with the highest sum of its value and its promise.
    fn most_urgent(&self, game: &Match, children: &[usize]) -> usize {
        let nodes = || children.iter().map(|&child| &self.nodes[child]);
        let (visits, reward) =
            nodes().fold((0.0, 0.0), |sums, node| (sums.0 + f64::from(node.visits), sums.1 + node.reward));
        let (untried, doubt) = (reward / visits.max(1.0) - UNTRIED, EXPLORATION * (visits + 1.0).sqrt());
        let mut best = (f64::MIN, 0);
        for (position, node) in nodes().enumerate() {
            let promise =
                if node.result.is_some() { 0.0 } else { doubt * f64::from(node.prior) / f64::from(node.visits + 1) };
            let urgency = self.value(game, node).unwrap_or(untried) + promise;
            best = if urgency > best.0 { (urgency, position) } else { best };
        }
        best.1
    }

    fn credit(&mut self, game: &Match, leaf: usize, rewards: &Rewards) {
        let (mut index, mut is_news) = (leaf, self.nodes[leaf].result.is_some());
        while index != ROOT {
            let node = &mut self.nodes[index];
            (node.visits, node.reward, index) =
                (node.visits + 1, node.reward + rewards[node.seat.index()], node.parent);
            if is_news {
                self.nodes[index].result = self.forced_result(game, &self.nodes[index]);
                is_news = self.nodes[index].result.is_some();
            }
        }
    }

    /// A position's result is certain once its seat has a certain win, or nothing but certain results.
    fn forced_result(&self, game: &Match, node: &Node) -> Option<(Seats, u64)> {
        let children = || node.children.iter().map(|&child| &self.nodes[child]);
        let value = |node: &Node| self.value(game, node).unwrap_or(0.0);
        let best = children().filter(|child| child.result.is_some()).max_by(|a, b| value(a).total_cmp(&value(b)))?;
        let is_forced = best.result?.0.contains(best.seat) || children().all(|child| child.result.is_some());
        best.result.filter(|_| is_forced && node.is_listed)
    }
}

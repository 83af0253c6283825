//! The baseline that learns which throw follows which.

use parlor::{Action, Agent, Forfeit, Policy, Rng, Seat};

use super::{frequencies, reasons};
use crate::{Rps, Throw, View};

#[derive(Clone)]
pub(super) struct Markov {
    order: usize,
    /// For each context, how often each throw has followed it.
    followers: Vec<[u32; 3]>,
    /// The opponent's last `order` throws, as a number in base 3.
    context: usize,
    rounds_read: usize,
    /// Those, and any that a view only summed up.
    rounds_past: usize,
    has_thrown: bool,
}

impl Markov {
    pub fn new(order: usize) -> Self {
        let followers = vec![[0; 3]; 3usize.pow(order as u32)];
        Self { order, followers, context: 0, rounds_read: 0, rounds_past: 0, has_thrown: false }
    }

    fn read(&mut self, view: &View) {
        let history = &view.record.history;
        for round in history.after(self.rounds_past) {
            let throw = round.thrown[view.opponent()] as usize;
            if self.rounds_read >= self.order {
                self.followers[self.context][throw] += 1;
            }
            self.context = (self.context * 3 + throw) % self.followers.len();
            self.rounds_read += 1;
        }
        self.rounds_past = history.len();
    }

    /// The chance of each move. Announcements go by lot.
    fn chances(&self, announcing: bool) -> [f64; 3] {
        let counts = if announcing { [0; 3] } else { self.followers[self.context] };
        let most = counts[Throw::heaviest(counts) as usize];
        frequencies(Throw::ALL.map(|throw| (counts[throw.prey() as usize] == most).into()))
    }
}

impl Agent<Rps> for Markov {
    fn act(
        &mut self,
        _: &Rps,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.read(view);
        self.has_thrown = !view.is_announcing();
        Ok(rng.weighted(&self.chances(view.is_announcing())) as Action)
    }

    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.followers.fill([0; 3]);
        (self.context, self.rounds_read, self.rounds_past, self.has_thrown) = (0, 0, 0, false);
        Ok(())
    }

    fn end(&mut self, _: &[f64]) {
        self.has_thrown = false;
    }

    fn explain(&self) -> Option<String> {
        let predicted = frequencies(self.followers[self.context]);
        self.has_thrown.then(|| reasons(predicted, self.chances(false)))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Rps>> {
        Some(self)
    }
}

impl Policy<Rps> for Markov {
    fn probabilities(&mut self, _: &Rps, view: &View, _: &[Action], probabilities: &mut [f64]) {
        let mut fresh = Self::new(self.order);
        fresh.read(view);
        probabilities.copy_from_slice(&fresh.chances(view.is_announcing()));
    }
}

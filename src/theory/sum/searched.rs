//! A token in a game that has no graph, because its values come from a search.
//!
//! Its own value is found when it is made, since every sum needs that. Anything more may take a search of its own, and is
//! found only when it is asked for. Its moves may be far too many to store, so a [`Step`](super::Step) is just the index of one.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};

use crate::base::error::Result;
use crate::theory::rules::Rule;
use crate::theory::search::{SearchedMove, SearchedPosition};
use crate::theory::value::Nimber;

/// The working and the figure of a position give the values of this many moves. However small the cap is, the search for
/// winning moves looks at as many.
const MOVES_WITH_VALUES: usize = 100_000;

#[derive(Debug)]
pub(crate) struct Searched {
    pub(crate) position: Arc<dyn SearchedPosition>,
    pub(crate) value: Nimber,
    /// The rule of its game, if it is a built-in one.
    pub(crate) rule: Option<Rule>,
    classes: OnceLock<Option<Vec<usize>>>,
    cache: Mutex<Cache>,
}

/// What is kept so that it need not be found again, which would mean going through all the earlier moves.
#[derive(Debug, Default)]
struct Cache {
    /// The move that [`Searched::indices`] has last come to.
    latest: Option<(usize, SearchedMove)>,
    winning: BTreeMap<usize, SearchedMove>,
    /// The value that the moves of a class leave.
    values: HashMap<usize, Nimber>,
}

impl Searched {
    pub(super) fn new(position: Arc<dyn SearchedPosition>, rule: Option<Rule>) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            value: position.value()?,
            position,
            rule,
            classes: OnceLock::new(),
            cache: Mutex::default(),
        }))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn classes(&self) -> Option<&[usize]> {
        self.classes.get_or_init(|| self.position.classes()).as_deref()
    }

    /// The index of every move.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        let moves = self.position.moves().take_while(|_| self.position.check_failure().is_ok());
        moves.enumerate().map(|(index, step)| {
            self.cache().latest = Some((index, step));
            index
        })
    }

    /// The move with this index.
    pub(super) fn move_at(&self, index: usize) -> Result<SearchedMove> {
        let cached = match &*self.cache() {
            Cache { latest: Some((latest, step)), .. } if *latest == index => Some(step.clone()),
            cache => cache.winning.get(&index).cloned(),
        };
        cached.map_or_else(|| Ok(self.position.moves_at(&[index])?.pop().expect("the move belongs to this sum")), Ok)
    }

    /// Keeps the winning moves with these ascending indices at hand.
    pub(super) fn keep_winning(&self, indices: &[usize]) -> Result<()> {
        let moves = self.position.moves_at(indices)?;
        self.cache().winning.extend(indices.iter().copied().zip(moves));
        Ok(())
    }

    /// The indices of the moves that are kept, from `first` on.
    pub(super) fn winning_from(&self, first: usize) -> Vec<usize> {
        self.cache().winning.range(first..).map(|(&index, _)| index).collect()
    }

    /// The value that a move leaves, if it is known with no more search.
    pub(super) fn value_after(&self, index: usize) -> Option<Nimber> {
        let Some(classes) = self.classes() else { return self.move_at(index).ok()?.to.value_so_far() };
        if let Some(&value) = self.cache().values.get(&classes[index]) {
            return Some(value);
        }
        let value = self.move_at(index).ok()?.to.value_so_far()?;
        self.cache().values.insert(classes[index], value);
        Some(value)
    }

    /// The indices of the moves that leave the value `wanted`, and whether those are all. Unless the game has a shorter way
    /// to them, only as many moves are looked at as the `cap` allows positions.
    pub(super) fn moves_to(&self, wanted: Nimber, cap: usize) -> Result<(Vec<usize>, bool)> {
        if let Some(candidates) = self.position.candidates(wanted) {
            return Ok((self.position.moves_to(wanted, &mut candidates.into_iter(), usize::MAX)?, true));
        }
        if let Some(classes) = self.classes() {
            let found = HashSet::from_iter(self.position.moves_to(wanted, &mut first_of_each(classes), usize::MAX)?);
            self.cache().values.extend(found.iter().map(|&class| (class, wanted)));
            return Ok(((0..classes.len()).filter(|&index| found.contains(&classes[index])).collect(), true));
        }
        let mut indices = 0..cap.max(MOVES_WITH_VALUES);
        let found = self.position.moves_to(wanted, &mut indices, usize::MAX)?;
        let has_more = indices.is_empty() && !self.position.moves_at(&[indices.end])?.is_empty();
        Ok((found, !has_more))
    }

    /// The value that each of the first moves leaves.
    pub(crate) fn values_of_options(&self) -> Result<Vec<Nimber>> {
        let Some(classes) = self.classes() else { return self.position.values_of_options(&mut (0..MOVES_WITH_VALUES)) };
        let classes = &classes[..classes.len().min(MOVES_WITH_VALUES)];
        let values = self.position.values_of_options(&mut first_of_each(classes))?;
        let mut cache = self.cache();
        cache.values.extend(first_of_each(classes).zip(values));
        Ok(classes.iter().map(|class| cache.values[class]).collect())
    }
}

/// The index of the first move of each [class](SearchedPosition::classes).
fn first_of_each(classes: &[usize]) -> impl Iterator<Item = usize> {
    (0..classes.len()).filter(|&index| classes[index] == index)
}

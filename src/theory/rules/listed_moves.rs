//! The sequence of a heap game whose moves a function lists.

use super::sequence::Sequence;
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::{Budget, GraphBuilder, OverCap, Position};
use crate::theory::solve::SolveOptions;
use crate::theory::value::MexSet;

/// Takes the moves from one heap, for [`Sequence::of_moves`].
#[derive(Debug)]
pub struct HeapOptions {
    heap: u64,
    /// The values of the smaller heaps under normal play.
    values: Vec<u32>,
    /// The values that the moves so far leave.
    reached: Vec<u32>,
    cap: usize,
    /// Under misère play values do not add, so the whole game is built.
    game: Option<(GraphBuilder, Budget)>,
}

impl HeapOptions {
    /// Adds a move that leaves these heaps. Fails unless each is smaller than the heap that moves, and past the cap.
    #[inline]
    pub fn add(&mut self, left: &[u64]) -> Result<()> {
        let mut value = 0;
        for &heap in left {
            if heap >= self.heap {
                return Err(self.not_smaller(heap));
            }
            value ^= self.values[heap as usize];
        }
        self.reached.push(value);
        if self.reached.len() > self.cap {
            return Err(OverCap::POSITIONS.error(format!("the heap {} has too many options", self.heap), self.cap));
        }
        if self.game.is_some() { self.add_to_game(left) } else { Ok(()) }
    }

    #[cold]
    fn not_smaller(&self, heap: u64) -> Error {
        let text = format!("a move from the heap {} leaves a heap of {heap}, which is no smaller", self.heap);
        Error::new(ErrorKind::Undefined, text)
            .with_help("leave that move out, or build the game's graph and solve that")
    }

    fn add_to_game(&mut self, left: &[u64]) -> Result<()> {
        let Some((builder, budget)) = &mut self.game else { return Ok(()) };
        let too_large = |over: OverCap| with_fewer_heaps(over.error("the game is too large to build", self.cap));
        budget.spend(1).map_err(too_large)?;
        let from = builder.add_position(&self.heap.to_string());
        let to = match left {
            [only] => builder.add_position(&only.to_string()),
            _ => add_split(builder, left),
        };
        budget.store(to.index().max(from.index()), 0).map_err(too_large)?;
        builder.add_move_between(from, to, "");
        Ok(())
    }
}

/// The position of `builder` that is the sum of `heaps`. It is added if it is new.
fn add_split(builder: &mut GraphBuilder, heaps: &[u64]) -> Position {
    let mut parts: Vec<_> = heaps.iter().map(u64::to_string).collect();
    parts.sort_unstable();
    let name = format!("({})", parts.join("+"));
    if builder.add_distinct(&name).is_ok() {
        builder.set_split(&name);
        for part in &parts {
            builder.add_move(&name, part);
        }
    }
    builder.add_position(&name)
}

/// `error`, with the advice to ask for fewer heaps before its own.
pub(super) fn with_fewer_heaps(error: Error) -> Error {
    let other = error.message().remedy.clone();
    error.with_remedy(remedy!["ask for fewer heaps with ", Setting::UpTo.to(Choice::AnyNumber), ", or ", other])
}

impl Sequence {
    /// The values of the heaps from 0 to `up_to`, where `moves` adds the moves from the heap that it is given.
    ///
    /// It is called once for each heap, in ascending order. A period is only ever observed, since nothing says how the game
    /// goes on. The options may ask for misère values; if moves split heaps, every sum that play can reach is then solved.
    /// Their `max_positions` caps the heaps, the moves from each, and those sums.
    ///
    /// ```
    /// use grundy::theory::rules::Sequence;
    ///
    /// // In Grundy's game, a move splits a heap into two of different sizes.
    /// let sequence = Sequence::of_moves("splits", 8, &grundy::SolveOptions::new(), |heap, options| {
    ///     (1..heap.div_ceil(2)).try_for_each(|small| options.add(&[small, heap - small]))
    /// })?;
    /// assert!(sequence.values().map(|value| value.get()).eq([0, 0, 0, 1, 0, 2, 1, 0, 2]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn of_moves(
        name: &str,
        up_to: u64,
        options: &SolveOptions,
        mut moves: impl FnMut(u64, &mut HeapOptions) -> Result<()>,
    ) -> Result<Self> {
        let cap = options.max_positions;
        let too_many = |over: OverCap| with_fewer_heaps(over.error("there are too many heaps", cap));
        OverCap::check_size(cap, up_to.into(), 0).map_err(too_many)?;
        let game = options.misere.then(|| (GraphBuilder::new(), Budget::for_building(cap)));
        let mut found = HeapOptions { heap: 0, values: Vec::new(), reached: Vec::new(), cap, game };
        let mut set = MexSet::default();
        for heap in 0..=up_to {
            found.heap = heap;
            if let Some((builder, _)) = &mut found.game {
                builder.add_position(&heap.to_string());
            }
            moves(heap, &mut found)?;
            found.values.push(set.mex(found.reached.drain(..)));
        }
        let Some((builder, _)) = found.game else { return Ok(Self::observed(name, found.values)) };
        let solution = builder.build()?.solve_with(options).map_err(with_fewer_heaps)?;
        Self::of_graph(name, &solution, None)
    }
}

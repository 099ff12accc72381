//! A sum as a multiset of independent pieces, which is the form in which it is searched.
//!
//! It does not matter which component a piece came from, or in what order the pieces stand. Forgetting both makes many
//! positions of the sum the same, so that the search meets far fewer.

use super::token::{Place, Step};
use super::{Sum, Token};
use crate::base::error::Result;
use crate::theory::graph::{Budget, Explored, OverCap, Position, Stop, explore};
use crate::theory::solve::{Move, Solution, SolveOptions, distinct, replaced};

/// One heap, one position that has a move and is no split, or one part of a searched position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Piece {
    /// The index of the first component that plays this game, so that equal pieces of two tokens compare equal.
    pub(super) game: u32,
    /// The size of the heap, or the number of the position or the part.
    pub(super) id: u64,
}

/// Breaks the tokens of a sum into pieces, and lists the moves of those.
pub(super) struct Pieces<'a> {
    tokens: &'a [Token],
    /// For each token, the [`Piece::game`] of its pieces.
    pub(super) games: Vec<u32>,
    cap: usize,
    /// A larger heap is refused, since its moves could not be gone through.
    largest_heap: u64,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(tokens: &'a [Token], cap: usize) -> Self {
        let mut first_of_game = foldhash::HashMap::default();
        let game = |(index, token): (u32, &Token)| {
            let identity = match &token.place {
                Place::Graph(solution, _) => (solution.graph().identity(), String::new()),
                Place::Heaps(.., rule) => (0, rule.to_string()),
                Place::Searched(searched) => (searched.position.game(), String::new()),
            };
            *first_of_game.entry(identity).or_insert(index)
        };
        let games = (0..).zip(tokens).map(game).collect();
        Self { tokens, games, cap, largest_heap: cap as u64 }
    }

    /// The same, for a caller that does not go through the moves of a heap.
    pub(super) fn with_any_heaps(self) -> Self {
        Self { largest_heap: u64::MAX, ..self }
    }

    /// A guess at how hard `piece` makes a search.
    pub(super) fn difficulty(&self, piece: Piece) -> u64 {
        match &self.tokens[piece.game as usize].place {
            Place::Graph(solution, _) => solution.graph().successors(Position(piece.id as u32)).size_hint().0 as u64,
            Place::Heaps(..) => piece.id,
            Place::Searched(searched) => searched.position.difficulty_of_piece(piece.id),
        }
    }

    fn of_positions(&self, game: u32, solution: &Solution, positions: &[Position]) -> Result<Vec<Piece>, Stop> {
        let mut parts = Vec::new();
        positions.iter().try_for_each(|&position| solution.graph().push_parts(position, &mut parts, self.cap))?;
        Ok(parts.into_iter().map(|part| Piece { game, id: part.into() }).collect())
    }

    fn of_heaps(&self, game: u32, heaps: &[u64]) -> Result<Vec<Piece>, Stop> {
        if heaps.iter().any(|&heap| heap > self.largest_heap) {
            return Err(OverCap::POSITIONS.into());
        }
        Ok(heaps.iter().filter(|&&heap| heap > 0).map(|&id| Piece { game, id }).collect())
    }

    pub(super) fn of_component(&self, component: usize) -> Result<Vec<Piece>, Stop> {
        let game = self.games[component];
        match &self.tokens[component].place {
            Place::Graph(solution, positions) => self.of_positions(game, solution, positions),
            Place::Heaps(_, heaps, _) => self.of_heaps(game, &heaps.sizes),
            Place::Searched(searched) => Ok(numbered(game, &searched.position.pieces()?)),
        }
    }

    /// The pieces of the whole sum, sorted.
    pub(super) fn all(&self) -> Result<Vec<Piece>, Stop> {
        let mut all = Vec::new();
        for component in 0..self.tokens.len() {
            all.extend(self.of_component(component)?);
        }
        all.sort_unstable();
        Ok(all)
    }

    /// What each move turns `piece` into.
    pub(super) fn options(&self, piece: Piece) -> Box<dyn Iterator<Item = Result<Vec<Piece>, Stop>> + '_> {
        match &self.tokens[piece.game as usize].place {
            Place::Graph(solution, _) => {
                let options = solution.graph().successors(Position(piece.id as u32));
                Box::new(options.map(move |to| self.of_positions(piece.game, solution, &[to])))
            }
            Place::Heaps(values, ..) => {
                Box::new(values.rule.moves(piece.id).map(move |step| self.of_heaps(piece.game, &step.left)))
            }
            Place::Searched(searched) => match searched.position.options_of_piece(piece.id) {
                Ok(options) => Box::new((0..options.len()).map(move |index| Ok(numbered(piece.game, &options[index])))),
                Err(stop) => Box::new(std::iter::once(Err(stop))),
            },
        }
    }

    /// The pieces of the sum after a move. `all` are those before it.
    pub(super) fn after(&self, all: &[Piece], component: usize, step: Step) -> Result<Vec<Piece>, Stop> {
        if let Some(left) = self.left_by_search(component, step)? {
            let mut after = all.to_vec();
            for piece in self.of_component(component)? {
                if let Ok(index) = after.binary_search(&piece) {
                    after.remove(index);
                }
            }
            after.extend(left);
            after.sort_unstable();
            return Ok(after);
        }
        let (piece, left) = self.effect(component, step)?;
        Ok(replaced(all, all.binary_search(&piece).expect("a piece that moves is in the sum"), &left))
    }

    /// All the pieces of a component after a move, if its game is searched.
    pub(super) fn left_by_search(&self, component: usize, step: Step) -> Result<Option<Vec<Piece>>> {
        let (Some(searched), Step::Searched(index)) = (self.tokens[component].searched(), step) else {
            return Ok(None);
        };
        Ok(Some(numbered(self.games[component], &searched.move_at(index)?.to.pieces()?)))
    }

    /// The piece that a move is made in, and what it leaves of that. The move must not be one of a searched game.
    pub(super) fn effect(&self, component: usize, step: Step) -> Result<(Piece, Vec<Piece>), Stop> {
        let game = self.games[component];
        let (id, left) = match (&self.tokens[component].place, step) {
            (Place::Graph(solution, _), Step::Graph { step: Move { from, to, .. }, .. }) => {
                (from.0.into(), self.of_positions(game, solution, &[to])?)
            }
            (Place::Heaps(_, heaps, _), Step::Heap { slot, step }) => {
                (heaps.sizes[slot], self.of_heaps(game, &step.left)?)
            }
            _ => unreachable!("a token makes only its own kind of move"),
        };
        Ok((Piece { game, id }, left))
    }
}

fn numbered(game: u32, ids: &[u64]) -> Vec<Piece> {
    ids.iter().map(|&id| Piece { game, id }).collect()
}

/// A sum solved as one game, whose positions are its multisets of pieces. The sum itself is position 0.
pub(super) struct Expanded {
    pub(super) solution: Solution,
    /// Each move of the sum, with the position that it reaches.
    pub(super) moves: Vec<(usize, Step, Position)>,
}

impl Expanded {
    pub(super) const START: Position = Position(0);

    pub(super) fn new(sum: &Sum, misere: bool, cap: usize) -> Result<Self, Stop> {
        let pieces = Pieces::new(&sum.tokens, cap);
        let all = pieces.all()?;
        let mut explored: Explored<Vec<Piece>> = explore([all.clone()], Budget::new(cap), |state, found| {
            // What a move in a searched game leaves may be another form of what the same move in a piece does.
            if sum.has_searched_game() && *state == all {
                for (component, step) in sum.steps() {
                    found.add(pieces.after(&all, component, step)?, 0, None)?;
                }
                return Ok(());
            }
            for index in distinct(state) {
                for left in pieces.options(state[index]) {
                    found.add(replaced(state, index, &left?), size_of_val(&state[..]), None)?;
                }
            }
            Ok(())
        })?;
        let solution = explored.unnamed()?.solve_with(&SolveOptions::new().loopy(true).misere(misere))?;
        let reached = |(component, step)| {
            let state = explored.states.find(&pieces.after(&all, component, step)?).expect("every move was explored");
            Ok((component, step, Position(state)))
        };
        Ok(Self { solution, moves: sum.steps().map(reached).collect::<Result<_, Stop>>()? })
    }

    /// The best move of the sum, with its component.
    pub(super) fn best_step(self) -> Option<(usize, Step)> {
        let best = self.solution.best_move(Self::START)?.to;
        self.moves.into_iter().find(|&(.., to)| to == best).map(|(component, step, _)| (component, step))
    }
}

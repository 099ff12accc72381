//! Writes a sum out as one graph, whose positions are tuples with a position of each component.
//!
//! Each component is explored alone first. That gives the exact size of the product, so one that is too large is refused
//! before any of it is built.

use foldhash::HashSet;

use super::token::Place;
use super::{Sum, Token};
use crate::base::error::Result;
use crate::theory::graph::{
    Blueprint, Budget, Describer, Ending, Explored, GameGraph, OverCap, Play, Player, Position, Stop, explore,
};
use crate::theory::solve::SolveOptions;

/// The numbers that tell a token from those on other positions of its game.
fn key(token: &Token) -> Vec<u64> {
    match &token.place {
        Place::Graph(_, positions) => positions.iter().map(|position| position.0.into()).collect(),
        Place::Heaps(_, heaps, _) => heaps.sizes.clone(),
        Place::Searched(_) => unreachable!("a searched game is built before its product is"),
    }
}

/// The positions that one component can reach, numbered from 0 for where it stands now.
struct Factor {
    /// The name of each position, as part of a tuple.
    names: Vec<String>,
    /// The token on each position.
    tokens: Vec<Token>,
    /// For each position, the target and the label of each move.
    moves: Vec<Vec<(u32, String)>>,
}

impl Factor {
    fn new(token: &Token, cap: usize) -> Result<Self, Stop> {
        let mut labels = Vec::new();
        let mut tokens = vec![token.clone()];
        let explored = explore([key(token)], Budget::new(cap), |_, found| {
            let token = tokens[found.expanded()].clone();
            for step in token.steps() {
                labels.push(token.describe(step).2.unwrap_or_default());
                let next = token.after_without_search(step)?;
                // A move that is stored with its label takes far more memory than a bare one, so it counts for more.
                found.add(key(&next), 512 + 8 * token.part_count(), None)?;
                tokens.resize(found.states.len(), next);
            }
            Ok(())
        })?;
        let mut labels = labels.into_iter();
        let moves_of = |state| explored.rows.row(state).iter().copied().zip(labels.by_ref()).collect();
        let moves = (0..explored.states.len() as u32).map(moves_of).collect();
        Ok(Self { names: distinct_names(&tokens).into_iter().map(in_tuple).collect(), tokens, moves })
    }
}

/// The name of each token's position. A name that is made of parts gets primes after it if that is taken.
fn distinct_names(tokens: &[Token]) -> Vec<String> {
    let is_made = |token: &Token| matches!(&token.place, Place::Graph(_, positions) if positions.len() > 1);
    let mut taken: HashSet<String> = tokens.iter().filter(|token| !is_made(token)).map(Token::position).collect();
    let name = |token: &Token| {
        let mut name = token.position();
        while is_made(token) && !taken.insert(name.clone()) {
            name.push('\'');
        }
        name
    };
    tokens.iter().map(name).collect()
}

/// Quotes or brackets a name where needed, so that its own commas are not taken for those of the tuple.
fn in_tuple(name: String) -> String {
    if name.contains(['(', ')', '"']) {
        format!("{name:?}")
    } else if name.contains(',') {
        format!("({name})")
    } else {
        name
    }
}

/// The marked results of a product. Only that of a single game has any: in a sum, a marked loss is an ordinary end.
fn results(factors: &[Factor], explored: &Explored<Vec<u32>>) -> Vec<(Position, Ending)> {
    let [factor] = factors else { return Vec::new() };
    let endings = explored.states.iter().map(|tuple| factor.tokens[tuple[0] as usize].ending());
    let marked = (0..).map(Position).zip(endings).filter_map(|(position, ending)| Some((position, ending?)));
    marked.filter(|(_, ending)| !matches!(ending, Ending::Nimber(_))).collect()
}

impl Sum {
    /// The sum as one game, whose positions are tuples such as `3,x`. Fails past `max_positions`, and if
    /// marked results, players or scores leave the sum undefined. It states the play that its games do.
    pub fn product(&self, max_positions: usize) -> Result<GameGraph> {
        // Tokens that were all made for misère play were given it, whatever their games state.
        let given = SolveOptions::new().misere(self.tokens.iter().all(|token| token.is_misere));
        let is_misere = self.under_stated_play(&given)?.misere || self.tokens.iter().any(|token| token.is_misere);
        if self.tokens.len() > 1 {
            self.require_addable(is_misere)?;
        }
        let too_large = |stop: Stop| stop.error("the product of these games is too large to build", max_positions);
        let options = SolveOptions::new().max_positions(max_positions);
        let built: Vec<_> = self.tokens.iter().map(|token| token.with_graph(&options)).collect::<Result<_>>()?;
        let factors: Vec<_> =
            built.iter().map(|token| Factor::new(token, max_positions)).collect::<Result<_, _>>().map_err(too_large)?;
        let positions = factors.iter().map(|factor| factor.names.len() as u128).fold(1, u128::saturating_mul);
        let own_moves = |factor: &Factor| factor.moves.iter().map(Vec::len).sum::<usize>() as u128;
        let moves_of = |factor: &Factor| (positions / factor.names.len() as u128).saturating_mul(own_moves(factor));
        let moves = factors.iter().map(moves_of).fold(0, u128::saturating_add);
        let weight = 1 + factors.len() as u128 / 32;
        OverCap::check_size(max_positions, positions, moves.saturating_mul(weight))
            .map_err(|over| too_large(over.into()))?;
        let explored = explore([vec![0u32; factors.len()]], Budget::for_building(max_positions), |tuple, found| {
            for (component, factor) in factors.iter().enumerate() {
                for (to, label) in &factor.moves[tuple[component] as usize] {
                    let mut next = tuple.clone();
                    next[component] = *to;
                    let label = found.number_label(label);
                    found.add(next, size_of_val(&tuple[..]), label)?;
                }
            }
            Ok(())
        });
        let recipes: Vec<_> =
            self.tokens.iter().map(|token| format!("{}@{}", token.game(), token.position())).collect();
        let name = |tuple: &Vec<u32>| {
            let names: Vec<_> = factors.iter().zip(tuple).map(|(factor, &at)| &*factor.names[at as usize]).collect();
            names.join(",")
        };
        let explored = explored.map_err(too_large)?;
        let describer = labels_of_tuples(&factors, explored.states.iter());
        let results = results(&factors, &explored);
        let own_tokens = match &factors[..] {
            [factor] if self.mover().is_some() => {
                explored.states.iter().map(|tuple| &factor.tokens[tuple[0] as usize]).collect()
            }
            _ => Vec::new(),
        };
        let graph = explored.build(Blueprint::default(), name)?.with_recipe(&recipes.join(" + "));
        let graph = describer.describe(graph)?.0.with_endings(results).map_err(|bad| bad.error)?;
        let graph = with_turns_of(graph, &own_tokens)?;
        let play = if is_misere { Play::Misere } else { Play::Normal };
        if self.stating(play).is_some() { graph.with_play(play) } else { Ok(graph) }
    }
}

/// The `product` of a single game, with the players and the scores of that game. `tokens` stand on its positions, in
/// order, and there are none unless it has players.
fn with_turns_of(product: GameGraph, tokens: &[&Token]) -> Result<GameGraph> {
    let Some(game) = tokens.first().and_then(|token| token.graph()) else { return Ok(product) };
    let originals = || (0..).map(Position).zip(tokens).filter_map(|(at, token)| Some((at, token.on_graph()?.1)));
    let mut movers: Vec<_> = originals().filter_map(|(at, own)| Some((at, game.named_player(own)?))).collect();
    movers.extend(tokens[0].mover.map(|mover| (Position(0), mover)));
    let product = product.with_players(Player::BOTH.map(|player| game.player_name(player).unwrap_or("")), movers);
    if !game.is_scored() {
        return Ok(product);
    }
    product.with_scores(originals().filter_map(|(at, own)| Some((at, game.end_score(own)?))))
}

/// Labels each tuple by the labels of its positions, if any component has labels.
fn labels_of_tuples<'a>(factors: &[Factor], tuples: impl Iterator<Item = &'a Vec<u32>>) -> Describer {
    let has_labels = |token: &Token| matches!(&token.place, Place::Graph(solution, _) if solution.graph().has_labels());
    let mut describer = Describer::default();
    if factors.iter().any(|factor| has_labels(&factor.tokens[0])) {
        for (position, tuple) in (0..).map(Position).zip(tuples) {
            let parts: Vec<_> =
                factors.iter().zip(tuple).map(|(factor, &at)| factor.tokens[at as usize].shown()).collect();
            describer.set_label(position, &parts.join(", "));
        }
    }
    describer
}

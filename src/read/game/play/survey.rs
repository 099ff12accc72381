//! Tells how a game is played from what its file shows, when no option says so.
//!
//! Each function is one row of the table in `docs/own-games.md`, and the first that fits decides. A row reads the file,
//! asks about it, or passes it on. What all rows pass is an ordinary impartial game.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::evidence::{EndValues, Evidence, TEXT, some_values};
use super::movers::{self, Movers};
use super::numbers::{Number, all_in};
use super::options::PlayOptions;
use super::question::Question;
use super::words::{Winner, max_or_min, verdict};
use super::{Ends, own_marks, refusals, results, scores};
use crate::base::text::quoted;
use crate::read::game::attributes::{RESULT_KEYS, SCORE_KEYS, VALUE_KEY, is_among};
use crate::theory::graph::{Play, Player, Position};

/// How many ends are looked at to tell whether they have numbers. A scored game has one on every end.
const SAMPLE: usize = 1000;

/// What a row has found, and why it reads the file so.
pub(super) struct Finding<'a> {
    pub(super) ends: Ends<'a>,
    /// A clause that follows "since".
    pub(super) reason: String,
}

type Row<'a> = Result<Option<Finding<'a>>, Question>;

pub(super) struct Survey<'s, 'a> {
    pub(super) evidence: &'s Evidence<'a>,
    pub(super) options: &'a PlayOptions,
    /// The players that an attribute or an option gives.
    pub(super) stated: Option<&'s Movers<'a>>,
}

impl<'a> Survey<'_, 'a> {
    /// What the ends are worth; `None` in an ordinary impartial game.
    pub(super) fn run(&self) -> Row<'a> {
        refusals::require_no_search(self.evidence)?;
        own_marks::require_known_terminals(self.evidence, self.options)?;
        let rows = [
            Self::score_attribute,
            Self::max_and_min,
            Self::decimal_pairs,
            Self::result_attribute,
            Self::verdicts,
            Self::numbers,
            Self::colours,
        ];
        rows.into_iter().find_map(|row| row(self).transpose()).transpose()
    }

    /// The names of the first and the second player, where the file gives any.
    pub(super) fn players(&self) -> [&'a str; 2] {
        let given = self.options.players.as_ref().map(|names| names.each_ref().map(String::as_str));
        let in_texts = || movers::named_in_texts(self.evidence, self.options).map(|found| found.names);
        self.stated.map(|found| found.names).or(given).or_else(in_texts).unwrap_or_default()
    }

    fn score_attribute(&self) -> Row<'a> {
        let Some(found) = scores::in_usual_attribute(self.evidence, self.options)? else { return Ok(None) };
        let ends = self.evidence.of_ends(found.key).expect("the scores are from there");
        let seen = if ends.are_on_moves {
            format!(
                "the last moves have {}, which may count for the first player or for the one who makes them",
                ends.described()
            )
        } else if found.scores.iter().all(|(_, score)| *score == found.scores[0].1) && !found.are_pairs {
            format!(
                "all ends have the same {}, which may count for the first player or for the one to move",
                ends.described()
            )
        } else {
            return Ok(Some(Finding {
                reason: format!("its ends have {}", quoted(found.key)),
                ends: Ends::Scores(found),
            }));
        };
        Err(results::with_readings(Question::about(seen).at(ends.values[0].0, ends.key), &ends, self.options))
    }

    fn max_and_min(&self) -> Row<'a> {
        let Some(key) = [VALUE_KEY, TEXT].into_iter().find(|key| !self.sample(key).is_empty()) else { return Ok(None) };
        let is_stated = self.stated.is_some_and(|found| found.is_order_given && max_or_min(found.names[0]).is_some());
        if !is_stated && movers::max_and_min(self.evidence).is_none() {
            return Ok(None);
        }
        self.scores_in(key, "it has MAX and MIN, and numbers on its ends")
    }

    fn decimal_pairs(&self) -> Row<'a> {
        let is_payoffs = |number: &Number<'_>| number.is_decimal && number.values.len() > 1;
        let has_payoffs = |at| all_in(self.evidence.graph.label(at)).iter().any(is_payoffs);
        let sample = self.sample(TEXT);
        if sample.len() < self.evidence.ends.len().clamp(1, SAMPLE)
            || !sample.iter().all(is_payoffs)
            || self.evidence.inner().any(has_payoffs)
        {
            return Ok(None);
        }
        self.scores_in(TEXT, "every end has a pair of payoffs")
    }

    fn result_attribute(&self) -> Row<'a> {
        for ends in RESULT_KEYS.iter().chain(SCORE_KEYS).filter_map(|key| self.evidence.of_ends(key)) {
            // These are the outcomes that we write, or that a student claims, or that a program has found for normal play.
            let is_outcome =
                |value: &&str| is_among(value.as_bytes(), &["P", "N", "D", "L", "lose", "losing", "P-position"]);
            let is_unused = |value: &&str| is_among(value.as_bytes(), &["-", "na", "nan", "null"]);
            let values = ends.distinct();
            if !(values.iter().all(is_unused) || (ends.key == "outcome" && values.iter().all(is_outcome))) {
                return self.results_in(&ends, format!("its ends have {}", ends.described()));
            }
        }
        Ok(None)
    }

    fn verdicts(&self) -> Row<'a> {
        let graph = self.evidence.graph;
        let verdict_at = |&end: &Position| Some((end, verdict(graph.label(end))?));
        let verdicts: Vec<_> = self.evidence.ends.iter().filter_map(verdict_at).collect();
        // To lose with no word of who does is to lose as the player to move.
        let winner = |winner: &Winner<'a>| {
            if *winner == (Winner::Unsaid { has_won: false }) { Winner::Previous } else { winner.clone() }
        };
        let winners: IndexSet<_, RandomState> = verdicts.iter().map(|(_, verdict)| winner(&verdict.winner)).collect();
        let says_something = match winners.first() {
            None => false,
            Some(_) if winners.len() > 1 => true,
            Some(Winner::Nobody | Winner::Mover) => true,
            Some(&Winner::Named { name, has_won }) => {
                self.contradicts_normal_play(verdicts.iter().map(|&(end, _)| end), name, has_won)
            }
            Some(_) => false,
        };
        let Some(ends) = says_something.then(|| self.evidence.of_ends(TEXT)).flatten() else { return Ok(None) };
        self.results_in(
            &ends,
            format!("its ends say {}", some_values(verdicts.iter().map(|(_, verdict)| verdict.phrase))),
        )
    }

    /// Whether normal play cannot be what makes the player `name` win, or lose, at all these ends.
    fn contradicts_normal_play(&self, ends: impl Iterator<Item = Position>, name: &str, has_won: bool) -> bool {
        let movers =
            self.stated.cloned().or_else(|| movers::named_in_texts(self.evidence, self.options)).unwrap_or_default();
        let game = movers.put_on(self.evidence.graph.clone(), self.evidence.origin());
        let losers: IndexSet<_, RandomState> = ends.filter_map(|end| game.player(end)).collect();
        match Player::BOTH.into_iter().find(|player| results::is_same_name(movers.names[player.index()], name)) {
            Some(player) => losers.contains(&if has_won { player } else { player.opponent() }),
            None => losers.len() > 1,
        }
    }

    fn numbers(&self) -> Row<'a> {
        for key in [VALUE_KEY, TEXT] {
            let sample = self.sample(key);
            let Some(first) = sample.first() else { continue };
            let is_on_most = 2 * sample.len() >= self.evidence.ends.len().min(SAMPLE);
            if !is_on_most
                || (self.names_inner_positions(key, &sample) && !first.is_called_a_score() && !self.holds_minimax(key))
            {
                continue;
            }
            let Some(ends) = self.evidence.of_ends(key) else { continue };
            let numbers: Vec<_> = ends.values.iter().filter_map(|(_, value)| scores::number_of(key, value)).collect();
            let differ = numbers.iter().any(|number| number.values != first.values);
            // Three or more numbers are heaps or a board.
            if !differ || numbers.iter().any(|number| number.values.len() > 2) || counts_the_ends(&numbers) {
                continue;
            }
            if first.values.len() == 2 && numbers.len() == self.evidence.ends.len() {
                scores::read(self.evidence, &ends)?;
            }
            let place =
                if key == TEXT { format!("a number ({})", some_values(ends.distinct())) } else { ends.described() };
            let question = Question::about(format!("the ends differ in {place}, which may be their score"))
                .at(ends.values[0].0, key);
            let options = PlayOptions { play: Some(Play::Scored), ..self.options.clone() };
            return Err(question.or("the first player wants a high number, and the second a low one", options));
        }
        Ok(None)
    }

    fn colours(&self) -> Row<'a> {
        let Evidence { graph, ends, .. } = self.evidence;
        for key in ["fillcolor", "color"]
            .into_iter()
            .filter(|key| graph.any_position_has(key) && self.evidence.has_own_looks())
        {
            let values: Vec<_> = ends.iter().map(|&end| (end, self.evidence.look(end, key))).collect();
            let ends = EndValues { key, values, are_on_moves: false };
            let colours = ends.distinct();
            let shared: IndexSet<_, RandomState> = self
                .evidence
                .inner()
                .map(|at| self.evidence.look(at, key))
                .filter(|colour| colours.contains(colour))
                .collect();
            if (2..=3).contains(&colours.len()) && shared.len() < 2 {
                return Err(results::ask(format!("the ends differ in {}", ends.described()), &ends, self.options));
            }
        }
        Ok(None)
    }

    fn scores_in(&self, key: &'a str, reason: &str) -> Row<'a> {
        let all = self.evidence.with_all_ends();
        let Some(ends) = all.of_ends(key) else { return Ok(None) };
        Ok(Some(Finding { ends: Ends::Scores(scores::read(&all, &ends)?), reason: reason.to_owned() }))
    }

    fn results_in(&self, ends: &EndValues<'a>, reason: String) -> Row<'a> {
        let found = results::read(self.evidence, ends, self.options, self.players())?;
        Ok(Some(Finding { ends: Ends::Results(found), reason }))
    }

    /// The numbers that the first ends have for `key`.
    fn sample(&self, key: &str) -> Vec<Number<'a>> {
        self.evidence.ends.iter().take(SAMPLE).filter_map(|&end| self.number_at(end, key)).collect()
    }

    fn number_at(&self, position: Position, key: &str) -> Option<Number<'a>> {
        scores::number_of(key, self.evidence.value(position, key)?)
    }

    /// Whether some inner position has a number that is written like one of these, as heaps and coordinates are.
    fn names_inner_positions(&self, key: &str, of_ends: &[Number<'_>]) -> bool {
        let kinds = &of_ends[..of_ends.len().min(8)];
        let is_alike = |number: &Number<'_>| kinds.iter().any(|kind| kind.is_like(number));
        self.evidence
            .inner()
            .any(|at| self.evidence.value(at, key).is_some_and(|value| all_in(value).iter().any(is_alike)))
    }

    /// Whether the number of every inner position is the greatest or the least of its options' numbers. That is a solved
    /// minimax tree, since no heap moves to itself.
    fn holds_minimax(&self, key: &str) -> bool {
        let graph = self.evidence.graph;
        let score =
            |at| Some(self.number_at(at, key).filter(|number| number.values.len() == 1 || number.is_decimal)?.score());
        let is_extreme = |at| {
            let options: Option<Vec<_>> = graph.options(at).map(score).collect();
            options
                .zip(score(at))
                .is_some_and(|(options, own)| options.iter().max() == Some(&own) || options.iter().min() == Some(&own))
        };
        self.evidence.inner().all(is_extreme)
    }
}

/// Whether the numbers just count the ends, as in `end 1`, `end 2` and `end 3`.
fn counts_the_ends(numbers: &[Number<'_>]) -> bool {
    let has_noun = |number: &Number<'_>| {
        number.before.len() > 2
            && number.before == numbers[0].before
            && !number.is_called_a_score()
            && !number.before.eq_ignore_ascii_case(VALUE_KEY)
    };
    let mut sorted: Vec<_> = numbers.iter().map(Number::score).collect();
    sorted.sort_unstable();
    numbers.iter().all(has_noun) && sorted.into_iter().zip(1..).all(|(number, count)| number == count.into())
}

//! Tells how a game is played from what its file shows, when no option says so.
//!
//! Each function is one row of the table in `docs/own-games.md`, and the first that fits decides. A row reads the file,
//! asks about it, or passes it on. What all rows pass is an ordinary impartial game.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::evidence::{EndValues, Evidence, TEXT, default_look, some_values};
use super::movers::{self, Movers};
use super::numbered_ends::{self, has_numbers, possible_scores, sample};
use super::numbers::{Number, all_in};
use super::options::PlayOptions;
use super::question::Question;
use super::words::{PRONOUNS, Winner, max_or_min, verdict};
use super::{Ends, own_marks, refusals, results, scores};
use crate::base::text::quoted;
use crate::read::game::attributes::{REMARK_KEYS, RESULT_KEYS, SCORE_KEYS, is_among};
use crate::theory::graph::{Play, Player, Position};

/// What the first and the second player are usually called.
const USUAL_NAMES: [&[&str]; 2] = [&["1", "P1", "X", "white"], &["2", "P2", "O", "black"]];
/// Sets of labels that stand for results.
const RESULT_SIGNS: &[&[&str]] = &[
    &["W", "L", "D", "T"],
    &["X", "O", "D", "T"],
    &["1-0", "0-1", "1/2-1/2", "½-½"],
    &["inf", "+inf", "-inf", "∞", "+∞", "-∞", "−∞", "0"],
];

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
        refusals::require_no_stray_scores(self.evidence)?;
        own_marks::require_known_terminals(self.evidence, self.options)?;
        self.first_that_fits()
    }

    fn first_that_fits(&self) -> Row<'a> {
        let rows = [
            Self::score_attribute,
            Self::max_and_min,
            Self::decimal_pairs,
            Self::result_attribute,
            Self::verdicts,
            Self::signs,
            Self::numbers,
            Self::colours,
        ];
        let mut answers = rows.into_iter().filter_map(|row| row(self).transpose());
        let question = match answers.next() {
            None => return Ok(None),
            Some(Ok(finding)) => match self.question_on_the_rest(&finding) {
                Some(question) => question,
                None => return Ok(Some(finding)),
            },
            Some(Err(refusal)) if !refusal.has_readings() => return Err(refusal),
            Some(Err(question)) => question,
        };
        // A file may show its results in two ways, and the later may be the one that its author can explain.
        Err(answers.filter_map(Result::err).filter(Question::has_readings).fold(question, Question::and))
    }

    /// A row that has found only draws leaves the other ends ordinary. This asks about those if they differ too.
    fn question_on_the_rest(&self, finding: &Finding<'a>) -> Option<Question> {
        let Ends::Results(found) = &finding.ends else { return None };
        let rest = self.evidence.with_ends(|end| !found.meanings.contains_key(end));
        if rest.ends.is_empty() || matches!(Survey { evidence: &rest, ..*self }.first_that_fits(), Ok(None)) {
            return None;
        }
        let question =
            Question::about(format!("{}, and the other ends differ too", finding.reason.replacen("its", "some", 1)));
        Some(results::with_readings_of_numbers(
            question.at(rest.ends[0], TEXT),
            &self.evidence.of_ends(found.key)?,
            self.options,
        ))
    }

    /// The names of the first and the second player, where the file gives any.
    pub(super) fn players(&self) -> [&'a str; 2] {
        let given = self.options.players.as_ref().map(|names| names.each_ref().map(String::as_str));
        let shown = || self.shown_players().map(|found| found.names);
        self.stated.map(|found| found.names).or(given).or_else(shown).unwrap_or_default()
    }

    /// The players that the texts of the positions show.
    fn shown_players(&self) -> Option<Movers<'a>> {
        movers::max_and_min(self.evidence).or_else(|| movers::named_in_texts(self.evidence, self.options))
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
        if numbered_ends::keys(self.evidence).all(|key| sample(self.evidence, key).0.is_empty()) {
            return Ok(None);
        }
        let is_stated = self.stated.is_some_and(|found| max_or_min(found.names[0]).is_some());
        if !is_stated && movers::max_and_min(self.evidence).is_none() {
            return Ok(None);
        }
        let Some(key) = numbered_ends::keys(self.evidence).find(|key| has_numbers(self.evidence, key)) else {
            return Ok(None);
        };
        self.scores_in(key, "it has MAX and MIN, and numbers on its ends")
    }

    fn decimal_pairs(&self) -> Row<'a> {
        let is_payoffs = |number: &Number<'_>| number.is_decimal && number.values.len() > 1;
        let has_payoffs = |at| all_in(self.evidence.graph.label(at)).iter().any(is_payoffs);
        let (sample, sampled) = sample(self.evidence, TEXT);
        if sample.len() < sampled.max(1) || !sample.iter().all(is_payoffs) || self.evidence.inner().any(has_payoffs) {
            return Ok(None);
        }
        self.scores_in(TEXT, "every end has a pair of payoffs")
    }

    fn result_attribute(&self) -> Row<'a> {
        for ends in RESULT_KEYS.iter().chain(SCORE_KEYS).filter_map(|key| self.evidence.of_ends(key)) {
            // These are the outcomes that we write, or that a student claims, or that a program has found for normal play.
            let is_outcome = |value: &&str| {
                is_among(value.as_bytes(), &["P", "P-position", "losing", "必败", "必敗"])
                    || (ends.key == "outcome" && is_among(value.as_bytes(), &["N", "D", "L", "lose"]))
            };
            let is_unused = |value: &&str| is_among(value.as_bytes(), &["-", "na", "nan", "null"]);
            let values = ends.distinct();
            if !(values.iter().all(is_unused) || (ends.key != "winner" && values.iter().all(is_outcome))) {
                return self.results_in(&ends, format!("its ends have {}", ends.described()));
            }
        }
        Ok(None)
    }

    fn verdicts(&self) -> Row<'a> {
        let remarks = REMARK_KEYS.iter().copied().filter(|key| self.evidence.graph.any_position_has(key));
        [TEXT].into_iter().chain(remarks).find_map(|key| self.verdicts_in(key).transpose()).transpose()
    }

    fn verdicts_in(&self, key: &'a str) -> Row<'a> {
        let verdict_at = |&end: &Position| Some((end, verdict(self.evidence.value(end, key)?)?));
        let verdicts: Vec<_> = self.evidence.ends.iter().filter_map(verdict_at).collect();
        // All these are ways to call a position P.
        let winner = |winner: &Winner<'a>| match *winner {
            Winner::Unsaid { has_won: false } | Winner::Side(Player::Second) => Winner::Previous,
            Winner::Named { name, has_won: false } if is_among(name.as_bytes(), PRONOUNS) => Winner::Previous,
            Winner::Named { name, has_won: true } if is_among(name.as_bytes(), &["you", "你"]) => {
                Winner::Unsaid { has_won: true }
            }
            _ => winner.clone(),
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
        let Some(ends) = says_something.then(|| self.evidence.of_ends(key)).flatten() else { return Ok(None) };
        let phrases = some_values(verdicts.iter().map(|(_, verdict)| verdict.phrase));
        self.results_in(&ends, format!("its ends say {phrases}"))
    }

    /// Whether normal play is not what makes the player `name` win, or lose, at all these ends.
    fn contradicts_normal_play(&self, ends: impl Iterator<Item = Position>, name: &str, has_won: bool) -> bool {
        let movers = self.stated.cloned().or_else(|| self.shown_players()).unwrap_or_default();
        let game = movers.put_on(self.evidence.graph.clone(), self.evidence.origin());
        let losers: IndexSet<_, RandomState> = ends.filter_map(|end| game.player(end)).collect();
        let is_called = |player: &Player| results::is_same_name(movers.names[player.index()], name);
        let is_usually = |player: &Player| is_among(name.as_bytes(), USUAL_NAMES[player.index()]);
        let by_elimination = || match movers.names.map(str::is_empty) {
            [false, true] => Some(Player::Second),
            [true, false] => Some(Player::First),
            _ => Player::BOTH.into_iter().find(is_usually),
        };
        match Player::BOTH.into_iter().find(is_called).or_else(by_elimination) {
            Some(player) => losers.contains(&if has_won { player } else { player.opponent() }),
            None => losers.len() > 1,
        }
    }

    fn numbers(&self) -> Row<'a> {
        let mut found = numbered_ends::keys(self.evidence).filter_map(|key| possible_scores(self.evidence, key));
        let Some(ends) = found.next() else { return Ok(None) };
        let place =
            if ends.key == TEXT { format!("a number ({})", some_values(ends.distinct())) } else { ends.described() };
        let seen = format!("the ends differ in {place}, which may be their score");
        // If they are scores, they must be fit to be: on every end, and in pairs of one sum.
        if let Err(unfit) = self.scores_in(ends.key, "") {
            return Err(unfit.after(seen));
        }
        let mut options = PlayOptions { play: Some(Play::Scored), ..self.options.clone() };
        if !scores::as_asked(self.evidence, &options).is_ok_and(|found| found.key == ends.key) {
            options = scores::from_attribute(ends.key, self.options);
        }
        let question = Question::about(seen).at(ends.values[0].0, ends.key);
        let question = question.or("the first player wants a high number, and the second a low one", options);
        Err(results::with_readings_for_mover(question, &ends, self.options))
    }

    /// Ends whose labels are signs for results, such as W and L.
    fn signs(&self) -> Row<'a> {
        let graph = self.evidence.graph;
        let is_all_of = |signs: &&&[&str]| {
            self.evidence.ends.iter().all(|&end| graph.own_label(end).is_some_and(|label| signs.contains(&label)))
        };
        let Some(ends) = RESULT_SIGNS.iter().find(is_all_of).and_then(|_| self.evidence.of_ends(TEXT)) else {
            return Ok(None);
        };
        let signs = ends.distinct();
        // Positions may as well be lettered, or be named like `1-0`. Then the inner ones look the same.
        let form = |text: &str| text.chars().map(|c| [c.is_alphabetic(), c.is_ascii_digit()]).collect::<Vec<_>>();
        let is_like_a_sign =
            |at| graph.own_label(at).is_some_and(|label| signs.iter().any(|sign| form(sign) == form(label)));
        if signs.len() == 1 || self.evidence.inner().any(is_like_a_sign) {
            return Ok(None);
        }
        Err(results::ask(format!("the ends say {}", some_values(signs)), &ends, self.options))
    }

    fn colours(&self) -> Row<'a> {
        if !self.evidence.has_own_looks() {
            return Ok(None);
        }
        let colourings = ["fillcolor", "color"].into_iter().filter_map(|key| self.evidence.of_ends(key));
        for ends in colourings {
            let key = ends.key;
            let colours = ends.distinct();
            let shared: IndexSet<_, RandomState> = self
                .evidence
                .inner()
                .map(|at| self.evidence.look(at, key))
                .filter(|colour| colours.contains(colour))
                .collect();
            // One end that alone has a colour is just pointed out.
            let coloured = ends.values.iter().filter(|(_, colour)| *colour != default_look(key)).count();
            if (2..=3).contains(&colours.len()) && shared.len() < 2 && coloured > 1 {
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
}

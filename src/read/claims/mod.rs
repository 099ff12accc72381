//! Reads the values that someone claims, from the attributes of a file or from a table.
//!
//! A claim is kept as the text that was written, with its line, so that a report can quote even one that is no number.

mod text;

use crate::base::error::{Choice, Error, Note, Result, Setting, remedy};
use crate::base::text::{listed, looks_like_formula, utf8_or_latin1};
use crate::read::dot::label::{Surroundings, shown_text};
use crate::read::dot::{Detail, Graphs};
use crate::read::doubt::Doubt;
use crate::read::formats::rows;
use crate::read::game::{Game, parse_options};
use crate::read::input::Fault;
use crate::read::settle::settle;
use crate::read::{ReadOptions, Source};
use crate::theory::check::{Claim, ScoreClaim};
use crate::theory::graph::{GameGraph, Player, Position};
use crate::theory::value::Score;
use text::{claim_in, scores_in};

/// The columns of a table that hold a score: the usual one, and the one for the second player to move.
const SCORE_COLUMNS: [&str; 2] = ["score", "score_if_second_moves"];

/// Those of `texts` that there are, as the scores that a report calls `attributes`, for the first and the second mover.
fn score_claims(attributes: [&'static str; 2], texts: impl IntoIterator<Item = Option<String>>) -> Vec<ScoreClaim> {
    let texts: Vec<_> = texts.into_iter().collect();
    let has_second = texts.get(1).is_some_and(Option::is_some);
    let claim = |(mover, text): (Player, Option<String>)| {
        Some(ScoreClaim { attribute: attributes[mover.index()], text: text?, mover: has_second.then_some(mover) })
    };
    Player::BOTH.into_iter().zip(texts).filter_map(claim).collect()
}

/// Claimed values, outcomes and scores for the positions of a game.
#[derive(Clone, Debug)]
pub struct Labels {
    pub(crate) claims: Vec<Claim>,
    unreadable: Vec<Position>,
}

impl Labels {
    /// The `grundy` and `outcome` attributes of the file that `game` was read from. In a scored game, also
    /// `grundy_score`, and `score` on the positions that have moves. Beside a `grundy_score`, that counts only if the
    /// ends have their scores in `score` too, since it may otherwise mean anything.
    ///
    /// A file that is not DOT must have some, and must have been read with [`Keep::Attributes`](crate::read::game::Keep::Attributes).
    pub fn from_attributes(game: &Game) -> Result<Self> {
        let claim = |[value, outcome]: [Option<String>; 2], line| Claim { value, outcome, scores: Vec::new(), line };
        let mut claims: Vec<_> =
            texts(game, ["grundy", "outcome"])?.into_iter().map(|(texts, line)| claim(texts, line)).collect();
        let graph = game.graph();
        if graph.is_scored() {
            let written = texts(game, ["grundy_score", "grundy_score_second", SCORE_COLUMNS[0], SCORE_COLUMNS[1]])?;
            let is_source = |(position, ([_, _, own, _], _)): (Position, &Texts<4>)| {
                graph.end_score(position).is_none_or(|score| own.as_deref().and_then(Score::from_text) == Some(score))
            };
            let ends_use_score = graph.positions().zip(&written).all(is_source);
            for (position, ([ours, our_second, own, own_second], line)) in graph.positions().zip(written) {
                let claim = &mut claims[position.index()];
                claim.line = line;
                claim.scores = score_claims(["grundy_score", "grundy_score_second"], [ours, our_second]);
                if !graph.is_end(position) && (ends_use_score || claim.scores.is_empty()) {
                    claim.scores.extend(score_claims(SCORE_COLUMNS, [own, own_second]));
                }
            }
        } else if game.dot_origin().is_none() && claims.iter().all(Claim::is_empty) {
            let cause = "only a DOT file carries values to check, or one with the attribute `grundy` or `outcome`";
            let table = Setting::Values.to(Choice::AnyFile);
            let remedy =
                remedy!["give them in a table with ", table, ", or name their attribute with ", Setting::ValuesFrom];
            return Err(Error::input(cause).with_remedy(remedy));
        }
        Ok(Self { claims, unreadable: Vec::new() })
    }

    /// The values and outcomes that are written in the attribute `key`: alone, or in text such as `a: 2`, `g=2` or `*2`.
    /// In a scored game they are the scores of the positions that have moves, in text such as `MAX: 5`.
    ///
    /// A file that is not DOT must have been read with [`Keep::Attributes`](crate::read::game::Keep::Attributes).
    pub fn from_attribute(game: &Game, key: &str) -> Result<Self> {
        let graph = game.graph();
        let mut labels = Self { claims: Vec::new(), unreadable: Vec::new() };
        for (position, ([text], line)) in graph.positions().zip(texts(game, [key])?) {
            // A label that only repeats the name claims nothing, even if that is a number.
            let text = text.filter(|text| key != "label" || text != graph.name(position));
            let mut claim = Claim { line, ..Claim::default() };
            if let Some(text) = text
                && graph.end_score(position).is_none()
            {
                let name = graph.name(position);
                if graph.is_scored() {
                    claim.scores = score_claims(SCORE_COLUMNS, scores_in(&text, name).into_iter().flatten().map(Some));
                } else {
                    (claim.value, claim.outcome) = claim_in(&text, name).unwrap_or_default();
                }
                // A question mark in the place of a value says that there is none.
                let is_left_open = text.strip_suffix('?').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
                if claim.is_empty() && !is_left_open {
                    labels.unreadable.push(position);
                }
            }
            labels.claims.push(claim);
        }
        Ok(labels)
    }

    /// Whether nothing is claimed of any position.
    pub fn is_empty(&self) -> bool {
        self.claims.iter().all(Claim::is_empty)
    }

    /// The positions that have a text in the attribute, but none in which a value or an outcome could be found.
    pub fn unreadable(&self) -> &[Position] {
        &self.unreadable
    }

    /// Fails if some text is [unreadable](Self::unreadable), since it may hold a wrong value. If the `options` take
    /// the file as written, that is a warning instead. `graph` is the game that the labels are of.
    pub fn require_readable(&self, graph: &GameGraph, options: &ReadOptions) -> Result<Vec<Note>> {
        if self.unreadable.is_empty() {
            return Ok(Vec::new());
        }
        let names = listed(self.unreadable.iter().map(|&position| graph.name(position)), 8);
        let help = if graph.is_scored() {
            "write a score as `5`, `MAX: 5` or `v=-2.5`"
        } else {
            "write a value as `2`, `a: 2`, `g=2` or `*2`, or an outcome as `P` or `N`"
        };
        let text = format!("no value could be read at {names}, whose text may hold one or none");
        settle([Doubt::of_game(text, help)], None, options)
    }

    /// A table with a name or a label and then a value, an outcome or both in each row, or for a scored game a score.
    /// A header may put them in any order.
    pub fn from_table(graph: &GameGraph, table: &Source) -> Result<Self> {
        let mut claims = vec![Claim::default(); graph.position_count()];
        let is_known = |cell: &str| graph.get(cell).is_some() || !graph.labelled(cell).is_empty();
        let (input, rows) = rows::read_cells(table.input(), is_known)?;
        let header = rows
            .iter()
            .take(12)
            .enumerate()
            .find_map(|(index, (_, cells))| Some((index, Header::of(cells, graph.is_scored())?)));
        let rows = &rows[header.as_ref().map_or(0, |(index, _)| index + 1)..];
        let offsets: Vec<usize> = rows.iter().map(|&(offset, _)| offset).collect();
        // A table with a bare formula in it has no guards, so there `'=a` is first of all that very name.
        let is_bare_formula = |cell: &String| looks_like_formula(cell) && !cell.starts_with('\'') && is_known(cell);
        let has_guards = !rows.iter().flat_map(|(_, cells)| cells).any(is_bare_formula);
        for ((offset, cells), line) in rows.iter().zip(input.lines_of(&offsets)?) {
            let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty()).cloned();
            let is_outcome = |column: &usize| {
                cells.get(*column).is_some_and(|cell| ["P", "N", "D"].contains(&&*cell.to_uppercase()))
            };
            let Header { name, value, outcome, scores } = match header {
                Some((_, header)) => header,
                None if graph.is_scored() => Header { scores: [Some(1), None], ..Header::default() },
                None => Header {
                    value: (1..3).find(|at| !is_outcome(at)),
                    outcome: (1..3).find(is_outcome),
                    ..Header::default()
                },
            };
            let name = cells.get(name).map_or("", String::as_str);
            // Output for a spreadsheet puts an apostrophe before a name or a label that would be taken for a formula.
            let is_guarded = name.starts_with('\'') && looks_like_formula(name) && is_known(&name[1..]);
            let name = if is_guarded && (has_guards || !is_known(name)) { &name[1..] } else { name };
            let fail = |text: &str, help: &str| input.error(Fault::new(*offset..offset + 1, text, help));
            let position = graph.get(name).map_or_else(|| graph.find_by_name_or_label(name), Ok);
            let position =
                position.map_err(|error| fail(&error.message().text, &error.message().remedy.to_string()))?;
            let claim = &mut claims[position.index()];
            if claim.line != 0 {
                let cause = format!("this position already has a row, on line {}", claim.line);
                return Err(fail(&cause, "keep one of the two"));
            }
            *claim = Claim {
                value: cell(value),
                outcome: cell(outcome),
                scores: score_claims(SCORE_COLUMNS, scores.map(cell)),
                line,
            };
        }
        Ok(Self { claims, unreadable: Vec::new() })
    }
}

/// Some texts, and the line that gives them.
type Texts<const N: usize> = ([Option<String>; N], usize);

/// For each position, the text that each of `keys` shows. Only DOT tells the line, which is otherwise 0.
fn texts<const N: usize>(game: &Game, keys: [&str; N]) -> Result<Vec<Texts<N>>> {
    let graph = game.graph();
    let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let Some((input, origin)) = game.dot_origin() else {
        let texts_at = |position| keys.map(|key| graph.attribute(position, key).and_then(filled));
        return Ok(graph.positions().map(|position| (texts_at(position), 0)).collect());
    };
    let mut options = parse_options(Detail::Places);
    options.marks = None;
    match keys[..] {
        ["label"] => options.placing_keys = &["label"],
        ["grundy_score", ..] => options.placing_keys = &["grundy_score", "score"],
        ["xlabel"] => options.placing_keys = &["xlabel"],
        _ => {}
    }
    let mut texts = vec![(keys.map(|_| None), 0); graph.position_count()];
    let Some(drawing) = Graphs::new(input, origin.start, options).next_drawing()? else { return Ok(texts) };
    for (node, line) in (0..).zip(input.lines_of(&drawing.node_offsets)?) {
        let name = utf8_or_latin1(drawing.names.get(node));
        let attributes = drawing.node_attributes(node);
        let text = |key: &str| {
            let is_record = key == "label" && attributes.value("shape").is_some_and(|shape| shape.ends_with(b"record"));
            let around = Surroundings { node_name: &name, is_record, ..Surroundings::default() };
            // The fields of a record are stacked, so that each is on a line of its own.
            filled(&shown_text(attributes.get(key)?, Surroundings { is_sideways: true, ..around }))
        };
        if let Some(position) = graph.get(&name) {
            texts[position.index()] = (keys.map(text), line);
        }
    }
    Ok(texts)
}

/// Which column of a table of values holds what.
#[derive(Clone, Copy, Default)]
struct Header {
    name: usize,
    value: Option<usize>,
    outcome: Option<usize>,
    /// The columns of [`SCORE_COLUMNS`].
    scores: [Option<usize>; 2],
}

impl Header {
    /// The columns that `cells` name, if they are a header.
    fn of(cells: &[String], is_scored: bool) -> Option<Self> {
        let find = |words: &[&str]| cells.iter().position(|cell| words.contains(&cell.to_lowercase().as_str()));
        let mut value = find(&["grundy", "value", "grundy value", "nimber", "sg", "g", "mex"]);
        let outcome = find(&["outcome"]);
        let mut scores = [None; 2];
        if is_scored {
            value = find(&["grundy"]);
            let score =
                find(&[SCORE_COLUMNS[0]]).or_else(|| find(&["grundy_score", "minimax", "value", "utility", "payoff"]));
            scores = [score, find(&[SCORE_COLUMNS[1]])];
        }
        let first = value.or(outcome).or(scores[0])?;
        let name =
            find(&["name", "position", "node", "state"]).or_else(|| find(&["label"])).or((first > 0).then_some(0))?;
        Some(Self { name, value, outcome, scores })
    }
}

//! Answers many sums of one game: a sum for each line of a file.

use std::io::Write;
use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::column::Column;
use super::sum::{SumFacts, SumFormat};
use crate::base::append::Append;
use crate::base::error::{Error, Result};
use crate::base::progress::Reporter;
use crate::base::text::{listed, printable};
use crate::read::Source;
use crate::read::input::{Fault, Input};
use crate::theory::rules::Rule;
use crate::theory::solve::{Solution, SolveOptions};
use crate::theory::sum::{Sum, SumSolution, Token};
use crate::theory::value::Value;

/// The lines that one thread answers at a time.
const CHUNK: usize = 2048;

/// Many sums of one game, which is solved once for them all.
///
/// Each line of their file lists the positions of a sum, by name or label, with blanks or commas between them. A position
/// with a blank in it stands in double quotes. Empty lines, and those that start with `#`, are passed over.
#[derive(Debug)]
pub struct Queries {
    input: Input,
    /// A token for each different position that is named.
    tokens: Vec<Token>,
    /// The index in `tokens` of each position of each sum.
    members: Vec<u32>,
    /// For each sum, the offset of its line and its range of `members`.
    sums: Vec<(usize, Range<usize>)>,
}

/// The words of a line. A quote that is not closed runs to its end.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let (word, after) = match rest.strip_prefix('"') {
            _ if rest.is_empty() => return None,
            Some(inner) => inner.split_once('"').unwrap_or((inner, "")),
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        rest = after;
        Some(word)
    })
}

impl Queries {
    /// The sums in `source`, of positions of a solved game that answers will call `game`.
    pub fn on_graph(game: &str, solution: &Solution, source: &Source) -> Result<Self> {
        let graph = solution.graph();
        let is_position = |word: &str| graph.get(word).is_some() || !graph.labelled(word).is_empty();
        Self::read(source, is_position, |word| Ok(Token::new(game, solution, graph.find_by_name_or_label(word)?)))
    }

    /// The sums in `source`, of positions of a rule. The values of a heap game are computed once, up to its largest heap.
    pub fn on_rule(rule: &Rule, source: &Source, options: &SolveOptions) -> Result<Self> {
        let mut largest: Option<Token> = None;
        // Commas set the heaps of a heap game apart, but belong to a position of any other.
        let is_position = |word: &str| rule.heap_rule().is_none() || !word.contains(',');
        Self::read(source, is_position, |word| {
            let token = Token::from_rule_after(largest.as_ref(), rule, word, options)?;
            Ok(largest.insert(token).clone())
        })
    }

    fn read(
        source: &Source,
        is_position: impl Fn(&str) -> bool,
        mut token: impl FnMut(&str) -> Result<Token>,
    ) -> Result<Self> {
        let input = source.input().to_utf8(&mut Vec::new())?;
        let mut known = IndexMap::<_, _, RandomState>::default();
        let mut members = Vec::new();
        let mut sums = Vec::new();
        let bytes = input.all()?;
        let text = String::from_utf8_lossy(&bytes);
        let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            let is_one_position = |word: &str| known.contains_key(word) || is_position(word);
            if line.starts_with('#') && words(line).next().is_some_and(|word| word == "#" || token(word).is_err()) {
                continue;
            }
            let mut names = Vec::new();
            for word in words(line) {
                let bare = word.strip_prefix('@').unwrap_or(word).trim_end_matches([',', ';']);
                match [word, bare].into_iter().find(|word| word != &"+" && is_one_position(word)) {
                    Some(name) => names.push(name),
                    None => names.extend(bare.split([',', ';']).filter(|name| !matches!(*name, "" | "+"))),
                }
            }
            let first = members.len();
            for name in names {
                if !known.contains_key(name) {
                    let token = token(name).map_err(|error| placed(&input, &error, offset_of(name), name.len()))?;
                    known.insert(name, token);
                }
                members.extend(known.get_index_of(name).map(|index| index as u32));
            }
            sums.push((offset_of(line), first..members.len()));
        }
        let tokens = known.into_values().collect();
        Ok(Self { input: input.clone(), tokens, members, sums })
    }

    fn sum(&self, members: &Range<usize>) -> Sum {
        Sum::new(self.members[members.clone()].iter().map(|&index| self.tokens[index as usize].clone()))
    }

    /// Solves the sums on all threads, and writes the answers in order. As text, each takes one line.
    ///
    /// A sum that cannot be decided is an error with its line.
    pub fn answer(&self, format: SumFormat, options: &SolveOptions, out: &mut dyn Write) -> Result<()> {
        let options = SolveOptions { progress: Reporter::default(), ..options.clone() };
        let answer_chunk = |chunk: &[(usize, Range<usize>)]| {
            let mut text = Vec::new();
            let result = chunk.iter().try_for_each(|(offset, members)| {
                let sum = self.sum(members);
                let answer = sum.solve_with(&options).map_err(|error| placed(&self.input, &error, *offset, 1))?;
                match format {
                    SumFormat::Text => push_words(&sum, &answer, &mut text),
                    _ => sum.write(format, &answer, &SumFacts::default(), &mut text)?,
                }
                Ok::<_, Error>(())
            });
            (text, result)
        };
        for wave in self.sums.chunks(8 * CHUNK * rayon::current_num_threads()) {
            for (text, result) in wave.par_chunks(CHUNK).map(answer_chunk).collect::<Vec<_>>() {
                out.write_all(&text)?;
                result?;
            }
        }
        Ok(())
    }
}

/// `error`, as one about the `len` bytes at `offset`.
fn placed(input: &Input, error: &Error, offset: usize, len: usize) -> Error {
    let fault = Fault::new(offset..offset + len, &*error.message().text, error.message().remedy.clone());
    Error::with_message(error.kind(), input.error(fault).message().clone())
}

/// Appends a line such as `7 + 9: N, value 14; winning: 9 -> 7 (take 2)`, or `r: score 2; best: b`.
fn push_words(sum: &Sum, answer: &SumSolution, out: &mut Vec<u8>) {
    for (index, token) in sum.tokens().iter().enumerate() {
        out.text(if index == 0 { "" } else { " + " }).text(&printable(&token.shown()));
    }
    if let Some((solution, position, _)) = sum.scored() {
        let cell = |column: Column| printable(&solution.shown_cell(&column.into(), position).text()).into_owned();
        out.text(": score ").text(&cell(Column::Score));
        if !answer.best_moves.is_empty() {
            out.text("; best: ").text(&cell(Column::BestMoves));
        }
        out.push(b'\n');
        return;
    }
    out.text(": ").text(answer.outcome.letter());
    if !answer.method.is_misere() && !matches!(answer.value, Value::Undefined(_)) {
        out.text(", value ").text(&answer.value.to_string());
    }
    if !answer.winning_moves.is_empty() {
        out.text("; winning: ").text(&listed(&answer.winning_moves, 10));
    }
    out.push(b'\n');
}

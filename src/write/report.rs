//! Verdicts in words and in JSON, for one game and for sums.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::escape::json;
use crate::text::{listed, printable};
use crate::{Column, Move, Outcome, Position, Result, Solution, SolveOptions, Sum, SumMove, SumSolution, Value};

/// The most moves that are listed in text. JSON has them all.
pub(super) const MOVES_SHOWN: usize = 50;

/// What follows `"grundy": `.
pub(super) fn json_value(value: &Value) -> String {
    match value {
        Value::Finite(nimber) => nimber.to_string(),
        Value::Infinite(exits) => format!("null, \"exits\": [{}]", listed(exits, usize::MAX)),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().map_or_else(String::new, |first| first.to_uppercase().chain(rest).collect())
}

/// Lines with their columns padded to the same widths.
pub(super) fn aligned(rows: &[Vec<String>], indent: &str) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let padded = |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width - cell.width() + 2));
    rows.iter()
        .map(|row| format!("{indent}{}\n", row.iter().zip(&widths).map(padded).collect::<String>().trim_end()))
        .collect()
}

fn describe(from: &str, to: &str, label: Option<&str>) -> String {
    let step = format!("{} -> {}", printable(from), printable(to));
    label.map_or_else(|| step.clone(), |label| format!("{step} ({})", printable(label)))
}

pub(super) fn describe_move(solution: &Solution, step: Move) -> String {
    let graph = solution.graph();
    describe(graph.name(step.from), graph.name(step.to), graph.option_label(step.from, step.option))
}

/// As `9 -> 4 (take 5)`.
impl fmt::Display for SumMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&describe(&self.from, &self.to, self.label.as_deref()))
    }
}

/// One sentence on who wins from `position`.
pub(super) fn headline(solution: &Solution, position: Position) -> String {
    let (name, verdict) = (printable(solution.graph().name(position)), solution.outcome(position).verdict());
    if solution.is_misere() {
        format!("From {name}, {verdict} under misère play.")
    } else if solution.has_cycle() {
        // The value may cost far more than the outcome.
        format!("From {name}, {verdict}.")
    } else {
        format!("From {name}, {verdict} (value {}).", solution.value(position))
    }
}

/// The names of the positions in a line of best play.
pub(super) fn best_play(solution: &Solution, start: Position) -> Vec<String> {
    let name = |parts: Vec<Position>| {
        if parts.is_empty() {
            "(end)".to_owned()
        } else {
            parts.iter().map(|&part| solution.graph().name(part)).collect::<Vec<_>>().join("+")
        }
    };
    solution.best_play(start).into_iter().map(name).collect()
}

pub(super) fn best_play_line(solution: &Solution, start: Position) -> String {
    let mut names = best_play(solution, start);
    let moves = names.len().saturating_sub(1);
    if moves == 0 {
        return String::new();
    } else if moves > MOVES_SHOWN {
        names.splice(MOVES_SHOWN - 2..moves - 1, ["...".to_owned()]);
    }
    let kind = if solution.outcome(start) == Outcome::N { "Fastest win" } else { "Longest defence" };
    format!("{kind}, in {}: {}\n", crate::text::counted(moves, "move"), printable(&names.join(" -> ")))
}

/// Who wins from the start, and by which moves.
pub(super) fn verdict(solution: &Solution, with_best_play: bool) -> String {
    let start = match solution.graph().require_start() {
        Ok(start) => start,
        Err(error) => return format!("{}.\n", capitalised(&error.to_string())),
    };
    let mut text = headline(solution, start) + "\n";
    let moves = solution.winning_moves(start);
    if !moves.is_empty() {
        let shown = moves
            .iter()
            .enumerate()
            .map(|(index, &step)| if index < MOVES_SHOWN { describe_move(solution, step) } else { String::new() });
        let _ =
            writeln!(text, "Winning move{}: {}", if moves.len() == 1 { "" } else { "s" }, listed(shown, MOVES_SHOWN));
    }
    if with_best_play { text + &best_play_line(solution, start) } else { text }
}

/// What does not add, such as remoteness, and so is found by solving a sum as one game. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct SumFacts {
    columns: Vec<Column>,
    whole: Option<(Solution, Position)>,
}

impl SumFacts {
    /// The given facts about `sum`. Fails if its product graph is over the cap.
    pub fn new(sum: &Sum, columns: &[Column], options: &SolveOptions) -> Result<Self> {
        if columns.is_empty() {
            return Ok(Self::default());
        }
        let solution = sum.product(options.max_positions)?.solve_with(options)?;
        columns.iter().try_for_each(|column| column.require(&solution))?;
        Ok(Self { columns: columns.to_vec(), whole: Some((solution.clone(), solution.graph().require_start()?)) })
    }

    fn each(&self) -> impl Iterator<Item = (Column, &Solution, Position)> {
        self.whole
            .iter()
            .flat_map(|(solution, start)| self.columns.iter().map(move |&column| (column, solution, *start)))
    }
}

impl Sum {
    /// The components with their numbers, positions and values, one a line.
    pub(super) fn component_table(&self) -> String {
        let headings = ["#", "game", "position", "value"].map(str::to_owned).to_vec();
        let row = |(number, token): (usize, &crate::Token)| {
            vec![
                number.to_string(),
                printable(token.game()).into_owned(),
                printable(&token.position()).into_owned(),
                token.value().to_string(),
            ]
        };
        aligned(&std::iter::once(headings).chain((1..).zip(self.tokens()).map(row)).collect::<Vec<_>>(), "")
    }

    /// `step` in words, with its component if there are several.
    pub fn name_move(&self, step: &SumMove) -> String {
        if self.tokens().len() == 1 { step.to_string() } else { format!("in #{}: {step}", step.component + 1) }
    }

    /// Writes the components, the verdict and the winning moves of `answer`, for reading.
    pub fn write_text(&self, answer: &SumSolution, facts: &SumFacts, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.component_table())?;
        if answer.method.is_misere() {
            writeln!(out, "Under misère play, {}.\nDecided by {}.", answer.outcome.verdict(), answer.method)?;
        } else {
            writeln!(
                out,
                "{} {}: {}.",
                if self.tokens().len() == 1 { "Value" } else { "XOR" },
                answer.value,
                answer.outcome.verdict()
            )?;
        }
        for (heading, moves) in [
            ("Winning moves", &answer.winning_moves),
            ("Moves that keep the win, but may never end the game", &answer.waiting_moves),
        ] {
            if !moves.is_empty() {
                writeln!(out, "{heading}:")?;
            }
            let shown = if answer.is_complete { moves.len() } else { MOVES_SHOWN.min(moves.len()) };
            moves[..shown].iter().try_for_each(|step| writeln!(out, "  {}", self.name_move(step)))?;
        }
        if !answer.is_complete {
            writeln!(out, "There are too many winning moves to list; these are some.")?;
        }
        for (column, solution, start) in facts.each() {
            let text = Some(column.text(solution, start)).filter(|text| !text.is_empty());
            writeln!(out, "{}: {}", capitalised(column.name()), text.as_deref().unwrap_or("none"))?;
            if column == Column::Remoteness {
                write!(out, "{}", best_play_line(solution, start))?;
            }
        }
        Ok(())
    }

    /// Writes `answer` as one JSON document.
    pub fn write_json(&self, answer: &SumSolution, facts: &SumFacts, out: &mut dyn Write) -> io::Result<()> {
        let list =
            |items: Vec<String>| items.iter().map(|item| format!("\n  {{{item}}}")).collect::<Vec<_>>().join(",");
        let component = |token: &crate::Token| {
            format!(
                "\"game\": {}, \"position\": {}, \"grundy\": {}",
                json(token.game()),
                json(&token.position()),
                json_value(&token.value())
            )
        };
        let step = |step: &SumMove| {
            let label = step.label.as_deref().map_or_else(String::new, |label| format!(", \"label\": {}", json(label)));
            format!(
                "\"component\": {}, \"from\": {}, \"to\": {}{label}",
                step.component,
                json(&step.from),
                json(&step.to)
            )
        };
        write!(
            out,
            "{{\"schema\": 1, \"grundy\": {}, \"outcome\": \"{}\", \"method\": \"{}\"",
            json_value(&answer.value),
            answer.outcome,
            answer.method.name()
        )?;
        facts.each().try_for_each(|(column, solution, start)| {
            write!(out, ", \"{column}\": {}", column.json(solution, start))
        })?;
        write!(out, ",\n \"components\": [{}]", list(self.tokens().iter().map(component).collect()))?;
        write!(out, ",\n \"winning_moves\": [{}]", list(answer.winning_moves.iter().map(step).collect()))?;
        if !answer.waiting_moves.is_empty() {
            write!(out, ",\n \"waiting_moves\": [{}]", list(answer.waiting_moves.iter().map(step).collect()))?;
        }
        writeln!(out, "{}}}", if answer.is_complete { "" } else { ",\n \"truncated\": true" })
    }
}

/// The values of a sum's components in binary, with their XOR last. `None` if a value is infinite.
pub(super) fn binary_rows(sum: &Sum) -> Option<Vec<(u64, String)>> {
    let values: Vec<u64> = sum
        .tokens()
        .iter()
        .map(crate::Token::value)
        .chain([sum.value()])
        .map(|value| Some(value.finite()?.get()))
        .collect::<Option<_>>()?;
    let width = values.iter().map(|value| value.max(&1).ilog2() as usize + 1).max()?;
    Some(values.into_iter().map(|value| (value, format!("{value:0width$b}"))).collect())
}

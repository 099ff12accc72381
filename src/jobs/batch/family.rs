//! Does the graphs of a family in rounds: some are taken from the file, solved on all threads, and reported in order.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::record::{BatchMessage, Findings, Report};
use super::worker::{Solved, Worker, warnings};
use crate::base::error::{Note, Result};
use crate::base::text::counted;
use crate::read::family::{Family, Member};
use crate::write::report::GraphRow;

/// A round should take about this long, so that rows keep coming however hard the graphs are.
const ROUND: Duration = Duration::from_millis(200);
/// The most graphs of a round for each thread. Their rows wait in memory.
const MOST_FOR_A_THREAD: usize = 2048;
/// A round is shared out in this many parts for each thread, since some graphs take far longer than others.
const PARTS_FOR_A_THREAD: usize = 16;
/// The most different messages that are remembered, so that their repeats are not shown.
const MOST_REMEMBERED: usize = 1000;

/// What has been said of a family. One slip, such as a missing option, would otherwise be told for each of its graphs.
#[derive(Default)]
struct Told {
    texts: HashSet<String>,
    repeats: usize,
}

impl Told {
    fn is_new(&mut self, message: &BatchMessage) -> bool {
        let text = match message {
            BatchMessage::Note(note) => &note.message.text,
            BatchMessage::Error(error) => &error.message().text,
        };
        let is_repeat = self.texts.contains(text);
        if !is_repeat && self.texts.len() < MOST_REMEMBERED {
            self.texts.insert(text.clone());
        }
        self.repeats += usize::from(is_repeat);
        !is_repeat
    }
}

impl Worker {
    /// Does all the graphs of the family in the file `name`. It fails only if writing the rows does.
    pub(super) fn stream(&self, name: &str, mut family: Family, report: &mut Report<'_>) -> Result<()> {
        let threads = rayon::current_num_threads();
        let mut round_size = threads;
        let mut count = 0;
        let mut told = Told::default();
        let mut last = Findings::default();
        loop {
            let members = family.take(round_size).unwrap_or_else(|error| {
                let row = GraphRow { file: name, graph: None, graph6: None, result: Err(&error), warnings: &[] };
                self.record(row, &mut last);
                Vec::new()
            });
            if members.is_empty() {
                break;
            }
            count += members.len();
            let start = Instant::now();
            let parts = members.par_chunks(members.len().div_ceil(threads * PARTS_FOR_A_THREAD)).with_max_len(1);
            let findings: Vec<_> = parts.map(|part| self.findings_on(name, part)).collect();
            let time = start.elapsed();
            for findings in findings {
                let mut findings = findings?;
                findings.messages.retain(|message| told.is_new(message));
                report.take(findings)?;
            }
            report.flush()?;
            self.options.progress.status(|| counted(count, "graph"));
            round_size = if time < ROUND { 2 * round_size } else { round_size / 2 };
            round_size = round_size.clamp(threads, threads * MOST_FOR_A_THREAD);
        }
        if count == 0 && !last.status.has_failed {
            last.note(name, [Note::new("there is no graph in it")]);
        } else if told.repeats > 0 {
            last.note(name, [Note::new(format!("not shown: {} like those above", counted(told.repeats, "message")))]);
        }
        report.take(last)
    }

    fn findings_on(&self, name: &str, members: &[Member<'_>]) -> Result<Findings> {
        let mut findings = Findings::default();
        for member in members {
            let solved = self.solve_member(name, member, &mut findings);
            let (result, warnings) = solved.unwrap_or_else(|error| (Err(error), Vec::new()));
            let graph6 = member.graph6().and_then(|line| str::from_utf8(line).ok());
            let row = GraphRow {
                file: name,
                graph: Some(member.number),
                graph6,
                result: result.as_ref(),
                warnings: &warnings,
            };
            if let Some(solution) = self.record(row, &mut findings) {
                self.summary.write_positions(row, solution, &mut findings.rows)?;
            }
        }
        Ok(findings)
    }

    fn solve_member(&self, name: &str, member: &Member<'_>, findings: &mut Findings) -> Result<Solved> {
        let Some((game, start)) = &self.options.game else {
            return Ok(self.solve_all(name, vec![member.source().read()?], None, findings)?.remove(0));
        };
        let (board, notes) = member.read_board()?;
        let warnings = warnings(&notes);
        findings.note(name, notes);
        Ok((self.play_on(&board, *game, start), warnings))
    }
}

//! Does the graphs of a family in rounds: some are taken from the file, solved on all threads, and reported in order.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::record::{Findings, Report};
use super::worker::{Solved, Worker, warnings};
use crate::base::error::Result;
use crate::read::family::{Family, Member};
use crate::write::report::GraphRow;

/// A round should take about this long, so that rows keep coming however hard the graphs are.
const ROUND: Duration = Duration::from_millis(200);
/// The most graphs of a round for each thread. Their rows wait in memory.
const MOST_FOR_A_THREAD: usize = 2048;
/// A round is shared out in this many parts for each thread, since some graphs take far longer than others.
const PARTS_FOR_A_THREAD: usize = 16;

impl Worker {
    /// Does all the graphs of the family in the file `name`. It fails only if writing the rows does.
    pub(super) fn stream(&self, name: &str, mut family: Family, report: &mut Report<'_>) -> Result<()> {
        let threads = rayon::current_num_threads();
        let mut round_size = threads;
        loop {
            let members = match family.take(round_size) {
                Ok(members) => members,
                Err(error) => {
                    let mut findings = Findings::default();
                    let row = GraphRow { file: name, graph: None, graph6: None, result: Err(&error), warnings: &[] };
                    self.record(row, &mut findings);
                    return report.take(findings);
                }
            };
            let Some(last) = members.last() else { return Ok(()) };
            let start = Instant::now();
            let parts = members.par_chunks(members.len().div_ceil(threads * PARTS_FOR_A_THREAD)).with_max_len(1);
            let findings: Vec<_> = parts.map(|part| self.findings_on(name, part)).collect();
            let time = start.elapsed();
            for findings in findings {
                report.take(findings?)?;
            }
            report.flush()?;
            self.options.progress.status(|| format!("{} graphs", last.number));
            round_size = if time < ROUND { 2 * round_size } else { round_size / 2 };
            round_size = round_size.clamp(threads, threads * MOST_FOR_A_THREAD);
        }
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

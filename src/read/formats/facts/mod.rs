//! Prolog and answer-set facts: `move(a, b).`, `position(c).`, `start(a).`, `terminal(c, draw).`
//!
//! Only facts are understood. Rules are not evaluated, so one that could make moves is a doubt.

mod arguments;
mod clauses;
mod plan;
mod terms;
mod unread;

use std::ops::{ControlFlow, Range};

use clauses::{Clauses, Fact};
use plan::{Census, MOVE_NAMES, Plan};
use terms::Terms;
use unread::{POSITION_NAMES, Unread};

use super::likeness::TargetPlace;
use super::listing::{Context, Edge, Listing, ListingPiece, Pattern, PatternCache, Role, ValueSyntax};
use super::reader::opening;
use crate::base::error::{Choice, Result, Setting};
use crate::read::doubt::{Doubt, Readings};
use crate::read::game::{ENDING_KEYS, is_among};
use crate::read::input::{Block, Fault, Input, next_line};
use crate::theory::graph::Entry;

/// The predicates by which one argument of a debate attacks another.
const ATTACK_NAMES: &[&str] = &["att", "attack", "attacks"];

/// The plan for a longer text is guessed from this many bytes at its start.
const SAMPLE: usize = 64 << 10;

/// Whether the first clause after any directives is a fact with arguments, or a move that is only cut short.
pub(super) fn is_likely(input: &Input) -> Result<bool> {
    let head = opening(input)?;
    let text = String::from_utf8_lossy(&head);
    let mut clauses = Clauses::new(&text);
    let text = text.as_bytes();
    let is_fact = |fact: &Fact<'_>| text[fact.span.start + fact.name.len()] == b'(' && text[fact.span.end - 2] == b')';
    let names_moves = |name: &&str| text.strip_prefix(name.as_bytes()).is_some_and(|rest| rest.starts_with(b"("));
    loop {
        match clauses.next() {
            Ok(Some(Err(span))) if matches!(text[span.start..], [b':', b'-', ..] | [b'#', b'a'..=b'z', ..]) => {}
            Ok(clause) => return Ok(matches!(clause, Some(Ok(fact)) if is_fact(&fact))),
            Err(_) => return Ok(MOVE_NAMES.iter().any(names_moves)),
        }
    }
}

/// What some clauses say, beside the graph.
#[derive(Default)]
struct Findings {
    census: Census,
    /// Whether any of them gives a position.
    has_positions: bool,
    unread: Unread,
    /// The first term that is no name. That is a fault only if the plan is right.
    bad_term: Option<Fault>,
    /// What stopped the reading.
    fault: Option<Fault>,
}

impl Findings {
    /// Adds the findings of the text that follows.
    fn absorb(&mut self, later: Self) {
        self.census.absorb(later.census);
        self.has_positions |= later.has_positions;
        self.unread.absorb(later.unread);
        self.bad_term = self.bad_term.take().or(later.bad_term);
        self.fault = self.fault.take().or(later.fault);
    }
}

/// Reads some clauses of a program by a plan.
struct Program<'a> {
    context: Context<'a>,
    plan: &'a Plan,
    listing: Listing,
    findings: Findings,
    patterns: PatternCache,
}

impl<'a> Program<'a> {
    /// Reads the clauses that start in `range`.
    fn read(context: Context<'a>, plan: &'a Plan, range: Range<usize>) -> ListingPiece<Findings> {
        let listing = Listing::new(context);
        let mut program =
            Self { context, plan, listing, findings: Findings::default(), patterns: PatternCache::default() };
        let mut first = None;
        let next = context.input.scan_blocks(range.start, |block| {
            let mut clauses = Clauses::new(block.text);
            let mut done = block.start;
            loop {
                done = program.plain_moves(block, done..range.end);
                clauses.skip_to(done - block.start);
                let clause = clauses.next();
                if clauses.is_cut_short() && !block.is_last {
                    return Ok(ControlFlow::Continue(done));
                }
                let Some(clause) = clause.map_err(|fault| fault.shifted(block.start))? else {
                    return Ok(ControlFlow::Break(None));
                };
                let span = clause.as_ref().map_or_else(Range::clone, |fact| fact.span.clone());
                first.get_or_insert(block.start + span.start);
                done = block.start + span.end;
                match clause {
                    _ if block.start + span.start >= range.end => {
                        return Ok(ControlFlow::Break(Some(block.start + span.start)));
                    }
                    Ok(fact) => program.fact(block, &fact),
                    Err(_) => {
                        program.findings.census.count_other(&block.text[span.clone()]);
                        let place = block.start + span.start..done;
                        program.findings.unread.add_rule(&block.text[span], place, plan.move_name());
                    }
                }
            }
        });
        let Self { listing, findings, .. } = program;
        let found = Findings { fault: next.clone().err(), ..findings };
        ListingPiece { listing, first: first.unwrap_or(range.start), next: next.ok().flatten(), found }
    }

    /// Reads the moves of the known pattern that start in `range`, and returns where they end.
    fn plain_moves(&mut self, block: Block<'_>, range: Range<usize>) -> usize {
        let end = block.start + block.text.len();
        let mut done = range.start;
        loop {
            let rest = block.text.as_bytes()[done - block.start..].trim_ascii_start();
            let start = end - rest.len();
            let found = self.patterns.read(rest);
            // A second full stop would make an interval.
            let is_whole = |found: &usize| rest.get(*found).is_some_and(|next| *next != b'.');
            let Some(found) = found.filter(|found| start < range.end && is_whole(&found.len)) else { return done };
            self.listing.add_plain(found, start);
            done = start + found.len;
        }
    }

    fn fact(&mut self, block: Block<'_>, fact: &Fact<'_>) {
        self.findings.census.count_fact(fact, block);
        if let Err(fault) = self.interpret(block, fact) {
            self.findings.bad_term.get_or_insert(fault.shifted(block.start));
        }
    }

    fn interpret(&mut self, block: Block<'_>, fact: &Fact<'_>) -> Result<(), Fault> {
        let terms = Terms { text: block.text, constants: &self.plan.constants };
        let offset = block.start + fact.span.start;
        let argument = |index: usize| terms.name(fact.arguments[index].clone());
        match (fact.name, fact.arity) {
            (name, 2 | 3) if Some(name) == self.plan.move_name.as_deref() => {
                self.findings.has_positions = true;
                let tail = argument(0)?;
                let [target, label] = self.plan.arguments.places(fact.arity);
                if self.plan.arguments.has_lists
                    && fact.arity == 2
                    && let Some(options) = arguments::items(&block.text[fact.arguments[1].clone()])
                {
                    let tail = self.listing.node(&tail);
                    self.listing.mention(tail, offset);
                    for option in options {
                        let head = self.listing.node(&terms.name_of(option, fact.arguments[1].clone())?);
                        self.listing.add_edge(tail, head, Edge::at(offset));
                    }
                    return Ok(());
                }
                let head = argument(target)?;
                let label = if fact.arity == 3 { argument(label)? } else { "".into() };
                let edge = Edge { label: &label, ..Edge::at(offset) };
                self.listing.add_edge_between(tail.as_bytes(), head.as_bytes(), edge);
                self.patterns
                    .learn(|| self.plan.constants.is_empty().then(|| pattern_of_move(block.text, fact, target))?);
            }
            (name, 1) if POSITION_NAMES.contains(&name) || matches!(name, "start" | "sum") => {
                let node = self.listing.node(&argument(0)?);
                self.listing.mention(node, offset);
                match fact.name {
                    "start" => self.listing.starts.push(node),
                    "sum" => self.listing.splits.push(node),
                    _ => {}
                }
                self.findings.has_positions = true;
            }
            (name, arity) if self.plan.is_attribute(name, arity, self.context.wanted()) => {
                self.describe(name, &argument(0)?, &argument(1)?, offset);
                // A marked ending is a position even if no move leads to it.
                if is_among(name.as_bytes(), ENDING_KEYS) {
                    let node = self.listing.node(&argument(0)?);
                    self.listing.mention(node, self.context.input.len() + offset);
                    self.findings.has_positions = true;
                }
            }
            (name, arity) => {
                // A term that is no name is kept as it is written.
                let text =
                    |index: usize| argument(index).unwrap_or_else(|_| block.text[fact.arguments[index].clone()].into());
                let names = (0..arity.min(3)).map(|index| text(index).into_owned()).collect();
                self.findings.unread.add_fact(name, names, offset..block.start + fact.span.end);
                if arity == 2
                    && let (Ok(id), Ok(value)) = (argument(0), argument(1))
                {
                    self.describe(name, &id, &value, offset);
                }
            }
        }
        Ok(())
    }

    /// Gives the position `id` the attribute `key`, if that is wanted.
    fn describe(&mut self, key: &str, id: &str, value: &str, offset: usize) {
        if self.context.wanted().describes_position(key) {
            let value = if key == "label" { &value.replace("\\n", "\n") } else { value };
            let node = self.listing.node(id);
            self.listing.add_attribute(node, Entry::text(key, value), offset);
        }
    }
}

/// The pattern of a move in `text`, whose target is the argument with this index.
fn pattern_of_move(text: &str, fact: &Fact<'_>, target: usize) -> Option<Pattern> {
    let value = |(span, role): (&Range<usize>, Role)| {
        let term = text[span.clone()].trim_ascii();
        let inside = ['"', '\''].into_iter().find_map(|quote| term.strip_prefix(quote)?.strip_suffix(quote));
        inside.map_or((term, ValueSyntax::Atom, role), |inside| (inside, ValueSyntax::Quoted, role))
    };
    let roles =
        if target == 1 { [Role::Name, Role::Target, Role::Label] } else { [Role::Name, Role::Label, Role::Target] };
    let arguments = fact.arguments[..fact.arity].iter().zip(roles);
    Pattern::new(&text[fact.span.clone()], arguments.map(value))
}

/// Reads the whole text by `plan`.
fn read_all(context: Context<'_>, plan: &Plan) -> Result<(Listing, Findings), Fault> {
    let mut listing = Listing::new(context);
    let mut findings = Findings::default();
    let read = |range| Program::read(context, plan, range);
    let absorb = |listing: &mut Listing, piece: ListingPiece<Findings>| {
        _ = listing.absorb(piece.listing);
        findings.absorb(piece.found);
    };
    context.in_pieces(0, &mut listing, |text| Some(next_line(text, 0)), read, absorb)?;
    findings.fault.take().map_or(Ok((listing, findings)), Err)
}

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let mut guess = Plan::usual();
    if context.input.len() > SAMPLE {
        guess = Program::read(context, &guess, 0..SAMPLE).found.census.plan(context).unwrap_or(guess);
    }
    let (mut listing, mut findings) = read_all(context, &guess)?;
    let plan = findings.census.plan(context)?;
    if plan != guess {
        drop(listing);
        (listing, findings) = read_all(context, &plan)?;
    }
    findings.bad_term.map_or(Ok(()), Err)?;
    if !findings.has_positions {
        let remedy = "write them as facts: move(a, b).";
        return Err(Fault::new(findings.unread.first.unwrap_or(0..0), "the file holds no moves", remedy));
    }
    listing.flush();
    listing.remarks.extend(doubts(&plan, &findings.census).into_iter().map(Into::into));
    let remarks = findings.unread.remarks(&listing, plan.move_name(), context.input);
    listing.remarks.extend(remarks);
    Ok(vec![listing])
}

/// The doubts about what the facts that are taken for moves mean.
fn doubts(plan: &Plan, census: &Census) -> Vec<Doubt> {
    let name = plan.move_name();
    let mut doubts = Vec::new();
    if let Some(span) = census.first(name, 3).filter(|_| plan.arguments.may_start_with_label) {
        let text = "this move could start at its first argument, or at its second";
        let advice = format!("if at the second, put the first argument last, as in {name}(a, b, take)");
        doubts.push(Doubt::new(span, text, advice).settled_by(&[Setting::TargetColumn]));
    } else if let Some(span) = census.first(name, 3).filter(|_| plan.arguments.target == TargetPlace::Unclear) {
        let readings = [(Choice::Number(2), "if the third names the move"), (Choice::Number(3), "if the second does")];
        let text = "the target of this move could be its second argument, or its third";
        doubts.push(Doubt::new(span, text, Readings::Explained(Setting::TargetColumn, readings)));
    }
    if let Some(span) = census.first(name, 2).filter(|_| ATTACK_NAMES.contains(&name)) {
        let readings = [
            (Choice::Word("reversed"), "if a move leads from an argument to its attacker, as in a debate"),
            (Choice::Word("written"), "if each fact is a move"),
        ];
        let text = "this could be an attack, which runs against the move, or a move itself";
        doubts.push(Doubt::new(span, text, Readings::Explained(Setting::Direction, readings)));
    }
    doubts
}

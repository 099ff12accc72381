//! The flags of every command that draws.

use clap::Args;
use grundy::write::diagram::{DiagramOptions, Fill, Layout, Mark, Style, ValuePlace};
use grundy::write::report::Column;
use grundy::write::{Language, Length};

use crate::args::{fact, word};

#[derive(Args, Hash)]
#[command(next_help_heading = "Drawing")]
pub struct DrawArgs {
    /// `mono` is for print; `attributes` leaves the picture as it is
    #[arg(long, default_value = "color", value_parser = word::<Style>())]
    style: Style,
    /// What stands at each position; `outcome` is P or N alone [default: value, or outcome with --misere]
    #[arg(long, value_parser = word::<Mark>())]
    mark: Option<Mark>,
    /// What a node's fill tells [default: value, or outcome with --misere or marked results]
    #[arg(long, value_parser = word::<Fill>())]
    fill: Option<Fill>,
    /// Fill even the nodes that have a fill of their own
    #[arg(long)]
    recolor: bool,
    /// Leave out the legend
    #[arg(long)]
    no_legend: bool,
    /// Leave out the caption with the verdict
    #[arg(long)]
    no_caption: bool,
    /// Leave out the names of moves, in a game that has no drawing
    #[arg(long)]
    no_move_labels: bool,
    /// The language of captions, legends and documents
    #[arg(long, default_value = "en", value_parser = word::<Language>())]
    pub lang: Language,
    /// The caption, in place of the usual one
    #[arg(long, value_name = "TEXT")]
    pub caption: Option<String>,
    /// Further facts to show for each position, with commas between them
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = fact())]
    pub show: Vec<Column>,
    /// Draw only what lies within N moves of the start
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Draw only the winner's one move, and all the loser's replies
    #[arg(long)]
    strategy: bool,
    /// The Graphviz layout engine, such as dot, neato or circo; it wins over the drawing's own
    #[arg(short = 'K', long, value_name = "ENGINE")]
    engine: Option<String>,
    /// The most room that the figure may take across, such as 12cm, 4in or 600px
    #[arg(long, value_name = "LENGTH")]
    pub width: Option<Length>,
    /// The same from top to bottom
    #[arg(long, value_name = "LENGTH")]
    height: Option<Length>,
    /// In TikZ, take labels and texlbl for your own TeX; use it only on files that you trust
    #[arg(long)]
    pub tex_labels: bool,
    /// Lay out a picture however large it is
    #[arg(long)]
    pub force: bool,
    /// Where a value goes; `only` shows it instead of the node's text
    #[arg(long, default_value = "auto", value_parser = word::<ValuePlace>())]
    values: ValuePlace,
    /// How to arrange a game that has no drawing of its own
    #[arg(long, default_value = "auto", value_parser = word::<Layout>())]
    layout: Layout,
    /// Draw every move with its name, where a generated game would leave some out
    #[arg(long)]
    all_moves: bool,
    /// Make an exercise: room for the values, and no answer anywhere in the file
    #[arg(long, conflicts_with_all = ["strategy", "show"])]
    blank: bool,
    /// Write DOT afresh, with one statement for each node and each edge
    #[arg(long)]
    flat: bool,
    /// With -T tikz, write a whole LaTeX document
    #[arg(long)]
    pub standalone: bool,
    /// Set an attribute of the graph, as in Graphviz
    #[arg(short = 'G', value_name = "NAME=VALUE", value_parser = attribute)]
    graph_attributes: Vec<(String, String)>,
    /// Set a default for the nodes
    #[arg(short = 'N', value_name = "NAME=VALUE", value_parser = attribute)]
    node_attributes: Vec<(String, String)>,
    /// Set a default for the edges
    #[arg(short = 'E', value_name = "NAME=VALUE", value_parser = attribute)]
    edge_attributes: Vec<(String, String)>,
}

/// As in Graphviz, a name alone is set to `true`.
fn attribute(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "true"));
    if name.is_empty() { Err("write NAME=VALUE, as in rankdir=LR") } else { Ok((name.to_owned(), value.to_owned())) }
}

impl DrawArgs {
    /// Whether DOT is written afresh, so that a drawing's own text is not in it.
    pub fn rewrites(&self) -> bool {
        self.depth.is_some()
            || self.strategy
            || self.blank
            || self.flat
            || self.layout != Layout::Auto
            || self.sets_attributes()
    }

    fn sets_attributes(&self) -> bool {
        let Self { graph_attributes, node_attributes, edge_attributes, .. } = self;
        !(graph_attributes.is_empty() && node_attributes.is_empty() && edge_attributes.is_empty())
    }

    pub fn options(&self) -> DiagramOptions {
        let mut options = DiagramOptions::default();
        options.style = self.style;
        options.fill = self.fill;
        options.mark = self.mark;
        options.language = self.lang;
        options.caption.clone_from(&self.caption);
        options.width = self.width;
        options.height = self.height;
        options.tex_labels = self.tex_labels;
        options.recolor = self.recolor;
        options.no_legend = self.no_legend;
        options.no_caption = self.no_caption;
        options.no_move_labels = self.no_move_labels;
        options.show.clone_from(&self.show);
        options.depth = self.depth;
        options.strategy = self.strategy;
        options.engine.clone_from(&self.engine);
        options.values = self.values;
        options.layout = self.layout;
        options.all_moves = self.all_moves;
        options.blank = self.blank;
        options.force = self.force;
        options.standalone = self.standalone;
        // Defaults could not be added to a drawing's own text in a way that wins over its own.
        options.flat = self.flat || self.sets_attributes();
        options.graph_attributes.clone_from(&self.graph_attributes);
        options.node_attributes.clone_from(&self.node_attributes);
        options.edge_attributes.clone_from(&self.edge_attributes);
        options
    }
}

//! The caption, the legend and the binary table, as one Graphviz HTML label.

use crate::diagram::scene::{BinaryTable, Footer, Legend};
use crate::dot::quote::html;

/// How every such label starts. An old one that has lost its tag is recognised by this.
pub(super) const OPENING: &str =
    r#"<table border="0" cellborder="0" cellspacing="0" cellpadding="2"><tr><td height="8"></td></tr>"#;

/// Writes the cells of one label.
#[derive(Clone, Copy)]
struct Cells<'a> {
    /// The font, if it is not to be the graph's.
    face: Option<&'a str>,
}

/// The label, without its angle brackets.
pub(super) fn label(footer: &Footer, face: Option<&str>) -> String {
    let (cells, mut rows) = (Cells { face }, String::new());
    rows.extend(footer.table.iter().map(|table| format!("<tr><td>{}</td></tr>", cells.binary_table(table))));
    rows.extend(footer.caption.iter().map(|line| format!("<tr>{}</tr>", cells.cell(&html(line), 13, ""))));
    rows.extend(footer.legend.iter().map(|legend| cells.legend_rows(legend)));
    format!("{OPENING}{rows}</table>")
}

impl Cells<'_> {
    /// A cell with text of the given point size. `look` is its attributes, each after a space.
    fn cell(self, text: &str, size: u8, look: &str) -> String {
        let face = self.face.map_or_else(String::new, |face| format!(r#" face="{}""#, html(face)));
        format!(r#"<td{look}><font{face} point-size="{size}">{text}</font></td>"#)
    }

    fn legend_rows(self, legend: &Legend) -> String {
        let mut rows = String::new();
        if !legend.swatches.is_empty() {
            // The empty cells at both ends take up some of any spare width.
            rows += r#"<tr><td><table border="0" cellspacing="3" cellpadding="3"><tr><td></td>"#;
            for swatch in &legend.swatches {
                let look = format!(r#" bgcolor="{}" color="black" border="{}""#, swatch.fill, swatch.border);
                rows += &self.cell(&html(&swatch.text), 10, &look);
            }
            rows += "<td></td></tr></table></td></tr>";
        }
        let (winning, color) = legend.winning;
        let mut notes = vec![format!(r#"<font color="{color}"><b>{}</b></font>"#, html(winning))];
        notes.extend(legend.remarks.iter().map(|remark| html(remark)));
        rows + &format!("<tr>{}</tr>", self.cell(&notes.join(" &#160; &#160; "), 10, ""))
    }

    /// A digit goes in each cell, so that the columns line up in any font.
    fn binary_table(self, table: &BinaryTable) -> String {
        let mut text = r#"<table border="0" cellborder="0" cellspacing="0" cellpadding="3">"#.to_owned();
        for (index, row) in table.rows.iter().enumerate() {
            let is_xor = index + 1 == table.rows.len();
            let rule = if is_xor { r#" border="1" sides="t""# } else { "" };
            text += "<tr>";
            text += &self.cell(&html(&row.name), 12, &format!(r#" align="left"{rule}"#));
            text += &self.cell(&format!("&#160; {} = ", row.value), 12, &format!(r#" align="right"{rule}"#));
            for bit in row.bits.chars() {
                let emphasised = || format!(r#"<font color="{}"><b>1</b></font>"#, table.color);
                text += &self.cell(&if is_xor && bit == '1' { emphasised() } else { bit.to_string() }, 12, rule);
            }
            text += "</tr>";
        }
        text + "</table>"
    }
}

//! Files of the diagram editors draw.io and yEd.

use std::io::Write;

use grundy::ReadOptions;
use grundy::base::error::ErrorKind;
use grundy::read::game::Direction;

use crate::support::{annotate, assert_messages, assert_readings, read, read_with, sketch};

fn shape(id: &str, text: &str, style: &str) -> String {
    let geometry = r#"<mxGeometry x="10" y="20" width="72" height="36" as="geometry"/>"#;
    format!(r#"<mxCell id="{id}" value="{text}" style="{style}" vertex="1" parent="1">{geometry}</mxCell>"#)
}

fn arrow(ends: &str, style: &str) -> String {
    format!(r#"<mxCell id="{}" style="{style}" edge="1" parent="1" {ends}/>"#, ends.replace('"', ""))
}

/// A page with an arrow from `a` to `b`, and these further cells.
fn page(more: &str) -> String {
    let cells = [shape("p", "a", "ellipse"), shape("q", "b", ""), arrow(r#"source="p" target="q""#, "")].concat();
    format!(r#"<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>{cells}{more}</root></mxGraphModel>"#)
}

fn packed(page: &str) -> String {
    use base64::Engine;
    let escaped = percent_encoding::utf8_percent_encode(page, percent_encoding::NON_ALPHANUMERIC).to_string();
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(escaped.as_bytes()).unwrap();
    base64::prelude::BASE64_STANDARD.encode(packer.finish().unwrap())
}

#[test]
fn shapes_are_positions_and_loose_text_is_not() {
    let to_r = arrow(r#"source="q" target="r""#, "");
    let wrapped = r#"<object id="r" label="c" terminal="loss"><mxCell vertex="1" parent="1"/></object>"#;
    let hidden = r#"<mxCell id="2" parent="0" visible="0"/><mxCell id="r" value="c" vertex="1" parent="2"/>"#;
    let cases = [
        (page(&shape("r", "z", "rounded=1")), "a>b z"),
        (page(&shape("r", "A title", "text;html=1")), "a>b"),
        (page(&shape("r", "A remark", "shape=note")), "a>b"),
        (page(&(shape("r", "c", "text;html=1") + &to_r)), "a>b b>c"),
        (page(&(shape("r", "&lt;b&gt;1&lt;/b&gt;&amp;amp;2", "html=1") + &to_r)), "a>b b>1&2"),
        (page(&(shape("r", "&lt;b&gt;", "") + &to_r)), "a>b b><b>"),
        (page(&(shape("r", "b", "") + &to_r)), "a>b (q) b (q)>b (r)"),
        (page(&(wrapped.to_owned() + &to_r)), "a>b b>c"),
        (page(&(hidden.to_owned() + &to_r)), "a>b"),
        (format!("<mxfile><diagram>\n{}\n</diagram></mxfile>", packed(&page(""))), "a>b"),
        (format!(r#"<svg content="{}"/>"#, quick_xml::escape::escape(format!("<mxfile>{}</mxfile>", page("")))), "a>b"),
    ];
    assert_readings("input", &ReadOptions::default(), &cases.each_ref().map(|(text, game)| (&**text, *game)));
}

#[test]
fn arrowheads_count_as_dir_does() {
    let with = |style| page(&(shape("r", "c", "") + &arrow(r#"source="r" target="q""#, style)));
    let [back, both, none] = ["startArrow=classic;endArrow=none", "startArrow=block", "endArrow=none"].map(with);
    let drawn = ReadOptions::new().direction(Direction::Drawn);
    assert_readings("input", &drawn, &[(&back, "a>b b>c"), (&both, "a>b b>c c>b"), (&none, "a>b b>c c>b")]);
    let loose = page(&arrow(r#"target="q""#, ""));
    assert_messages("input", &ReadOptions::default(), &[(&none, "--direction drawn"), (&loose, "or not: to `b`")]);
}

#[test]
fn each_page_is_a_graph_and_unpacking_is_limited() {
    let second = packed(&page(&shape("r", "z", "")));
    let file = format!("<mxfile><diagram>{}</diagram><diagram>{second}</diagram></mxfile>", page(""));
    assert_messages(
        "input",
        &ReadOptions::default(),
        &[(&file, "--graph N"), (&file.replace(&second, "AAAA"), "damaged")],
    );
    let game = read_with("input", &*file, &ReadOptions::new().graph(2)).unwrap();
    assert_eq!(sketch(game.graph()), "a>b z");
    let error = read_with("input", file, &ReadOptions::new().max_unpacked(100)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn figures_keep_the_authors_places() {
    let node = |id| {
        let look = r#"<y:Geometry x="10" y="20" width="72" height="36"/><y:Shape type="ellipse"/>"#;
        format!(r#"<node id="{id}"><data key="g"><y:ShapeNode>{look}</y:ShapeNode></data></node>"#)
    };
    let yed = format!(
        r#"<graphml><key id="g" for="node" yfiles.type="nodegraphics"/><graph edgedefault="directed">{}{}
           <edge source="a" target="b"/></graph></graphml>"#,
        node("a"),
        node("b")
    );
    for text in [page(""), yed] {
        let dot = annotate(&read("input", text).unwrap());
        assert!(dot.contains("layout=neato"), "{dot}");
        assert!(dot.contains(r#"a [pos="46,-38!", width=1.000, height=0.500, shape=ellipse"#), "{dot}");
    }
}

#[test]
fn graphml_keys_have_defaults_and_edges_a_direction() {
    let file = |key: &str, edge: &str| {
        let nodes = r#"<node id="a"><data key="k">false</data></node><node id="b"/>"#;
        format!(
            r#"<graphml>{key}<graph edgedefault="directed">{nodes}<edge source="a" target="b" {edge}/></graph></graphml>"#
        )
    };
    let key = r#"<key id="k" for="node" attr.name="sum" attr.type="boolean"><default>true</default></key>"#;
    let game = read("input", file(key, "")).unwrap();
    assert_eq!(game.graph().positions().map(|at| game.graph().is_split(at)).collect::<Vec<_>>(), [false, true]);
    let [standard, other] = [r#"directed="false""#, r#"isDirect="false""#].map(|edge| file("", edge));
    assert_messages("input", &ReadOptions::default(), &[(&standard, "--direction"), (&other, "--direction")]);
}

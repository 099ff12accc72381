// Reads a JSON list of diagrams from standard input, and prints what Mermaid sees in each, as a line of JSON.
// That is its nodes and links, or the error if it refuses the diagram. With --render, it must also be able to draw it.
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { JSDOM } = require("jsdom");

/** @typedef {{ from: string, to: string, label: string, stroke: string }} Link */
/** @typedef {{ nodes: Record<string, string>, links: Link[] }} Seen */

const { window } = new JSDOM("<body></body>");

/** Gives Mermaid as much of a browser as it needs. Nothing is measured, so every text has the same size. */
function imitateBrowser() {
  Object.assign(globalThis, { window, document: window.document, CSSStyleSheet: window.CSSStyleSheet });
  Object.assign(window.SVGElement.prototype, {
    getBBox: () => ({ x: 0, y: 0, width: 40, height: 20 }),
    getComputedTextLength: () => 40,
  });
}

/**
 * The text that a browser shows for a label, in which Mermaid has its own signs for entities.
 * @param {string} label
 * @returns {string}
 */
function shown(label) {
  const element = window.document.createElement("div");
  const html = label.replaceAll("ﬂ°°", "&#").replaceAll("ﬂ°", "&").replaceAll("¶ß", ";");
  element.innerHTML = html.replaceAll(/<br\s*\/?>/g, "\n");
  return element.textContent ?? "";
}

/**
 * @param {any} db What Mermaid has parsed of a flowchart or a state diagram.
 * @returns {Seen}
 */
function seenIn(db) {
  /** @type {{ nodes: any[], edges: any[] }} */
  const { nodes, edges } = db.getData();
  const positions = nodes.filter((node) => !node.isGroup && node.shape !== "note");
  const links = edges.filter((edge) => !edge.classes?.includes("note-edge"));
  return {
    nodes: Object.fromEntries(
      positions.map((node) => [node.id, shown([node.label, node.description].flat().join(" "))]),
    ),
    links: links.map((edge) => ({
      from: edge.start,
      to: edge.end,
      label: shown(edge.label ?? ""),
      stroke: edge.thickness,
    })),
  };
}

/** @returns {Promise<void>} */
async function main() {
  imitateBrowser();
  // Only `require` looks in NODE_PATH, and Mermaid is an ES module.
  const { default: mermaid } = await import(pathToFileURL(require.resolve("mermaid")).href);
  /** @type {string[]} */
  const diagrams = JSON.parse(readFileSync(0, "utf8"));
  for (const text of diagrams) {
    try {
      await mermaid.parse(text);
      const seen = seenIn((await mermaid.mermaidAPI.getDiagramFromText(text.replaceAll(/^\s*%%.*\n/gm, ""))).db);
      if (process.argv.includes("--render")) {
        await mermaid.render("picture", text);
      }
      console.log(JSON.stringify(seen));
    } catch (error) {
      console.log(JSON.stringify({ error: String(error) }));
    }
  }
}

main();

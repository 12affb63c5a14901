// Colours. Each notation is a list of patterns, of which the first that matches at a place wins.

/** @typedef {{begin: number, end: number, style: string}} Colour */

const STRING = /"(?:\\.|[^"\\\n])*"/;
const NUMBER = /(?<![\w.$])-?\d[\w.]*/;
const IR_NAME = String.raw`(?:[-\w.$]+|"[^"]*")`;

/** @type {(list: string) => RegExp} */
const words = (list) => new RegExp(String.raw`\b(?:${list.trim().split(/\s+/).join("|")})\b`);

/** @type {Record<string, [string, RegExp][]>} */
const NOTATIONS = {
  c: [
    ["comment", /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/],
    ["string", STRING],
    ["string", /'(?:\\.|[^'\\\n])+'|(?<=#include )<[^>\n]*>/],
    ["name", /^[ \t]*#[ \t]*\w+/],
    [
      "keyword",
      words(`break case const continue default do else enum extern for goto if inline restrict
      return sizeof static struct switch typedef union volatile while`),
    ],
    ["type", words(String.raw`bool char double float int long short signed unsigned void \w+_t`)],
    ["number", NUMBER],
  ],
  kaleidoscope: [
    ["comment", /#.*/],
    ["keyword", words("binary def else extern for if in then unary var")],
    ["number", NUMBER],
  ],
  scheme: [
    ["string", /#\\.[a-z]*/],
    ["comment", /;.*|#\|[^]*?(?:\|#|$(?![^]))/],
    ["string", /"(?:\\[^]|[^"\\])*"/],
    [
      "keyword",
      new RegExp(
        String.raw`(?<=\()(?:define[-\w]*|(?:case-)?lambda|let(?:rec)?\*?|if|cond|case|else|and|or|` +
          String.raw`when|unless|do|begin|set!|import|syntax-rules|label|loop|call(?:-known)?)(?=[\s)]|$)`,
      ),
    ],
    ["name", /(?<=\()%[^\s()]+/],
    ["number", /(?<=[\s('])(?:-?\d[\d./]*|#[tf]\w*)(?=[\s)]|$)/],
  ],
  tokens: [
    ["comment", /^\S+/],
    ["type", /(?<=^\S+ +)\w+/],
  ],
  tree: [
    ["string", STRING],
    ["type", /(?<= : ).*/],
    ["comment", /(?<=^ *)\w+:/],
    ["keyword", /(?<=^ *(?:\w+: )?)[a-z][-a-z]*/],
    ["number", NUMBER],
  ],
  ir: [
    ["comment", /;.*/],
    ["value", new RegExp(`%${IR_NAME}`)],
    ["label", new RegExp(`^${IR_NAME}(?=:$)`)],
    ["name", new RegExp(`@${IR_NAME}`)],
    ["string", STRING],
    ["keyword", /^(?:define|declare)|(?<=^ {2}|^ {2}\S+ = )(?:\w*tail )?[a-z_]+/],
    ["type", words(String.raw`i\d+ ptr float double void label x86_fp80`)],
    [
      "quiet",
      /\b(?:align \d+|nsw|nuw|nneg|inbounds|noundef|dso_local|local_unnamed_addr|disjoint|samesign)\b/,
    ],
    ["number", NUMBER],
  ],
  machine: [
    ["comment", /;.*/],
    ["label", /%?bb\.\d+/],
    ["place", /^\S+(?=:$)/],
    ["value", /%\d+/],
    ["quiet", /\bimplicit(?:-def)? (?:dead |killed |undef )?\$\w+|\$noreg|\b(?:killed|dead|undef|nsw|nuw)\b/],
    ["register", /\$\w+/],
    ["name", new RegExp(`@${IR_NAME}`)],
    ["type", /(?<=%\d+(?:\.\w+)?):\w+/],
    ["keyword", /\b[A-Z]\w+/],
    ["number", NUMBER],
  ],
  assembly: [
    ["string", /(?<=\.asci[iz] +)".*/],
    ["comment", /(?:#|\/\/) .*/],
    ["place", /\.L[\w.]+|^\S+(?=:)/],
    ["quiet", /(?<=^ +)\.\w+/],
    ["keyword", /(?<=^ +)[a-z][\w.]*/],
    ["register", /%\w+|\b[xwqdsv]\d{1,2}\b/],
    ["number", /[$#]-?\d\w*/],
    ["number", NUMBER],
  ],
};

/** @type {Map<string, RegExp>} */
const combined = new Map();

/**
 * The colours of each line. A comment or a string may run over several of them.
 * @param {string[]} lines
 * @param {string} notation
 * @returns {Colour[][]}
 */
export function coloursOf(lines, notation) {
  const rules = NOTATIONS[notation];
  /** @type {Colour[][]} */
  const colours = lines.map(() => []);
  if (!rules) return colours;
  const pattern =
    combined.get(notation) ?? new RegExp(rules.map(([, rule]) => `(${rule.source})`).join("|"), "gm");
  combined.set(notation, pattern);

  let line = 0;
  let lineStart = 0;
  for (const match of lines.join("\n").matchAll(pattern)) {
    const [style] = rules[match.findIndex((group, index) => index > 0 && group !== undefined) - 1];
    for (const end = match.index + match[0].length; ; lineStart += lines[line++].length + 1) {
      const begin = Math.max(match.index - lineStart, 0);
      if (begin < lines[line].length) colours[line].push({ begin, end: end - lineStart, style });
      if (end <= lineStart + lines[line].length) break;
    }
  }
  return colours;
}

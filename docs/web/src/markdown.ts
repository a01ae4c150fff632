// For the build: Markdown comes in, and HTML goes out.
import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });
const { rules } = markdown.renderer;
rules.fence = (tokens, i) => {
  const code = markdown.utils.escapeHtml(tokens[i]?.content.trimEnd() ?? "");
  return `<pre class="${tokens[i]?.info}">${code}</pre>`;
};
rules.table_open = () => '<div class="table" tabindex="0"><table>';
rules.table_close = () => "</table></div>";

const text = readFileSync(0, "utf-8");
const lines = text.split("\n");
// A sentence that wraps just before "* 2" or "1. The" would silently become a list.
for (const { type, map } of markdown.parse(text, {})) {
  if (/(list|blockquote)_open/.test(type) && map && lines[map[0] - 1]?.trim()) {
    console.error(`Markdown takes this wrapped line for a list or a quotation: ${lines[map[0]]}`);
    process.exit(1);
  }
}
console.log(markdown.render(text));

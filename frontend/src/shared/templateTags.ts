import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { Decoration, EditorView } from "@codemirror/view";

const TAG = /\{\{(?:\{([^{}]*)\}|([#^/&!>=]?)([^{}]*))\}\}/g;

/** The tags that name something. The server has the last word; this is for instant marks. */
export function* tagsIn(template: string) {
  for (const match of template.matchAll(TAG)) {
    const [tag, tripled, sigil, name] = match;
    if (sigil === "=") return; // other delimiters hold from here on
    if (sigil === "!") continue;
    yield { from: match.index, to: match.index + tag.length, name: (tripled ?? name ?? "").trim() };
  }
}

const KNOWN = Decoration.mark({ class: "tag-known" });
const UNKNOWN = Decoration.mark({ class: "tag-unknown" });

export const asTag = (name: string) => (/^[#^/!>=&]/.test(name) ? `{{ ${name} }}` : `{{${name}}}`);

/** Marks and completes the given names. */
export function templateTags(names: string[]) {
  function complete(context: CompletionContext) {
    const open = context.matchBefore(/\{\{[#^/]?[^{}\n]*/);
    if (!open) return null;
    const closed = context.state.sliceDoc(context.pos, context.pos + 2) === "}}";
    return {
      from: open.from + (/^\{\{[#^/]/.test(open.text) ? 3 : 2),
      options: names.map((label) => ({ label, apply: closed ? label : `${label}}}` })),
    };
  }
  return [
    autocompletion({ override: [complete], icons: false }),
    EditorView.decorations.compute(["doc"], ({ doc }) =>
      Decoration.set(
        [...tagsIn(doc.toString())].map(({ from, to, name }) =>
          (names.includes(name) ? KNOWN : UNKNOWN).range(from, to),
        ),
      ),
    ),
  ];
}

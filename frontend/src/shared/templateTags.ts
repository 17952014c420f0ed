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

export const asTag = (name: string) => (/^[#^/!>=&]/.test(name) ? `{{ ${name} }}` : `{{${name}}}`);

import { fieldName, inScreenWords, keysNamedIn } from "./fieldNames";
import type { components } from "./schema";

type Refusal = Partial<components["schemas"]["Problem"]>;

/** What is wrong with one field, to stand beside it. */
export interface Fault {
  key: string;
  message: string;
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

/** The server's own refusals come with a sentence. These, without one, are a proxy's. */
const FROM_A_PROXY: Record<number, string> = {
  413: "A proxy in front of the server refused this as too large. In nginx, raise client_max_body_size.",
  502: "The server cannot be reached through its proxy. Check that it is running, and try again.",
  504: "A proxy in front of the server stopped waiting for it. In nginx, raise proxy_read_timeout.",
};

/** The levels of a request that no form shows. */
const WRAPPING = /^\w+\.?(optimize\.?)?(options\.?|pairwise\.|definition\.\w+\.?)?(rubric\.)?/;

/** "dimensions.0.weight" as "Dimension 1, Weight". */
function placeOf(key: string) {
  const steps = key.split(".");
  const names = steps.flatMap((step, at) => {
    if (/^\d+$/.test(step)) return [];
    const name = fieldName(steps.slice(0, at + 1).join("."));
    const index = steps[at + 1]?.match(/^\d+$/);
    return index ? `${name.replace(/s$/, "")} ${Number(index[0]) + 1}` : name;
  });
  return names.join(", ");
}

function ofFields(fields: NonNullable<Refusal["fields"]>, status: number) {
  if (fields.some(({ path }) => path[0] === "path")) {
    return new ApiError("The address may be mistyped.", 404);
  }
  const sentences: string[] = [];
  const faults = fields.flatMap((field) => {
    const key = field.path.join(".").replace(WRAPPING, "");
    const message = inScreenWords(field.message).replace(/^[a-z](?!\d)/, (c) => c.toUpperCase());
    sentences.push(key ? `${placeOf(key)}: ${message}` : message);
    // A rule about several fields of a group names them.
    const words = field.message.match(/\w+/g) ?? [];
    const named = words.map((word) => (key ? `${key}.${word}` : word));
    return [key, ...named].map((key) => ({ key, message }));
  });
  return new ApiError(sentences.join(" "), status, faults);
}

export function errorFor(status: number, { detail, fields }: Refusal = {}) {
  if (fields?.length) return ofFields(fields, status);
  if (typeof detail !== "string") {
    const unknown = `The server answered with error ${status}. Its log has the cause.`;
    return new ApiError(FROM_A_PROXY[status] ?? unknown, status);
  }
  // Which of a form's models such a sentence means is not known.
  const keys = keysNamedIn(detail).filter((key) => !key.startsWith("model."));
  const faults = keys.map((key) => {
    const sentence = detail.split(/(?<=\.) /).find((one) => one.includes(key)) ?? detail;
    return { key, message: inScreenWords(sentence) };
  });
  return new ApiError(inScreenWords(detail), status, faults);
}

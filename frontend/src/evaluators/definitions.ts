import type { Api } from "../api/client";
import { ApiError } from "../api/errors";
import { inWords } from "../api/fieldNames";
import { requireModel } from "../providers/queries";
import { tagsIn } from "../shared/templateTags";
import type { Definition } from "./queries";
import { requireFilled } from "./rubrics";

export function requireComplete(definition: Definition): Definition {
  if ("rubric" in definition) requireFilled(definition);
  if ("model" in definition) return { ...definition, model: requireModel(definition.model) };
  if (!definition.function) throw new Error("Choose a function first.");
  return definition;
}

/** A plugin refuses a setting as `"key": cause.`, and its field has the schema's title. */
export function withSettingsNamed(
  error: Error | null,
  definition: Definition,
  plugins: Api<"PluginInfo">[] = [],
) {
  if (!(error instanceof ApiError && "function" in definition)) return error;
  const schema = plugins.find(({ name }) => name === definition.function)?.config_schema;
  const settings = (schema?.properties ?? {}) as Record<string, { title?: string }>;
  const faults = [...error.faults];
  const message = error.message.replace(/"(\w+)[\w.]*": (.*?\.)(?= "|$)/g, (said, key, cause) => {
    if (!Object.hasOwn(settings, key)) return said;
    const message = cause.replace(/^Input should/, "Must");
    faults.push({ key: `config.${key}`, message });
    return `${settings[key]?.title ?? inWords(key)}: ${message}`;
  });
  return new ApiError(message, error.status, faults);
}

const SPEAKS_OF_THE_ANSWER =
  /\b(expected|reference|gold) (answer|output|label|reply|response|value)|ground.truth/i;

/** A judge is always shown the input and the output, and all else only where its criteria insert it. */
export function unreadBy(criteria: string, names: string[], expected?: string | null) {
  const read = [...tagsIn(criteria)].map(({ name }) => name.split(".")[0]);
  const lone = [...criteria.matchAll(/(?<!\{)\{([^{}]+)\}(?!\})/g)].find(([, name = ""]) =>
    names.includes(name),
  );
  if (lone)
    return `The judge gets ${lone[0]} as those very letters. To insert it, write {${lone[0]}}.`;
  const readsAnswer = read.includes("expected") || read.includes(expected ?? "");
  if (!SPEAKS_OF_THE_ANSWER.test(criteria) || readsAnswer) return undefined;
  return expected
    ? "The criteria speak of an expected answer, which the judge does not see. Insert {{expected}}."
    : read.length
      ? undefined
      : "The criteria speak of an expected answer, and no column has that role.";
}

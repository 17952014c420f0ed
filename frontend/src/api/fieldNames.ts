// What the screen calls each key of a request. Labels and errors both take their words from here.

const OF_A_MODEL: Record<string, string> = {
  base_url: "Base URL",
  max_tokens: "Most tokens in a reply",
  stop: "Stop at",
  params: "Parameters",
  api_version: "API version",
  input_price: "$ per million tokens in",
  output_price: "$ per million tokens out",
  cached_input_price: "$ per million cached tokens",
  context_tokens: "Context window",
  max_concurrency: "Most calls at once",
  timeout_seconds: "Time-out in seconds",
};

const NAMES: Record<string, string> = {
  ...OF_A_MODEL,
  max_calls: "Budget in calls",
  max_cost: "Most dollars",
  max_tokens: "Most tokens",
  max_rounds: "Most rounds",
  max_reflections: "Most reflections",
  max_trials: "Most trials",
  max_failures: "Most failures",
  max_length: "Most characters in a prompt",
  test_rows: "Test rows",
  monthly_calls: "Calls a month",
  margin: "Margin in points",
  p0: "p0",
  p1: "p1",
  reflection_model: "Reflection model",
  add_cases: "New cases to write",
  use_rows: "Rows to search on",
  locked: "Locked passage",
  task: "Task description",
  "objectives.cost": "Low cost",
  "objectives.latency": "Low latency",
  "objectives.length": "Short prompt",
  "tournament.size": "Tournament size",
  crossover_rate: "Crossover rate",
  mutation_rate: "Mutation rate",
  "greedy.threshold": "Gain to exceed (0 to 1)",
  "plateau.threshold": "Smallest gain (0 to 1)",
  "plateau.patience": "Rounds to wait",
  judge: "Criteria",
  repeats: "Outputs for each row",
  count: "How many",
  wish: "What should change",
  header_row: "Header row",
  response_format: "Reply format",
};

const IN_A_MODEL = /(^|\.)(\w*model|models\.\d+)\.\w+$/;

/** "exact_match" as "Exact match". */
export const inWords = (name: string) =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** A key is a path with dots, such as "reflection_model.max_tokens". */
export function fieldName(key: string) {
  const last = key.split(".").at(-1) ?? "";
  if (IN_A_MODEL.test(key)) return OF_A_MODEL[last] ?? inWords(last);
  return NAMES[key] ?? NAMES[last] ?? inWords(last);
}

// A key in quotes is someone else's word: a provider's, or a column's name.
const KEY_IN_A_SENTENCE = /(?<=^|[ (])[a-z]+(?:_[a-z]+)+(?=$|[ ,)]|'s |\.(?!\S))/g;

/** Both a job's cap and a model's setting are called max_tokens. */
const ON_A_CAP = /\bcap\b|test_rows|search ended|Raise max_tokens\.$/;
const keyMeant = (word: string, text: string) =>
  word in OF_A_MODEL && !(word === "max_tokens" && ON_A_CAP.test(text)) ? `model.${word}` : word;

/** The keys that one of the server's sentences speaks of, as in "Raise max_calls." */
export const keysNamedIn = (text: string) =>
  (text.match(KEY_IN_A_SENTENCE) ?? []).flatMap((word) =>
    word in NAMES ? keyMeant(word, text) : [],
  );

/** The server words its sentences for files and programs too. This gives them the screen's names. */
export const inScreenWords = (text: string) =>
  text.replace(KEY_IN_A_SENTENCE, (word) =>
    word in NAMES ? `“${fieldName(keyMeant(word, text))}”` : word,
  );

import { isObject } from "../shared/json";

const written = (value: unknown) => JSON.stringify(value, (_key, inner) => inner ?? undefined);
const same = (one: unknown, other: unknown) => written(one) === written(other);

/** Two edits of one prompt, made one. Where both changed a text, `theirs` wins, and `clashes` says so. */
export function merge<T>(before: T, mine: T, theirs: T) {
  let clashes = false;
  function merged(...three: unknown[]): unknown {
    const [before, mine, theirs] = three;
    if (same(mine, before)) return theirs;
    if (same(theirs, before) || same(theirs, mine)) return mine;
    if (three.every(Array.isArray) && new Set(three.map(({ length }) => length)).size === 1) {
      return three[0]?.map((_, place) => merged(...three.map((list) => list[place])));
    }
    if (three.every(isObject)) {
      const keys = [...new Set(three.flatMap((one) => Object.keys(one)))];
      return Object.fromEntries(keys.map((key) => [key, merged(...three.map((one) => one[key]))]));
    }
    clashes = true;
    return theirs;
  }
  const value = merged(before, mine, theirs) as T;
  return { value, clashes };
}

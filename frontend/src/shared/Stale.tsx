import { Notice } from "./Notice";

/** Heads a result that was given before something changed. */
export function Stale() {
  return (
    <Notice tone="warn">Stale: this result is from before your last change. Try again.</Notice>
  );
}

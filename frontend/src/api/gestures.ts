// One gesture does one thing. The second half of a double click, or a held Enter, would repeat a
// change, or make one on whatever has just taken the button's place, unseen.

const CONTROLS = "button, a, [role=menuitem]";
/** A double tap is not counted as a double click everywhere. */
const DOUBLE_TAP_MS = 350;

let last: { control: Element | null; at: number; changed: boolean } | undefined;
let nextScreen: string | undefined;

/** The last click has changed something. Buttons that only browse may be clicked at any speed. */
export function noteChange() {
  if (last) last.changed = true;
}

/** While the next screen loads, the old one is still on show, with its work done. */
export function setNextScreen(pathname: string | undefined) {
  nextScreen = pathname;
}

/** The path that the person is on, or on the way to. */
export const chosenScreen = () => nextScreen ?? location.pathname;

function drop(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

function onClick(event: PointerEvent) {
  const control = (event.target as Element).closest(CONTROLS);
  const tappedAgain =
    event.pointerType === "touch" && event.timeStamp - (last?.at ?? 0) < DOUBLE_TAP_MS;
  const isSecond = event.detail > 1 || tappedAgain;
  if (control && isSecond && (last?.changed || last?.control !== control)) drop(event);
  else if (nextScreen && control?.matches("main button")) drop(event);
  // A click with no count comes from a key, or from a label that passes its own on.
  else if (event.detail) last = { control, at: event.timeStamp, changed: false };
}

function onKey(event: KeyboardEvent) {
  const { key, repeat, ctrlKey, metaKey } = event;
  const inText = (event.target as Element).closest("textarea, [contenteditable]");
  if (key === "Enter" && (repeat || nextScreen) && (!inText || ctrlKey || metaKey)) drop(event);
}

export function watchGestures() {
  addEventListener("click", (event) => onClick(event as PointerEvent), true);
  addEventListener("keydown", onKey, true);
}

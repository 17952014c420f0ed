import { createContext, useContext, useEffect, useRef } from "react";

// Fresh data may sort a row away, or filter it out, and would take an open editor with it.

const Holding = createContext<(change: (holds: number) => number) => void>(() => {});
export const HoldRows = Holding.Provider;

/** While `isOpen`, the table keeps the rows that it shows. */
export function useHoldRows(isOpen: boolean) {
  const setHolds = useContext(Holding);
  useEffect(() => {
    if (!isOpen) return;
    setHolds((holds) => holds + 1);
    return () => setHolds((holds) => holds - 1);
  }, [isOpen, setHolds]);
}

/** The value as it was when the hold began, or when the person last chose another `listing`. */
export function useHeld<T>(value: T, isHeld: boolean, listing: string) {
  const last = useRef({ value, listing });
  if (!isHeld || last.current.listing !== listing) last.current = { value, listing };
  return last.current.value;
}

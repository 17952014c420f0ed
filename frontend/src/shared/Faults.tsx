import type { ReactNode } from "react";
import { createContext, useContext } from "react";
import type { Fault } from "../api/errors";
import { ApiError } from "../api/errors";

const Known = createContext<Fault[]>([]);

/** The fields inside show what the error says of them. Each is known by its key in the request. */
export function Faults({ of, children }: { of: Error | null | undefined; children: ReactNode }) {
  return <Known value={of instanceof ApiError ? of.faults : []}>{children}</Known>;
}

/** What is wrong with this field. */
export const useFault = (key: string | undefined) =>
  useContext(Known).find((fault) => fault.key === key)?.message;

/** The first fault in any of these fields, or in a part of one. */
export const useFaultWithin = (keys: readonly string[]) =>
  useContext(Known).find((fault) => keys.some((key) => `${fault.key}.`.startsWith(`${key}.`)));

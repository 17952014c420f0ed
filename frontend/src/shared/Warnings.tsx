import { Notice } from "./Notice";

export function Warnings({ of = [] }: { of?: readonly string[] }) {
  return of.map((warning) => (
    <Notice key={warning} tone="warn">
      {warning}
    </Notice>
  ));
}

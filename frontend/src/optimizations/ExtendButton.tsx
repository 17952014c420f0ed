import { Button, Stack, Text } from "@mantine/core";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { useDraftName } from "../datasets/queries";
import { DialogButton } from "../shared/Dialogs";
import { Faults } from "../shared/Faults";
import { count, whole } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { Numbers, SEARCH_CAPS } from "../shared/Numbers";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { ofRun, type Run } from "./queries";

/** Twice the calls, twice any cap that ended the search, and test rows to match. */
function proposedCaps(run: Run): Api<"Caps"> {
  const { max_calls = 0, max_cost, max_tokens, max_rounds, max_reflections } = run.options;
  const caps = { max_calls, max_cost, max_tokens, max_rounds, max_reflections };
  for (const name of new Set(["max_calls", run.ending_cap ?? "max_calls"] as const)) {
    const cap = caps[name];
    if (typeof cap === "number") caps[name] = 2 * cap || 1;
  }
  // A verdict that is still open needs more rows. Without a number, they follow the budget.
  const isOpen = run.test?.verdict === "not_established" && run.options.test_rows;
  const more = isOpen ? Math.min(run.spare_test_rows, run.test_rows) : 0;
  return { ...caps, test_rows: more ? run.test_rows + more : undefined };
}

function ExtendForm({ run, onDone }: { run: Run; onDone: () => void }) {
  const { max_calls = 0, test_rows } = run.options;
  const go = useGo();
  const [caps = proposedCaps(run), setCaps] = useDraft<Api<"Caps">>(
    useDraftName(`extend:${run.id}:${max_calls}`),
  );
  // Null lifts a cap, where a missing key would keep it.
  const lifted = Object.fromEntries(
    Object.keys(proposedCaps(run)).map((key) => [key, caps[key as keyof typeof caps] ?? null]),
  );
  const body = { ...lifted, max_calls: caps.max_calls };
  const extend = useChange(
    () =>
      ask(api.POST("/api/optimizations/{optimization_id}/extend", { params: ofRun(run.id), body })),
    {
      inline: true,
      onDone(next) {
        setCaps(undefined);
        onDone();
        if (next.id !== run.id) go(`/datasets/${next.dataset_id}/optimize/${next.id}`);
      },
    },
  );
  return (
    <Stack gap="sm">
      <Text c="dimmed">
        {inScreenWords(run.ending ?? "")} It goes on from there, its best is tested again, and the
        verdicts so far are kept. These are new totals, counting what is spent; the budget was{" "}
        {count(max_calls, "call")}. If you have corrected rows that it searched, the added budget
        goes to a new run.
      </Text>
      <Faults of={extend.error}>
        <Numbers
          fields={{
            max_calls: String(max_calls),
            ...SEARCH_CAPS,
            test_rows: test_rows ? String(run.test_rows) : "From the budget",
          }}
          value={caps}
          onChange={(next) => {
            setCaps(next);
            extend.reset();
          }}
        />
      </Faults>
      <Text size="xs" c="dimmed">
        The run has {count(run.test_rows, "test row")}
        {run.spare_test_rows
          ? `, and the dataset has ${whole(run.spare_test_rows)} more.`
          : ", which is all that the dataset has. For more, add rows to it first."}
      </Text>
      <ErrorNotice error={extend.error} />
      <Button ml="auto" loading={extend.isPending} onClick={() => extend.mutate()}>
        Go on searching
      </Button>
    </Stack>
  );
}

export function ExtendButton({ run }: { run: Run }) {
  return (
    <DialogButton
      variant="default"
      title="Go on with more budget"
      width={520}
      content={(close) => <ExtendForm run={run} onDone={close} />}
    >
      Add budget
    </DialogButton>
  );
}

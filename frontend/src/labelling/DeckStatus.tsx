import { Button, Center, Group, Loader } from "@mantine/core";
import type { ReactNode } from "react";
import type { ApiError } from "../api/errors";
import { Empty } from "../shared/Empty";
import { count } from "../shared/format";
import { Notice } from "../shared/Notice";
import { mayPass } from "./outbox";

interface Outbox {
  unsaved: unknown[];
  error?: ApiError;
  flush: () => void;
  dropRefused: () => void;
}

/** Statuses which say that this one answer can never be saved, as when its output is gone. */
const REFUSALS = [404, 409, 422];

export function SaveFailure({ outbox }: { outbox: Outbox }) {
  const { error, unsaved } = outbox;
  if (!error) return null;
  const actions = (
    <Group gap={6} wrap="nowrap" flex="none">
      <Button variant="default" onClick={outbox.flush}>
        Save again
      </Button>
      {REFUSALS.includes(error.status) && (
        <Button variant="default" onClick={outbox.dropRefused}>
          Drop the refused answer
        </Button>
      )}
    </Group>
  );
  return (
    <Notice tone="bad" action={actions}>
      {count(unsaved.length, "answer")} not saved yet, and kept in this browser. {error.message}
      {mayPass(error) && " The page keeps trying."}
    </Notice>
  );
}

interface Props {
  deck: { supply: string | Error; outbox: Outbox; lookAgain: () => void };
  /** Shown once there are no more items. */
  children: ReactNode;
}

/** Stands in for the item while there is none. */
export function NoItem({ deck: { supply, outbox, lookAgain }, children }: Props) {
  if (outbox.error) {
    return <Empty title="Waiting to save" text="You can go on once your answers are saved." />;
  }
  if (supply instanceof Error) {
    return (
      <Empty title="The next outputs could not be loaded" text={supply.message}>
        <Button variant="default" onClick={lookAgain}>
          Try again
        </Button>
      </Empty>
    );
  }
  if (supply === "ended" && !outbox.unsaved.length) return children;
  return (
    <Center p="xl">
      <Loader size="sm" role="status" aria-label="Loading" />
    </Center>
  );
}

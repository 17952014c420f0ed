import { Button, Checkbox, Group, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import { announceFailure, useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { createFor, unusedName, useLibrary } from "../evaluators/queries";
import { type Model, withoutSampling } from "../providers/queries";
import { Confirm } from "../shared/Confirm";
import { count } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { Pager } from "../shared/Pager";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { CaseEditor } from "./CaseEditor";
import { type Cases, isComplete } from "./cases";
import { offerPrompt } from "./handOver";

const PAGE_SIZE = 10;

interface Props {
  cases: Cases;
  model: Model;
  /** What the cases were written for, unless the dataset has that prompt already. */
  prompt?: string;
  draftName: string;
  datasetId?: number;
  onSaved: () => void;
}

interface Choices {
  page?: number;
  name?: string;
  judged?: boolean;
}

export function Review({
  cases: { entries, setEntries, write },
  model,
  prompt,
  draftName,
  datasetId,
  onSaved,
}: Props) {
  const go = useGo();
  const library = useLibrary().data;
  const top = useRef<HTMLDivElement>(null);
  const [choices = {}, choose] = useDraft<Choices>(draftName);
  const { name = "", judged = true } = choices;
  const page = Math.min(choices.page ?? 1, Math.ceil(entries.length / PAGE_SIZE));
  const setPage = (page: number) => choose({ ...choices, page });
  const [discarding, setDiscarding] = useState(false);
  const kept = entries.filter((entry) => entry.kept).map((entry) => entry.written);

  async function store() {
    const faulty = entries.findIndex((entry) => entry.kept && !isComplete(entry.written));
    if (faulty >= 0) {
      setPage(Math.floor(faulty / PAGE_SIZE) + 1);
      throw new Error(`Case ${faulty + 1} has an empty field. Fill it in, or drop the case.`);
    }
    const body = { cases: kept, dataset_id: datasetId, name: name.trim() || undefined };
    const dataset = await ask(api.POST("/api/cases/save", { body }));
    if (!datasetId && judged) {
      const column = dataset.columns.includes("case_rubric") ? "case_rubric" : "rubric";
      const definition = { rubric: null, column, model: withoutSampling(model) };
      // The dataset exists by now, so a failure here must not invite saving it twice.
      await createFor(dataset.id, { name: unusedName("rubric", library), definition }).catch(
        (error) => announceFailure(error, "The cases are saved, but have no judge"),
      );
    }
    if (prompt)
      await offerPrompt(dataset, prompt, withoutSampling(model)).catch((error) =>
        announceFailure(error, "The cases are saved, but not the prompt"),
      );
    return dataset;
  }
  const save = useChange(store, {
    inline: true,
    onDone: ({ id }) => {
      setEntries([]);
      choose(undefined);
      onSaved();
      go(`/datasets/${id}${prompt && datasetId ? "?edit=new" : ""}`);
    },
  });
  function turn(next: number) {
    setPage(next);
    top.current?.scrollIntoView();
  }

  const from = (page - 1) * PAGE_SIZE;
  return (
    <div ref={top}>
      <Panel
        title="Review"
        about="A model wrote these, so check each answer and rubric. Nothing is saved until you say so."
        actions={
          <>
            <Button
              variant="default"
              disabled={write.isPending}
              onClick={() => setDiscarding(true)}
            >
              Discard all
            </Button>
            <Button
              disabled={!kept.length || write.isPending}
              loading={save.isPending}
              onClick={() => save.mutate()}
            >
              Save {count(kept.length, "case")}
            </Button>
          </>
        }
      >
        <ErrorNotice error={save.error} />
        {!datasetId && (
          <Group align="flex-end" grow>
            <TextInput
              label="Name of the new dataset"
              placeholder="Generated cases"
              value={name}
              onChange={(event) => choose({ ...choices, name: event.target.value })}
            />
            <Checkbox
              label="Add a judge that scores by each case's rubric"
              mb={6}
              checked={judged}
              onChange={() => choose({ ...choices, judged: !judged })}
            />
          </Group>
        )}
        {entries.slice(from, from + PAGE_SIZE).map((entry, offset) => {
          const place = from + offset;
          return (
            <CaseEditor
              key={place}
              number={place + 1}
              entry={entry}
              onChange={(next) => setEntries(entries.with(place, next))}
            />
          );
        })}
        <Pager page={page} size={PAGE_SIZE} total={entries.length} onChange={turn} />
      </Panel>
      {discarding && (
        <Confirm
          title="Discard the cases?"
          text={`${count(entries.length, "unsaved case")} will be lost, with your edits.`}
          verb="Discard"
          action={async () => setEntries([])}
          onClose={() => setDiscarding(false)}
        />
      )}
    </div>
  );
}

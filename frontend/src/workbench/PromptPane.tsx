import { Select, Tabs } from "@mantine/core";
import { useStarter } from "../datasets/queries";
import { NOT_NARROWED } from "../insights/narrowing";
import { requestOf } from "../prompts/draft";
import { type Version, versionOptions } from "../prompts/queries";
import { draftOf } from "../prompts/usePromptDraft";
import { NO_MODEL } from "../providers/queries";
import { Loaded } from "../shared/Loaded";
import { oneOf, useUrl, wholeNumber } from "../shared/useUrl";
import { AgentDetails } from "./AgentDetails";
import { History } from "./History";
import { PromptEditor } from "./PromptEditor";
import type { TableView } from "./useTableView";

const TABS = { prompt: "Prompt", history: "History" };

export function PromptPane({ versions, view }: { versions: Version[]; view: TableView }) {
  const [params, change] = useUrl();
  const editable = versions.filter(({ model, agent }) => model || agent);
  const parent =
    params.get("edit") === "new"
      ? undefined
      : (editable.find(({ id }) => id === wholeNumber(params.get("edit"))) ?? editable.at(-1));
  const starter = useStarter(!parent);
  const tab = oneOf(TABS, params.get("tab"));

  function showNew({ id }: Version, beside = parent ?? versions.at(-1)) {
    view.change({
      edit: id,
      editor: null,
      versions: [beside?.id, id].filter(Boolean).join(),
      ...NOT_NARROWED,
      baseline: null,
      show: null,
      focus: null,
    });
  }
  // Or a version that arrives from elsewhere would take the place of the one being worked on.
  const stay = () => params.has("edit") || change({ edit: parent?.id ?? "new" }, { replace: true });
  const shared = {
    position: view.row,
    onPosition: (row: number) => change({ row }, { replace: true }),
    onSaved: showNew,
  };

  return (
    <Tabs
      component="aside"
      aria-label="Prompt editor"
      className="pane"
      value={tab}
      keepMounted={false}
      onChange={(next) => change({ tab: next, editor: "shown" })}
    >
      <div className="pane-top">
        <Tabs.List>
          {Object.entries(TABS).map(([value, label]) => (
            <Tabs.Tab key={value} value={value} h={46}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {editable.length > 0 && tab === "prompt" && (
          <Select
            aria-label="Version to edit"
            w={170}
            data={versionOptions(editable)}
            placeholder="New prompt"
            value={parent ? String(parent.id) : null}
            onChange={(edit) => change({ edit })}
            comboboxProps={{ width: 300, position: "bottom-end" }}
          />
        )}
      </div>
      <Tabs.Panel value="prompt" className="editor" onFocus={stay}>
        {parent?.agent ? (
          <AgentDetails
            version={parent}
            agent={parent.agent}
            position={view.row}
            onWritePrompt={() => change({ edit: "new" })}
          />
        ) : parent ? (
          <PromptEditor key={parent.id} parent={parent} start={draftOf(parent)} {...shared} />
        ) : (
          <Loaded query={starter}>
            {(keys) => (
              <PromptEditor
                start={{ ...requestOf(keys), model: NO_MODEL, repeats: 1, note: "" }}
                {...shared}
              />
            )}
          </Loaded>
        )}
      </Tabs.Panel>
      <Tabs.Panel value="history" className="editor-fields">
        <History
          versions={versions}
          onEdit={({ id }) => change({ edit: id, tab: null, editor: "shown" })}
          onReverted={(version) => showNew(version, versions.at(-1))}
        />
      </Tabs.Panel>
    </Tabs>
  );
}

import "./workbench.css";
import { Button, Group, SegmentedControl, VisuallyHidden } from "@mantine/core";
import { useDocumentTitle, useMediaQuery } from "@mantine/hooks";
import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useDataset } from "../datasets/queries";
import { useVersions } from "../prompts/queries";
import { useSummaries } from "../runs/queries";
import { optionsOf, useUrl } from "../shared/useUrl";
import { Banners } from "./Banners";
import { PromptPane } from "./PromptPane";
import { ResultsTable } from "./ResultsTable";
import { RowPanel } from "./RowPanel";
import { Toolbar } from "./Toolbar";
import { useFirstBlock } from "./useRowBlocks";
import { useTableView } from "./useTableView";

export default function WorkbenchPage() {
  useDocumentTitle(`${useDataset().name} · Promptgrove`);
  const versions = useVersions();
  const view = useTableView(versions);
  const [params] = useUrl();
  // Summaries read every row, and would hold up the first ones.
  const hasRows = !useFirstBlock(view).isPending;
  const summaries = useSummaries(view.filter, hasRows).data ?? [];
  // A narrow window has room for the prompt or the outputs, and starts with whichever there is.
  const isNarrow = useMediaQuery("(width < 62em)", false, { getInitialValueInEffect: false });
  const byDefault = !isNarrow || !versions.length || params.has("tab");
  const editorShown = params.has("editor") ? params.get("editor") !== "hidden" : byDefault;
  const [optionsShown, showOptions] = useState(view.filtered);
  return (
    <div className="workbench" data-options={optionsShown}>
      <VisuallyHidden component="h1">Workbench</VisuallyHidden>
      {isNarrow && (
        <Group className="pane-switch" gap={6} wrap="nowrap">
          <SegmentedControl
            aria-label="Pane"
            flex={1}
            data={optionsOf({ shown: "Prompt", hidden: "Outputs" })}
            value={editorShown ? "shown" : "hidden"}
            onChange={(editor) => view.changeUrl({ editor })}
          />
          <Button
            hiddenFrom="sm"
            variant={optionsShown ? "light" : "default"}
            leftSection={<SlidersHorizontal />}
            aria-expanded={optionsShown}
            disabled={editorShown}
            onClick={() => showOptions(!optionsShown)}
          >
            Filters
          </Button>
        </Group>
      )}
      {editorShown && <PromptPane versions={versions} view={view} />}
      {!(isNarrow && editorShown) && (
        <section className="results" aria-label="Results">
          <Toolbar
            versions={versions}
            summaries={summaries}
            view={view}
            editorShown={editorShown}
          />
          <Banners versions={versions} summaries={summaries} filter={view.filter} />
          <ResultsTable view={view} summaries={summaries} />
        </section>
      )}
      {view.rowIsOpen && <RowPanel view={view} summaries={summaries} />}
    </div>
  );
}

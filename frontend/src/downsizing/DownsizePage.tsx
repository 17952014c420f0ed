import { Button } from "@mantine/core";
import { Link } from "react-router";
import { useDataset } from "../datasets/queries";
import { RunTable } from "../pastRuns/RunTable";
import { useVersions } from "../prompts/queries";
import { Empty } from "../shared/Empty";
import { Loaded } from "../shared/Loaded";
import { Page } from "../shared/Page";
import { Matrix } from "./Matrix";
import { useMatrix } from "./queries";
import { SetupForm } from "./SetupForm";

export default function DownsizePage() {
  const { id } = useDataset();
  const versions = useVersions().filter(({ model }) => model);
  return (
    <Page
      title="Downsize"
      about="Which is the cheapest model that is no worse? Prompts are written for the cheaper ones, and the one choice is tested on rows that nothing has read."
      width={1200}
    >
      <Loaded query={useMatrix()}>
        {(cells) =>
          cells.length ? (
            <>
              <Matrix cells={cells} versions={versions} />
              <SetupForm cells={cells} versions={versions} />
              <RunTable title="Past runs" kind="downsize" />
            </>
          ) : (
            <Empty
              title="There is no prompt to start from"
              text="Save the prompt that you use now, with its model."
            >
              <Button component={Link} to={`/datasets/${id}`}>
                Write a prompt
              </Button>
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

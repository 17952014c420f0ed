import { StructuredBlock } from "../shared/Structured";
import "./labelling.css";
import { Button, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import { useIsAdmin } from "../access/session";
import { useDataset } from "../datasets/queries";
import { useAuthor } from "../labels/author";
import { Trace } from "../runs/Trace";
import { Empty } from "../shared/Empty";
import { whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Notice } from "../shared/Notice";
import { Page } from "../shared/Page";
import { NoItem, SaveFailure } from "./DeckStatus";
import { Instructions } from "./Instructions";
import { LastItem } from "./LastItem";
import { Named } from "./Named";
import { People, Sources } from "./OwnerPanels";
import { Question } from "./Question";
import { confirmationAddress, useConfirmations, useLabellingSetup } from "./queries";
import { TieNotice } from "./TieNotice";
import { type Queue, useQueue } from "./useQueue";
import { VoteControls } from "./VoteControls";

function OpenConfirmations() {
  const open = useConfirmations().data?.filter(({ outcome }) => !outcome);
  return open?.map((confirmation) => (
    <Notice
      key={confirmation.id}
      action={
        <Button variant="default" component={Link} to={confirmationAddress(confirmation)}>
          Compare pairs
        </Button>
      }
    >
      The winner of optimization {confirmation.optimization_id} is waiting for a blind comparison.
    </Notice>
  ));
}

function NothingLeft({ queue }: { queue: Queue }) {
  const { id } = useDataset();
  const admin = useIsAdmin();
  return (
    <Empty
      title={queue.labelled ? "You have seen every output" : "There is nothing to label"}
      text="More appear here when a prompt is run."
    >
      {admin && (
        <Button component={Link} to={`/datasets/${id}${queue.labelled ? "/optimize" : ""}`}>
          {queue.labelled ? "Optimize with your labels" : "Run a prompt"}
        </Button>
      )}
      <Button variant="default" onClick={queue.lookAgain}>
        Look again
      </Button>
    </Empty>
  );
}

function Desk({ author }: { author: string }) {
  const admin = useIsAdmin();
  const queue = useQueue(author);
  const { current, outbox } = queue;
  const saving = outbox.error ? "not saved" : outbox.unsaved.length ? "saving" : "all saved";
  return (
    <Page
      title="Label outputs"
      about="Is this output good? Each answer is saved at once, and brings the next."
      width={1200}
      actions={
        <Text size="xs" c="dimmed" mt={6}>
          {whole(queue.labelled)} labelled as {author}
          {queue.answered.length > 0 && ` · ${saving}`}
        </Text>
      }
    >
      <OpenConfirmations />
      <SaveFailure outbox={outbox} />
      <div className="desk">
        <Stack component="section" aria-label="Item" className="panel card" gap="sm">
          <div aria-live="polite">
            {current ? (
              <Stack key={current.output_id} gap="sm">
                <Question {...current} />
                <div className="answer">
                  <StructuredBlock label="Output" text={current.output} />
                </div>
                <Trace trace={current.trace} open />
              </Stack>
            ) : (
              <NoItem deck={queue}>
                <NothingLeft queue={queue} />
              </NoItem>
            )}
          </div>
          <VoteControls queue={queue} />
        </Stack>
        <Stack>
          <Instructions />
          <LastItem queue={queue} />
          {admin && <TieNotice />}
          {admin && <People />}
          {admin && <Sources />}
        </Stack>
      </div>
    </Page>
  );
}

export default function LabellingPage() {
  const author = useAuthor();
  const setup = useLabellingSetup();
  return (
    <Named>
      <Loaded query={setup}>
        {/* Items that were fetched ahead go when the owner chooses other versions. */}
        {({ versions }) => <Desk key={JSON.stringify([author, versions])} author={author} />}
      </Loaded>
    </Named>
  );
}

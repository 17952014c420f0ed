import type { ApiError } from "../api/errors";
import { StructuredBlock } from "../shared/Structured";
import "./labelling.css";
import { Button, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";
import { useIsAdmin } from "../access/session";
import { announceFailure, queryClient } from "../api/cache";
import { type Api, api, ask, within } from "../api/client";
import { useDraftName } from "../datasets/queries";
import { useAuthor } from "../labels/author";
import { Trace } from "../runs/Trace";
import { Empty } from "../shared/Empty";
import { count, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { BlindVerdict } from "./BlindVerdict";
import { NoItem, SaveFailure } from "./DeckStatus";
import { Instructions } from "./Instructions";
import { KeyButton } from "./KeyButton";
import { Named } from "./Named";
import type { Step } from "./outbox";
import { Question } from "./Question";
import type { Confirmation } from "./queries";
import { useDeck } from "./useDeck";

type Choice = Api<"PairVote">["choice"];

const CHOICES = [
  { choice: "a", hotkey: "A", label: "A is better", variant: "filled" },
  { choice: "b", hotkey: "B", label: "B is better", variant: "filled" },
  { choice: "equal", hotkey: "E", label: "Equal", variant: "default" },
] as const;
/** Few are fetched ahead, since nobody else is given them. */
const BATCH = 5;

const keyOf = (id: number) => ["confirmation", id];

async function save(
  confirmation_id: number,
  author: string,
  { id, answer }: Step<Choice>,
  signal: AbortSignal,
) {
  const route = "/api/confirmations/{confirmation_id}/pairs/{number}";
  const path = { confirmation_id, number: id };
  const request = answer
    ? api.PUT(route, { params: { path }, body: { author, choice: answer }, signal })
    : api.DELETE(route, { params: { path, query: { author } }, signal });
  try {
    queryClient.setQueryData(keyOf(confirmation_id), await ask(request));
  } catch (error) {
    // An undo that comes after the verdict will never be taken, so it must not hold up the rest.
    if (answer || (error as ApiError).status !== 409) throw error;
    announceFailure(error as ApiError, "It is too late to undo");
  }
}

function Pairs({ confirmation, author }: { confirmation: Confirmation; author: string }) {
  const { id, answered, pairs, fewest, identical } = confirmation;
  const deck = useDeck({
    name: useDraftName(`pairs:${id}:${author}`),
    idOf: (pair: Api<"BlindPair">) => pair.number,
    send: (step: Step<Choice>, signal) => save(id, author, step, signal),
    refillAt: BATCH - 1,
    deal(held, signal) {
      const params = { path: { confirmation_id: id }, query: { author, held, count: BATCH } };
      return ask(api.GET("/api/confirmations/{confirmation_id}/pairs", { params, signal }));
    },
  });
  const { current } = deck;
  return (
    <>
      <SaveFailure outbox={deck.outbox} />
      <div className="desk">
        <Stack component="section" aria-label="Pair" className="panel card" gap="sm">
          <div aria-live="polite">
            {current ? (
              <Stack key={current.number} gap="sm">
                <Question {...current} />
                <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm" className="answer">
                  <StructuredBlock label="Output A" text={current.a} />
                  <StructuredBlock label="Output B" text={current.b} />
                </SimpleGrid>
                {(current.a_trace || current.b_trace) && (
                  <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
                    <div>
                      <Trace trace={current.a_trace} />
                    </div>
                    <div>
                      <Trace trace={current.b_trace} />
                    </div>
                  </SimpleGrid>
                )}
              </Stack>
            ) : (
              <NoItem deck={deck}>
                <Empty title="No pairs are left" text="Someone else has answered the rest.">
                  <Button onClick={() => queryClient.invalidateQueries({ queryKey: keyOf(id) })}>
                    Show the verdict
                  </Button>
                </Empty>
              </NoItem>
            )}
          </div>
          <Group gap="xs" className="controls answers">
            {CHOICES.map(({ choice, label, ...look }) => (
              <KeyButton
                key={choice}
                {...look}
                disabled={!current}
                onPress={() => deck.answer(choice)}
              >
                {label}
              </KeyButton>
            ))}
            <KeyButton hotkey="U" ml="auto" disabled={!deck.answered.length} onPress={deck.undo}>
              Undo
            </KeyButton>
          </Group>
        </Stack>
        <Stack>
          <Instructions />
          <Panel title={`${whole(answered)} of at most ${count(pairs, "pair")} answered`}>
            <Text size="xs" c="dimmed">
              The comparison ends as soon as the answer is clear, which takes at least {fewest}.
              Until then the tally is hidden, so that it cannot sway you.
              {identical > 0 && ` Left out: ${count(identical, "row")} with the same two outputs.`}
            </Text>
          </Panel>
        </Stack>
      </div>
    </>
  );
}

function Blind() {
  const { confirmationId, datasetId } = useParams();
  const id = Number(confirmationId);
  const author = useAuthor();
  const admin = useIsAdmin();
  const params = { path: { confirmation_id: id } };
  const query = useQuery({
    queryKey: keyOf(id),
    queryFn: async () =>
      within(
        Number(datasetId),
        await ask(api.GET("/api/confirmations/{confirmation_id}", { params })),
      ),
  });
  return (
    <Loaded query={query}>
      {(confirmation) => (
        <Page
          title="Which output is better?"
          about="One comes from the baseline and one from the optimizer's winner. Their sides are drawn at random for each pair."
          width={1200}
          actions={
            <Button
              variant="default"
              component={Link}
              to={admin ? `../optimize/${confirmation.optimization_id}` : "../label"}
            >
              {admin ? "Back to the run" : "Back to labelling"}
            </Button>
          }
        >
          {confirmation.outcome ? (
            <>
              <BlindVerdict outcome={confirmation.outcome} />
              {confirmation.late > 0 && (
                <span className="caption">
                  Kept, but not counted: {count(confirmation.late, "vote")} that came after the
                  verdict.
                </span>
              )}
            </>
          ) : (
            <Pairs key={`${id}:${author}`} confirmation={confirmation} author={author} />
          )}
        </Page>
      )}
    </Loaded>
  );
}

export default function ConfirmationPage() {
  return (
    <Named>
      <Blind />
    </Named>
  );
}

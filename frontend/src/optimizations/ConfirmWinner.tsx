import { Button } from "@mantine/core";
import { Link } from "react-router";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { BlindVerdict } from "../labelling/BlindVerdict";
import { confirmationAddress, useConfirmations } from "../labelling/queries";
import { count } from "../shared/format";
import { ErrorNotice, Notice } from "../shared/Notice";
import { useGo } from "../shared/useGo";
import { ofRun, type Run } from "./queries";

/** On a finished run: the offer to confirm its winner, or what came of that. */
export function ConfirmWinner({ run, winner }: { run: Run; winner: number }) {
  const go = useGo();
  const confirmations = useConfirmations();
  const begun = confirmations.data?.find(
    (one) => one.optimization_id === run.id && one.candidate_id === winner,
  );
  const start = useChange(
    () =>
      ask(api.POST("/api/optimizations/{optimization_id}/confirmation", { params: ofRun(run.id) })),
    { inline: true, onDone: (confirmation) => go(confirmationAddress(confirmation)) },
  );
  if (confirmations.isPending) return null;
  if (begun?.outcome) return <BlindVerdict outcome={begun.outcome} />;
  const action = begun ? (
    <Button variant="default" component={Link} to={confirmationAddress(begun)}>
      Go on comparing
    </Button>
  ) : (
    <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
      Confirm it blind
    </Button>
  );
  return (
    <>
      <Notice action={action}>
        {begun
          ? `People have compared ${count(begun.answered, "pair")}, too few for a verdict so far.`
          : "Do people prefer the winner too? Compare its outputs with the baseline's, without knowing which is which."}
      </Notice>
      <ErrorNotice error={start.error} />
    </>
  );
}

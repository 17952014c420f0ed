import { Button, Group, Select, Table, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { inWords } from "../api/fieldNames";
import { Confirm } from "../shared/Confirm";
import { Fold } from "../shared/Fold";
import { when } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { ErrorNotice, Notice } from "../shared/Notice";
import { Page, Panel } from "../shared/Page";
import { TableHead } from "../shared/TableHead";
import { TextBlock } from "../shared/TextBlock";
import { optionsOf } from "../shared/useUrl";
import { isLoopback, useSession } from "./session";

type Token = Api<"TokenView">;
type Issued = Token & { link: Api<"SignInLink">; secret?: string };

const ROLES: Record<Token["role"], string> = {
  labeller: "Labeller: labels and compares outputs",
  admin: "Admin: may do everything",
  application: "Application: fetches prompts, sends calls and feedback",
};

const ofToken = ({ id }: Token) => ({ path: { token_id: id } });

function NewToken({ onIssued }: { onIssued: (issued: Issued) => void }) {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Token["role"]>("labeller");
  const create = useChange(() => ask(api.POST("/api/tokens", { body: { name, role } })), {
    inline: true,
    onDone: (issued) => {
      setName("");
      onIssued(issued);
    },
  });
  return (
    <Panel
      title="Invite a person, or add an application"
      about="A person gets a link that signs them in, and their labels are saved under this name. An application gets a token."
    >
      <Group
        component="form"
        gap="xs"
        align="flex-end"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <TextInput
          label="Name"
          flex="1 1 200px"
          value={name}
          onChange={(e) => setName(e.target.value)}
        />
        <Select
          label="Role"
          flex="1 1 300px"
          data={optionsOf(ROLES)}
          value={role}
          onChange={(next) => setRole(next as Token["role"])}
        />
        <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
          {role === "application" ? "Create token" : "Create link"}
        </Button>
      </Group>
      <ErrorNotice error={create.error} />
    </Panel>
  );
}

function Secrets({ issued: { name, role, link, secret } }: { issued: Issued }) {
  const address = location.origin + link.path;
  const token = secret && (
    <TextBlock label="Token" mono copy={secret}>
      {secret}
    </TextBlock>
  );
  return (
    <Panel title={`For ${name}`} about="Copy what you need now. It is not shown again.">
      {role !== "application" && (
        <TextBlock
          label={`Send them this link. It works once, until ${when(link.expires_at)}`}
          mono
          copy={address}
        >
          {address}
        </TextBlock>
      )}
      {role !== "application" && isLoopback() && (
        <Notice tone="warn">
          This address opens only on this computer. For someone elsewhere, serve Promptgrove at an
          address that they can reach (see Deployment in the manual), and make the link there.
        </Notice>
      )}
      {role === "application"
        ? token
        : token && <Fold label="Their token, to sign in again or to use the API">{token}</Fold>}
    </Panel>
  );
}

function TokenRow({ token, onIssued }: { token: Token; onIssued: (issued: Issued) => void }) {
  const own = useSession().data?.name === token.name;
  const [revoking, setRevoking] = useState(false);
  const params = ofToken(token);
  const relink = useChange(() => ask(api.POST("/api/tokens/{token_id}/link", { params })), {
    onDone: (link) => onIssued({ ...token, link }),
  });
  const effect = own
    ? "This is your own token, so you will be signed out."
    : `The token, links and browsers of “${token.name}” stop working at once.`;
  return (
    <Table.Tr>
      <Table.Td className="prose">
        {token.name} {own && <span className="caption">you</span>}
      </Table.Td>
      <Table.Td>{inWords(token.role)}</Table.Td>
      <Table.Td data-label="since">{when(token.created_at)}</Table.Td>
      <Table.Td data-wide>
        <Group gap={6} justify="flex-end" wrap="nowrap">
          {token.role !== "application" && (
            <Button variant="default" loading={relink.isPending} onClick={() => relink.mutate()}>
              New sign-in link
            </Button>
          )}
          <Button variant="default" onClick={() => setRevoking(true)}>
            Revoke
          </Button>
        </Group>
        {revoking && (
          <Confirm
            title="Revoke the token?"
            text={`${effect} Labels are kept.`}
            verb="Revoke"
            action={() => ask(api.DELETE("/api/tokens/{token_id}", { params }))}
            onClose={() => setRevoking(false)}
          />
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export default function TokensPage() {
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => ask(api.GET("/api/tokens")) });
  const [issued, setIssued] = useState<Issued>();
  const stillValid = tokens.data?.some(({ id }) => id === issued?.id);
  return (
    <Page title="People and tokens" about="Who may use this server, and for what.">
      <NewToken onIssued={setIssued} />
      {issued && stillValid && <Secrets issued={issued} />}
      <Loaded query={tokens}>
        {(all) => (
          <div className="panel">
            <Table className="stacked">
              <TableHead names={["Name", "Role", "Created"]} actions />
              <Table.Tbody>
                {all.map((token) => (
                  <TokenRow key={token.id} token={token} onIssued={setIssued} />
                ))}
              </Table.Tbody>
            </Table>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

import { Button, Group, Text } from "@mantine/core";
import { ArrowLeft } from "lucide-react";
import { useLocation, useNavigate } from "react-router";
import type { Api } from "../api/client";
import { Chip } from "../shared/Chip";
import { Loaded } from "../shared/Loaded";
import { Notice } from "../shared/Notice";
import { Page, Panel } from "../shared/Page";
import { TestResult, useConnectionTest } from "./ConnectionTest";
import { EndpointRow, NewEndpoint } from "./Endpoints";
import { useProviders } from "./queries";
import { VendorRow } from "./VendorRow";

function Embedded({ model }: { model: Api<"EmbeddedView"> }) {
  const test = useConnectionTest();
  return (
    <Panel
      title="Embedded model"
      about="Small, free and private: it runs on the server's processor, with no key."
    >
      <Group gap="xs">
        <Text flex="1 1 240px" className="mono prose">
          {model.name}
        </Text>
        <Chip tone={model.available && model.downloaded ? "good" : "plain"}>
          {!model.available
            ? "Not available on this platform"
            : model.downloaded
              ? "Downloaded"
              : "Downloads on first use"}
        </Chip>
        <Button
          variant="default"
          disabled={!model.available}
          loading={test.isPending}
          onClick={() => test.mutate({ name: model.name })}
        >
          {model.downloaded ? "Test" : "Download and test"}
        </Button>
      </Group>
      {test.isPending && (
        <Notice>The first call loads the model, which can take a few minutes.</Notice>
      )}
      <TestResult test={test} />
    </Panel>
  );
}

export default function ModelsPage() {
  const navigate = useNavigate();
  const cameFromForm = useLocation().state === "from a form";
  return (
    <Page
      title="Models"
      about="Whatever you connect here can run prompts, judge outputs and write new prompts."
      actions={
        cameFromForm && (
          <Button variant="default" leftSection={<ArrowLeft />} onClick={() => navigate(-1)}>
            Back to your work
          </Button>
        )
      }
    >
      <Loaded query={useProviders()}>
        {({ vendors, endpoints, embedded }) => (
          <>
            <Panel
              title="Your own servers"
              about="Ollama, vLLM, or anything else that speaks OpenAI's chat API."
            >
              {endpoints.map((endpoint) => (
                <EndpointRow key={endpoint.base_url} endpoint={endpoint} />
              ))}
              <NewEndpoint />
            </Panel>
            <Panel
              title="Providers"
              about="A key is stored on the server, in a file that only its owner can read, and is never shown again."
            >
              {vendors.map((vendor) => (
                <VendorRow key={vendor.id} vendor={vendor} />
              ))}
            </Panel>
            <Embedded model={embedded} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

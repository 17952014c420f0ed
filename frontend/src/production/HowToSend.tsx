import { Anchor, Text } from "@mantine/core";
import { Link } from "react-router";
import { Panel } from "../shared/Page";
import { TextBlock } from "../shared/TextBlock";

export function HowToSend({ title }: { title: string }) {
  const steps = {
    "Point the application's OTLP exporter here": [
      `OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${location.origin}/v1/traces`,
      "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf",
      'OTEL_EXPORTER_OTLP_TRACES_HEADERS="Authorization=Bearer%20$TOKEN"',
    ],
    "OpenTelemetry's own instrumentation sends messages only with these": [
      "OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental",
      "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=span_only",
    ],
    "Pass on a user's thumb and note": [
      `curl ${location.origin}/api/feedback -H "Authorization: Bearer $TOKEN" \\`,
      `  --json '{"trace_id": "…", "thumb": "down", "note": "Wrong queue."}'`,
    ],
  };
  return (
    <Panel
      title={title}
      about="Calls come from OpenTelemetry's GenAI instrumentation, OpenInference or OpenLLMetry."
    >
      {Object.entries(steps).map(([label, lines]) => (
        <TextBlock key={label} label={label} mono copy={lines.join("\n")}>
          {lines.join("\n")}
        </TextBlock>
      ))}
      <Text size="xs" c="dimmed">
        Make a token with the role Application under{" "}
        <Anchor component={Link} to="/tokens" inherit underline="always">
          People and tokens
        </Anchor>
        .
      </Text>
    </Panel>
  );
}

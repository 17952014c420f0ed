import { Select, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { useDataset } from "../datasets/queries";
import { Loaded } from "../shared/Loaded";
import { ErrorNotice, Notice } from "../shared/Notice";
import { usePlugins } from "./queries";
import { SchemaFields } from "./SchemaFields";

type Plugin = Api<"FunctionDefinition">;

export function PluginFields({
  value,
  onChange,
}: {
  value: Plugin;
  onChange: (plugin: Plugin) => void;
}) {
  const { roles } = useDataset();
  return (
    <Loaded query={usePlugins()}>
      {({ plugins, folder }) => {
        const named = (name: string) => plugins.find((one) => one.name === name);
        const plugin = named(value.function);
        return (
          <>
            <Select
              label="Function"
              placeholder="Choose a function"
              description={plugin?.description || `To add your own, put a Python file in ${folder}`}
              maxDropdownHeight={420}
              data={plugins.map(({ name }) => name)}
              renderOption={({ option }) => (
                <div>
                  <Text size="xs" fw={600}>
                    {option.value}
                  </Text>
                  <Text size="xs" c="dimmed" lineClamp={2}>
                    {named(option.value)?.error
                      ? "It cannot be loaded."
                      : named(option.value)?.description}
                  </Text>
                </div>
              )}
              value={value.function || null}
              onChange={(name) =>
                name && name !== value.function && onChange({ function: name, config: {} })
              }
            />
            <ErrorNotice error={plugin?.error} />
            {plugin?.needs_expected && !roles.expected && (
              <Notice tone="warn">
                By default this function needs an expected answer, and the dataset has no such
                column.
              </Notice>
            )}
            {plugin && (
              <SchemaFields
                key={plugin.name}
                schema={plugin.config_schema}
                value={value.config ?? {}}
                onChange={(config) => onChange({ ...value, config })}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useChange } from "../api/cache";
import { ErrorNotice } from "./Notice";

interface Props {
  title: string;
  text: string;
  verb: string;
  action: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, text, verb, action, onClose }: Props) {
  const change = useChange(action, { inline: true, onDone: onClose });
  return (
    <Modal opened onClose={onClose} title={title}>
      <Stack>
        <Text className="prose">{text}</Text>
        <ErrorNotice error={change.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose} data-autofocus>
            Cancel
          </Button>
          <Button color="red.9" loading={change.isPending} onClick={() => change.mutate()}>
            {verb}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

import { ActionIcon, type ActionIconProps, type ElementProps } from "@mantine/core";

type Props = ActionIconProps & ElementProps<"button", keyof ActionIconProps> & { label: string };

export function IconButton({ label, ...props }: Props) {
  return <ActionIcon aria-label={label} title={label} {...props} />;
}

import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const closable = { defaultProps: { closeButtonProps: { "aria-label": "Close" } } };
const small = { defaultProps: { size: "xs" } };

export const theme = createTheme({
  primaryColor: "grove",
  primaryShade: 7,
  defaultRadius: 6,
  cursorType: "pointer",
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
  fontSizes: { xs: "0.8125rem", sm: "0.8438rem", md: "0.875rem", lg: "1rem", xl: "1.25rem" },
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.3rem" }, h2: { fontSize: "0.95rem" }, h3: { fontSize: "0.85rem" } },
  },
  // biome-ignore format: a palette reads best as a line
  colors: {
    grove: ["#e9f8f2", "#d0efe2", "#a4e0c8", "#74d0ac", "#4cc295", "#27a97b", "#128c66", "#0b7557", "#086047", "#054a37"],
    dark: ["#e0e4e3", "#c0c7c5", "#a0aaa7", "#77817e", "#39413f", "#2b3230", "#202625", "#191e1d", "#131716", "#0e1110"],
  },
  components: {
    Button: small,
    Input: small,
    InputWrapper: {
      defaultProps: { size: "xs", inputWrapperOrder: ["label", "input", "description", "error"] },
    },
    TextInput: small,
    Textarea: small,
    PasswordInput: small,
    NumberInput: { defaultProps: { size: "xs", hideControls: true } },
    Select: { defaultProps: { size: "xs", allowDeselect: false, checkIconPosition: "right" } },
    Combobox: { defaultProps: { keepMounted: false } },
    MultiSelect: small,
    TagsInput: small,
    Checkbox: small,
    SegmentedControl: small,
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Tooltip: {
      defaultProps: {
        openDelay: 300,
        multiline: true,
        maw: 320,
        events: { hover: true, focus: true, touch: false },
      },
    },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    Popover: {
      defaultProps: { shadow: "md" },
      styles: { dropdown: { maxWidth: "calc(100vw - 16px)" } },
    },
    Modal: { ...closable, styles: { title: { fontWeight: 600, fontSize: "1rem" } } },
    Drawer: closable,
    Notification: closable,
  },
});

/** Every text colour here has a contrast of at least 4.5 on the surfaces that it is used on. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "#1b2220",
    "--mantine-color-dimmed": "#58635f",
    "--mantine-color-placeholder": "#6b7572",
    "--mantine-color-error": "#b3261e",
    "--canvas": "#f6f8f7",
    "--line": "#e0e5e3",
    "--quiet": "#edf0ef",
    "--good": "#086047",
    "--good-fill": "#dcf3e9",
    "--bad": "#a8231b",
    "--bad-fill": "#fde7e5",
    "--warn": "#774d00",
    "--warn-fill": "#fdf1d3",
    "--accent": "#128c66",
  },
  dark: {
    "--mantine-color-dimmed": "#a0aaa7",
    "--mantine-color-placeholder": "#8d9794",
    "--mantine-color-error": "#ffa39b",
    "--canvas": "#131716",
    "--line": "#2e3634",
    "--quiet": "#262d2b",
    "--good": "#7fdcb6",
    "--good-fill": "#15372b",
    "--bad": "#ffa9a1",
    "--bad-fill": "#43211e",
    "--warn": "#f1cb77",
    "--warn-fill": "#392e14",
    "--accent": "#4cc295",
  },
});

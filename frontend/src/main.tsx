import "@fontsource-variable/inter";
import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "./shell/app.css";
import "./shell/bars.css";
import "./shell/narrow.css";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/cache";
import { watchGestures } from "./api/gestures";
import { App } from "./shell/App";
import { colours, theme } from "./shell/theme";

watchGestures();
createRoot(document.getElementById("root") as HTMLElement).render(
  <MantineProvider theme={theme} cssVariablesResolver={colours} defaultColorScheme="auto">
    <QueryClientProvider client={queryClient}>
      <Notifications position="bottom-left" limit={3} />
      <App />
    </QueryClientProvider>
  </MantineProvider>,
);

import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";
import { DatasetLayout } from "../datasets/DatasetLayout";
import { Crashed, NotFound } from "./Lost";
import { Shell } from "./Shell";

const page = (load: () => Promise<{ default: ComponentType }>) => ({
  lazy: async () => ({ Component: (await load()).default }),
});

export const router = createBrowserRouter([
  {
    Component: Shell,
    HydrateFallback: () => null,
    ErrorBoundary: Crashed,
    children: [
      { index: true, ...page(() => import("../datasets/HomePage")) },
      { path: "import", ...page(() => import("../datasets/ImportPage")) },
      { path: "models", ...page(() => import("../providers/ModelsPage")) },
      { path: "prompts", ...page(() => import("../prompts/PromotedPage")) },
      {
        path: "datasets/:datasetId",
        Component: DatasetLayout,
        children: [
          { index: true, ...page(() => import("../runs/WorkbenchPage")) },
          { path: "add-rows", ...page(() => import("../datasets/AddRowsPage")) },
          { path: "evaluators", ...page(() => import("../evaluators/EvaluatorsPage")) },
          { path: "optimize", ...page(() => import("../optimizations/SetupPage")) },
          { path: "optimize/:optimizationId", ...page(() => import("../optimizations/RunPage")) },
        ],
      },
      { path: "*", Component: NotFound },
    ],
  },
]);

import type { ComponentType } from "react";
import { Navigate, type RouteObject } from "react-router";
import { LabellerHome, LabellerLayout } from "../access/LabellerPages";
import { DialogHost } from "../shared/Dialogs";
import { Crashed, NotFound } from "../shared/Lost";
import WorkbenchPage from "../workbench/WorkbenchPage";
import { DatasetLayout } from "./DatasetLayout";
import { Shell } from "./Shell";

const page = (load: () => Promise<{ default: ComponentType }>) => ({
  lazy: async () => ({ Component: (await load()).default }),
});

const LABELLING: RouteObject[] = [
  { path: "label", ...page(() => import("../labelling/LabellingPage")) },
  { path: "confirm/:confirmationId", ...page(() => import("../labelling/ConfirmationPage")) },
];

const OF_A_DATASET: RouteObject[] = [
  // Not lazy: it would then wait for some fifty small files that it shares with other pages.
  { index: true, Component: WorkbenchPage },
  { path: "data", ...page(() => import("../workbench/editing/DataPage")) },
  { path: "add-rows", ...page(() => import("../workbench/editing/FilePage")) },
  { path: "update", ...page(() => import("../workbench/editing/FilePage")) },
  { path: "generate", ...page(() => import("../generation/GeneratePage")) },
  { path: "insights", ...page(() => import("../insights/InsightsPage")) },
  { path: "evaluators", ...page(() => import("../scoring/EvaluatorsPage")) },
  { path: "compare", ...page(() => import("../comparisons/ComparePage")) },
  { path: "compare/:comparisonId", ...page(() => import("../comparisons/ComparisonPage")) },
  { path: "optimize", ...page(() => import("../optimizations/SetupPage")) },
  { path: "optimize/:optimizationId", ...page(() => import("../optimizations/RunPage")) },
  { path: "downsize", ...page(() => import("../downsizing/DownsizePage")) },
  { path: "downsize/:downsizingId", ...page(() => import("../downsizing/RunPage")) },
  { path: "runs", ...page(() => import("../pastRuns/RunsPage")) },
  { path: "ties", ...page(() => import("../labelling/TiesPage")) },
  ...LABELLING,
];

const FOR_ADMINS: RouteObject[] = [
  { index: true, ...page(() => import("../datasets/HomePage")) },
  { path: "import", ...page(() => import("../datasets/ImportPage")) },
  { path: "generate", ...page(() => import("../generation/GeneratePage")) },
  { path: "models", ...page(() => import("../providers/ModelsPage")) },
  { path: "prompts", ...page(() => import("../prompts/PromotedPage")) },
  { path: "production", ...page(() => import("../production/ProductionPage")) },
  { path: "tokens", ...page(() => import("../access/TokensPage")) },
  {
    path: "datasets/:datasetId",
    Component: DatasetLayout,
    children: [{ Component: DialogHost, children: OF_A_DATASET }],
  },
];

const FOR_LABELLERS: RouteObject[] = [
  { index: true, Component: LabellerHome },
  {
    path: "datasets/:datasetId",
    Component: LabellerLayout,
    children: [{ index: true, element: <Navigate to="label" replace /> }, ...LABELLING],
  },
];

export const routesFor = (admin: boolean): RouteObject[] => [
  {
    Component: Shell,
    HydrateFallback: () => null,
    ErrorBoundary: Crashed,
    children: [...(admin ? FOR_ADMINS : FOR_LABELLERS), { path: "*", Component: NotFound }],
  },
];

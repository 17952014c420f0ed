import { Menu } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import {
  Check,
  ChevronDown,
  GitCompareArrows,
  Lightbulb,
  ListChecks,
  Table2,
  ThumbsUp,
  TrendingDown,
} from "lucide-react";
import { Link, useLocation } from "react-router";
import { api, ask } from "../api/client";
import type { Dataset } from "../datasets/queries";
import { scorersQuery } from "../evaluators/queries";

/** The other screens. One leaves the menu for the bar once there are `versions` for it to work on. */
const TOOLS = [
  {
    path: "label",
    name: "Label",
    about: "Say which outputs are good",
    Icon: ThumbsUp,
    versions: 1,
  },
  {
    path: "insights",
    name: "Insights",
    about: "See where a prompt fails",
    Icon: Lightbulb,
    versions: 1,
  },
  {
    path: "compare",
    name: "Compare",
    about: "Test two versions against each other",
    Icon: GitCompareArrows,
    versions: 2,
  },
  {
    path: "downsize",
    name: "Downsize",
    about: "Find a cheaper model that is no worse",
    Icon: TrendingDown,
  },
  { path: "data", name: "Data", about: "Add or fix rows, and undo changes", Icon: Table2 },
  { path: "runs", name: "Runs", about: "Find or delete past runs", Icon: ListChecks },
];

/** Screens that are reached from another, and the one that they count as. */
const PARENTS: Record<string, string> = {
  "add-rows": "data",
  update: "data",
  generate: "data",
  ties: "label",
  confirm: "label",
};

function useSteps({ id, version_count }: Dataset) {
  const scorers = useQuery(scorersQuery(id)).data;
  const query = { dataset_id: id, kind: "optimization", limit: 1 } as const;
  const runs = useQuery({
    queryKey: ["has been optimized", id],
    queryFn: () => ask(api.GET("/api/runs", { params: { query } })),
  }).data;
  return [
    {
      path: "",
      name: "Workbench",
      about: "Step 1: write a prompt and run it",
      done: version_count,
    },
    {
      path: "evaluators",
      name: "Evaluators",
      about: "Step 2: say what a good output is",
      done: scorers?.length,
    },
    { path: "optimize", name: "Optimize", about: "Step 3: get a better prompt", done: runs?.total },
  ];
}

/** The three steps to a better prompt, then the other screens. */
export function DatasetNav({ dataset }: { dataset: Dataset }) {
  const steps = useSteps(dataset);
  const isWide = useMediaQuery("(min-width: 62em)", true, { getInitialValueInEffect: false });
  const screen = useLocation().pathname.split("/")[3] ?? "";
  const here = PARENTS[screen] ?? screen;
  const linkTo = (path: string) => ({
    to: `/datasets/${dataset.id}${path && `/${path}`}`,
    "aria-current": path === here ? ("page" as const) : undefined,
  });
  const inBar = TOOLS.filter(
    ({ versions }) => isWide && versions && dataset.version_count >= versions,
  );
  const inMenu = TOOLS.filter((tool) => !inBar.includes(tool));
  const openTool = inMenu.find(({ path }) => path === here);
  return (
    <nav aria-label="Dataset" className="dataset-nav">
      <div className="steps">
        {steps.map(({ path, name, about, done }, index) => (
          <Link
            key={path}
            className="tab"
            title={done ? `${about} (done)` : about}
            {...linkTo(path)}
          >
            <span className="step" data-done={Boolean(done)} aria-hidden>
              {done ? <Check strokeWidth={3} /> : index + 1}
            </span>
            {name}
          </Link>
        ))}
      </div>
      <div className="tools">
        {inBar.map(({ path, name, about }) => (
          <Link key={path} className="tab" title={about} {...linkTo(path)}>
            {name}
          </Link>
        ))}
        <Menu position="bottom-start" offset={2}>
          <Menu.Target>
            <button
              type="button"
              className="tab"
              aria-label={openTool ? undefined : "More screens"}
              aria-current={openTool && "page"}
            >
              {openTool ? `More: ${openTool.name}` : "More"}
              <ChevronDown />
            </button>
          </Menu.Target>
          <Menu.Dropdown>
            {inMenu.map(({ path, name, about, Icon }) => (
              <Menu.Item key={path} component={Link} leftSection={<Icon />} {...linkTo(path)}>
                <b>{name}</b>
                <div className="caption">{about}</div>
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </div>
    </nav>
  );
}

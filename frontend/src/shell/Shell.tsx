import {
  ActionIcon,
  Group,
  Menu,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { Menu as Bars, Moon, Sun } from "lucide-react";
import { Link, NavLink, Outlet } from "react-router";
import { useIsAdmin } from "../access/session";
import { IconButton } from "../shared/IconButton";
import logo from "../shared/logo.svg";
import { AccountMenu } from "./AccountMenu";
import { JobsMenu } from "./JobsMenu";

const PLACES = [
  ["/", "Datasets"],
  ["/prompts", "Promoted prompts"],
  ["/production", "Production"],
  ["/models", "Models"],
] as const;

export function Shell() {
  const admin = useIsAdmin();
  const places = admin ? PLACES : PLACES.slice(0, 1);
  const { setColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme("light", { getInitialValueInEffect: false }) === "dark";
  return (
    <div className="shell">
      <header className="bar">
        <Link to="/" className="brand">
          <img src={logo} alt="" width={22} height={22} />
          Promptgrove
        </Link>
        <nav aria-label="Main">
          {places.map(([to, name]) => (
            <NavLink key={to} to={to} end className="tab">
              {name}
            </NavLink>
          ))}
        </nav>
        <Group gap={6} ml="auto" wrap="nowrap">
          {admin && <JobsMenu />}
          <AccountMenu />
          <IconButton
            label={dark ? "Use light colours" : "Use dark colours"}
            onClick={() => setColorScheme(dark ? "light" : "dark")}
          >
            {dark ? <Sun /> : <Moon />}
          </IconButton>
          {admin && (
            <Menu position="bottom-end">
              <Menu.Target>
                <ActionIcon hiddenFrom="sm" aria-label="Go to">
                  <Bars />
                </ActionIcon>
              </Menu.Target>
              <Menu.Dropdown>
                {places.map(([to, name]) => (
                  <Menu.Item key={to} component={Link} to={to}>
                    {name}
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
          )}
        </Group>
      </header>
      <main>
        <Outlet />
      </main>
    </div>
  );
}

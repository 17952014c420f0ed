import { useEffect, useState } from "react";
import { createBrowserRouter, RouterProvider } from "react-router";
import { LinkPage } from "../access/LinkPage";
import { SignIn } from "../access/SignIn";
import { linkSecretIn, useSession } from "../access/session";
import { setNextScreen } from "../api/gestures";
import { Loaded } from "../shared/Loaded";
import { routesFor } from "./routes";

function Screens({ admin }: { admin: boolean }) {
  const [router] = useState(() => createBrowserRouter(routesFor(admin)));
  useEffect(
    () => router.subscribe(({ navigation }) => setNextScreen(navigation.location?.pathname)),
    [router],
  );
  return <RouterProvider router={router} />;
}

/** The address stays as it is during a sign-in, so a link still leads where it should. */
export function App() {
  return (
    <Loaded query={useSession()}>
      {(caller) => {
        const link = linkSecretIn(location.pathname);
        if (link) return <LinkPage secret={link} caller={caller} />;
        if (!caller) return <SignIn />;
        if (caller.role === "application") {
          return <SignIn problem="That token is for a program. Sign in with a person's." />;
        }
        return <Screens key={caller.role} admin={caller.role === "admin"} />;
      }}
    </Loaded>
  );
}

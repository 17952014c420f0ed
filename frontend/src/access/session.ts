import { useQuery } from "@tanstack/react-query";
import { queryClient } from "../api/cache";
import { api, ask } from "../api/client";

const KEY = ["session"];

// A session can end at any time: it expires, or its token is revoked.
api.use({
  onResponse({ response, schemaPath }) {
    if (response.status === 401 && schemaPath !== "/api/session") {
      queryClient.setQueryData(KEY, null);
    }
  },
});

/** Who is using the page, or null when the server wants a sign-in. */
export const useSession = () =>
  useQuery({
    queryKey: KEY,
    queryFn: () =>
      ask(api.GET("/api/session")).catch((error) => {
        if (error.status === 401) return null;
        throw error;
      }),
    staleTime: Number.POSITIVE_INFINITY,
    meta: { costly: true },
  });

export const useIsAdmin = () => useSession().data?.role === "admin";

export const linkSecretIn = (address: string) => address.match(/\/sign-in\/([^/?#]+)/)?.[1];

export async function signIn(secret: string) {
  await ask(api.POST("/api/session", { body: { secret } }));
  if (linkSecretIn(location.pathname)) location.replace("/");
  else await queryClient.resetQueries();
}

/** A fresh page holds nothing of what the last person could see, and no link in its address. */
export async function enterByLink(secret: string) {
  await ask(api.POST("/api/session/link", { body: { secret } }));
  location.replace("/");
}

export async function chooseName(name: string) {
  await ask(api.PUT("/api/session/name", { body: { name } }));
  await queryClient.invalidateQueries({ queryKey: KEY });
}

export async function signOut() {
  await ask(api.DELETE("/api/session"));
  // A fresh page holds nothing of what this person could see.
  location.assign("/");
}

/** Whether the page was opened on the server's own machine. */
export const isLoopback = () => ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

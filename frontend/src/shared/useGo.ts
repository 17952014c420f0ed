import { useCallback } from "react";
import { type NavigateOptions, type To, useLocation, useNavigate } from "react-router";
import { chosenScreen } from "../api/gestures";

/** Navigates, unless the person has left this screen, so that a late reply pulls nobody back. */
export function useGo() {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  return useCallback(
    async (to: To, options?: NavigateOptions) => {
      if (chosenScreen() === pathname) await navigate(to, options);
    },
    [navigate, pathname],
  );
}

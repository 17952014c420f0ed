import type { ButtonProps } from "@mantine/core";
import { Button, Modal } from "@mantine/core";
import type { ReactNode } from "react";
import { createContext, useContext, useState } from "react";
import { Outlet, useLocation, useOutletContext } from "react-router";

interface Dialog {
  title: string;
  width: number;
  content: (close: () => void) => ReactNode;
}

const Open = createContext<(dialog: Dialog) => void>(() => {});

/** Holds a dialog above the screen, where fresh data cannot take it away with its button. */
export function DialogHost() {
  const { pathname } = useLocation();
  const context = useOutletContext();
  const [dialog, setDialog] = useState<Dialog>();
  const [screen, setScreen] = useState(pathname);
  const close = () => setDialog(undefined);
  if (screen !== pathname) {
    setScreen(pathname);
    close();
  }
  return (
    <Open value={setDialog}>
      <Outlet context={context} />
      <Modal
        opened={Boolean(dialog)}
        title={dialog?.title}
        size={dialog?.width}
        zIndex={250}
        transitionProps={{ duration: 0 }}
        onClose={close}
      >
        {dialog?.content(close)}
      </Modal>
    </Open>
  );
}

/** The dialog keeps the `content` that it was opened with. */
export function DialogButton({ title, width, content, ...look }: Dialog & ButtonProps) {
  const open = useContext(Open);
  return <Button {...look} onClick={() => open({ title, width, content })} />;
}

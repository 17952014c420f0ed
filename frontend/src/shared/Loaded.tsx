import { Button, Center, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { ApiError } from "../api/errors";
import { Empty } from "./Empty";

interface Props<T> {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}

/**
 * A query's data once it is there. A later failure leaves the data, and any draft, on show,
 * unless it says that the thing is gone.
 */
export function Loaded<T>({ query, children }: Props<T>) {
  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <Empty title="Not found" text={query.error.message}>
        <Button component={Link} to="/">
          Go to the datasets
        </Button>
      </Empty>
    );
  }
  if (query.data !== undefined) return children(query.data);
  if (query.error) {
    return (
      <Empty title="This could not be loaded" text={query.error.message}>
        <Button variant="default" onClick={() => query.refetch()}>
          Try again
        </Button>
      </Empty>
    );
  }
  return (
    <Center p="xl">
      <Loader size="sm" role="status" aria-label="Loading" />
    </Center>
  );
}

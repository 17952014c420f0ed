import { useQuery } from "@tanstack/react-query";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";

export type Confirmation = Api<"ConfirmationView">;

export function useLabellingSetup() {
  const { id } = useDataset();
  return useQuery({
    queryKey: ["labelling", id],
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/labelling", { params: inDataset(id) })),
  });
}

export function usePeople() {
  const { id } = useDataset();
  return useQuery({
    queryKey: ["labellers", id],
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/labellers", { params: inDataset(id) })),
  });
}

/** Everyone's thumbs in the dataset. Undefined until that is known. */
export const useLabelCount = () =>
  usePeople().data?.labellers.reduce((sum, { up, down }) => sum + up + down, 0);

export function useConfirmations() {
  const { id } = useDataset();
  return useQuery({
    queryKey: ["confirmations", id],
    queryFn: () => ask(api.GET("/api/confirmations", { params: { query: { dataset_id: id } } })),
  });
}

export const confirmationAddress = ({ dataset_id, id }: Confirmation) =>
  `/datasets/${dataset_id}/confirm/${id}`;

import { Button, FileButton, Text } from "@mantine/core";
import { Upload } from "lucide-react";
import { useState } from "react";

export function FileDrop({ onFile }: { onFile: (file: File) => void }) {
  const [over, setOver] = useState(false);
  const take = (file: File | null | undefined) => file && onFile(file);
  return (
    <section
      aria-label="Upload"
      className="drop"
      data-over={over}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer.files[0]);
      }}
    >
      <Text fw={600} size="lg">
        Drop a file of examples here
      </Text>
      <Text c="dimmed" mb="md">
        One example a row, with its right answer if you have it. You see the rows before anything is
        saved.
      </Text>
      <FileButton onChange={take}>
        {(props) => (
          <Button {...props} leftSection={<Upload />}>
            Choose a file
          </Button>
        )}
      </FileButton>
      <Text c="dimmed" fz={12} mt="md" maw={560} mx="auto">
        CSV, Excel, JSON, JSONL, YAML or Parquet, fine-tuning files and other tools' tests. For rows
        that name images or PDFs, a zip of the file together with them.
      </Text>
    </section>
  );
}

dataset: {path: guest_requests.csv, expected: desk, category: desk}
prompt:
  system: |-
    ## Task
    Classify each hotel guest's message into one of these categories:
    housekeeping, maintenance, kitchen or reception.
    ## Format
    Reply with the category name only.
  user: "## Message\n{{message}}\nCategory:"
model: {name: local/HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 0, max_tokens: 8}
evaluators:
  - {function: exact_match, config: {ignore_punctuation: true}}
compare:
  name: Few-shot against zero-shot
  hypothesis: One worked example for each desk makes the model more accurate.
  challenger:
    system: |-
      ## Task
      Classify each hotel guest's message into one of these categories:
      housekeeping, maintenance, kitchen or reception.
      ## Examples
      "The door handle came off." -> maintenance
      "Is there a vegan menu?" -> kitchen
      "Can I pay by cheque?" -> reception
      "The bath needs cleaning." -> housekeeping
      ## Format
      Reply with the category name only.

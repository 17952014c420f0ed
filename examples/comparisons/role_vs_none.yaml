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
  name: A role against none
  hypothesis: Telling the model that it is an expert makes it more accurate.
  challenger:
    system: |-
      You are an experienced hotel manager who knows what every desk does.
      ## Task
      Classify each hotel guest's message into one of these categories:
      housekeeping, maintenance, kitchen or reception.
      ## Format
      Reply with the category name only.

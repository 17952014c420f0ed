dataset: {path: guest_requests.csv, expected: desk, category: desk}
prompt:
  system: |-
    ## Task
    Choose the desk for a hotel guest's message: housekeeping, maintenance, kitchen or reception.
    ## Format
    Reply with the name of the desk and nothing else.
  user: "## Message\n{{message}}"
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
      Choose the desk for a hotel guest's message: housekeeping, maintenance, kitchen or reception.
      ## Format
      Reply with the name of the desk and nothing else.

dataset: {path: messages.csv, expected: queue}
prompt:
  system: >-
    You route customer messages for a bike-share company.
    Choose the queue that should handle the message: account, billing, repairs, safety or stations.
    Reply with the name of the queue and nothing else.
  user: "{{message}}"
model: {name: local/HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 0, max_tokens: 8}
evaluators:
  - {function: exact_match}
optimize:
  reflection_model: {name: local/HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 0.7, max_tokens: 300}
  max_calls: 280
  test_rows: 60
  seed: 0
